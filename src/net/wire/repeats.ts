import type { TickLog } from '../tick-log.js';

/** Up to this many changes cost little, and go in every packet until they are acknowledged. */
const FEW = 4;
/** More than this many are from an outage, and the other end may lack all of them. */
const MANY = 24;
/** One packet in so many has all that is unacknowledged. */
const FULL_EVERY = 3;

/**
 * Chooses the tick after which a packet begins. Repeating all that is unacknowledged makes a lost packet cost nothing,
 * but a stick that never rests would then be sent five times over. So while acknowledgements flow, most packets repeat
 * only the one before them, and the full ones between them close the gap after two losses in a row.
 */
export class Repeats {
  /** The newest tick in each of the last two packets. */
  #last = 0;
  #beforeLast = 0;
  #acknowledged = 0;
  /** How many packets ago that moved, and how many ago a packet was full. */
  #sinceAcknowledged = Infinity;
  #sinceFull = 0;

  start({ changes, newest }: TickLog, acknowledged: number): number {
    this.#sinceAcknowledged = acknowledged > this.#acknowledged ? 0 : this.#sinceAcknowledged + 1;
    this.#acknowledged = acknowledged;
    const exceeds = (count: number): boolean => (changes.at(-count - 1)?.tick ?? 0) > acknowledged;
    const isBusy = exceeds(FEW) && !exceeds(MANY);
    const isShort =
      isBusy && newest > this.#last && this.#sinceAcknowledged < FULL_EVERY && ++this.#sinceFull < FULL_EVERY;
    const start = isShort ? Math.max(acknowledged, this.#beforeLast) : acknowledged;
    if (!isShort) this.#sinceFull = 0;
    this.#beforeLast = this.#last;
    this.#last = newest;
    return start;
  }
}
