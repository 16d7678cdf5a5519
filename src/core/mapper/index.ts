// The only way into the mapper. Nothing outside this folder imports another of its files.

// For the input, and for the features that read or follow one.
export { addRoutes } from './added-routes.js';
export { adoptSnapshot } from './adopt.js';
// For kinds of action.
export { AXIS_RULES, createTilt, directionRoutes, gainOf, MOTION_RULES, rawTiltOf, STICK_RULES } from './analog.js';
export type { ActionBindings, BoundAction, MapperTools, Mapping } from './bound-action.js';
export { ABORT, HOLD, PRESS, RELEASE } from './edges.js';
export { observePresses, type RawPress, untakenPresses } from './follow.js';
export { createMapper, findMapper, MAPPER, mapperOf } from './mapper.js';
export { type Fate, foremostFirst, type Outcome, targetOf, type Verdict } from './outcome.js';
export { isWaiting, pendingMotion } from './pending.js';
export { type Place, pointingOf } from './pointing.js';
