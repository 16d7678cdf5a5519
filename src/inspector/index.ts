export type { Fate, Outcome } from '../core/mapper/index.js';
export { type InspectOptions, inspect } from './panel/inspect.js';
export type { Press } from './trace/press.js';
export { type Trace, type TraceOptions, trace } from './trace/trace.js';
