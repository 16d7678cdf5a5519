// The only way into the mapper. Nothing outside this folder imports another of its files.

export { adoptSnapshot } from './adopt.js';
export { observePresses, type RawPress, untakenPresses } from './follow.js';
export { Mapper, type MapperOptions } from './mapper.js';
export { type Fate, foremostFirst, type Outcome, type PressResult, targetOf } from './outcome.js';
export { StallWatch } from './stall.js';
