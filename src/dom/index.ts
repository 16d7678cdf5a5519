export { type JoinOptions, joinOnPress } from '../core/source/join.js';
export { type BrowserSource, browser } from './browser.js';
export { mapPad, type PadMapping } from './pads/mapping.js';
export type { Pad } from './pads/pad.js';
export { type RumbleOptions, rumble } from './pads/rumble.js';
export { watchPads } from './pads/watch.js';
export type { BrowserOptions } from './page.js';
export { type PointerLock, type PointerLockOptions, pointerLock } from './pointer/lock.js';
export { type Running, type RunOptions, run } from './run.js';
