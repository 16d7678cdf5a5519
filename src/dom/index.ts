export { type BrowserSource, browser } from './browser.js';
export type { Pad } from './pads/pad.js';
export type { BrowserOptions } from './page.js';
export { type Running, type RunOptions, run } from './run.js';
