export { type CaptureOptions, captureControl } from './capture.js';
export { type BindOptions, bindControl, type Conflict, findConflicts } from './conflicts.js';
export { getBindings, getSettings, resetBindings, setBindings } from './edit.js';
export { type KeepOptions, keepBindings } from './keep.js';
export { controlLabel, type LabelOptions } from './labels.js';
export { watchLayout } from './layout.js';
export { loadBindings, type Skipped } from './load.js';
export type { Target } from './rows.js';
export { saveBindings } from './save.js';
