export * from '../bindings/wording.js';
