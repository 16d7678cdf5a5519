import { refuse } from '../check/rules.js';
import type { Mapper } from '../mapper/index.js';
import { findPlayer } from '../player/player.js';

/** The key under which an input keeps its mapper. */
export const MAPPER = Symbol();

/** Controls are easily passed for an input, so the message says how to get one. */
export const mapperOf = (input: object, name = 'input'): Mapper =>
  (input as { [MAPPER]?: Mapper })?.[MAPPER] ??
  (findPlayer(input)
    ? refuse(name, 'controls', 'an input. Make one with controls.input(actions)')
    : refuse(name, input, 'from createInput()'));

/** Refuses a reader, controls, and anything else that does not make snapshots from devices. */
export function checkInput(input: object, name: string): void {
  mapperOf(input, name);
}
