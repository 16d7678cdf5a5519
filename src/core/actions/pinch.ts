import type { ControlTest } from '../controls/catalog.js';
import type { Change } from '../source/control.js';
import type { MapperTools } from '../toolkit.js';

const takesTwoFingers: ControlTest = (info) => info.twoFingers;

/** Whether a finger has become half of a pinch. In a game that binds none, two fingers are two thumbs. */
export const isPinch = (change: Change, tools: MapperTools): boolean =>
  change === 'pinched' && tools.binds(takesTwoFingers);
