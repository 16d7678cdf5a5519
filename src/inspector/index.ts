export { type InspectOptions, inspect } from './panel/inspect.js';
export type { Fate, Outcome, Press } from './trace/press.js';
export { type Trace, type TraceOptions, trace } from './trace/trace.js';
