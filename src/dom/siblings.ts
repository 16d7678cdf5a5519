import type { Hub } from '../core/source/source.js';

/** An element has one hub. */
export const siblingsOf = (hub: Hub): Hub[] => [hub];
