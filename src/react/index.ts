export { type UseActionsOptions, useActions } from './use-actions.js';
