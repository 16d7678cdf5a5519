import { refuse } from '../../core/check/rules.js';
import type { Input } from '../../core/input/input.js';
import { checkInput, mapperOf } from '../../core/input/parts.js';
import { adoptSnapshot } from '../../core/mapper/index.js';
import { type Readable, readerOf } from '../../core/reader/reader.js';
import { PRESENT } from '../../core/snapshot/bits.js';
import { checkSameActions } from '../file/actions.js';

export function checkSuccessor(reader: Readable, input: Input): void {
  checkInput(input, 'input to hand over to');
  checkSameActions(reader.definitions, input.definitions);
  if (input.tickRate !== reader.tickRate) refuse('tickRate', input.tickRate, 'that of the recording', reader.tickRate);
}

/** Makes `input` go on from where `reader` is. */
export function handOver(reader: Readable, input: Input): void {
  readerOf(input).restore(reader.save());
  const last = readerOf(input).before;
  // A reader takes no presses on the first tick after an empty seat, so the player's first presses would be lost.
  last[0] |= PRESENT;

  // What the player did while watching is dropped, and what is held is treated as after any pause.
  input.pause();
  input.resume();
  adoptSnapshot(mapperOf(input), last);
}
