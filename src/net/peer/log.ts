import { PRESENT } from '../../core/snapshot/bits.js';
import { type ChangedTick, TickLog } from '../tick-log.js';
import type { Ticks } from '../wire/changes.js';

/**
 * One seat's ticks, which also say who has it. A player leaves with a tick of zeros, and is let in by an admission on a
 * confirmed tick of another player. So all who have the same ticks agree on who plays, and since when.
 */
export class SeatLog extends TickLog {
  /** The page that has the seat. At the start of a match it is 0, until that page has been heard. */
  stream = 0;
  /** The tick that let it in. Its ticks up to `emptyUntil` are agreed to be empty, so that nobody waits for them. */
  admittedAt = 0;
  emptyUntil = 0;
  /** The first mispredicted tick, from which to roll back. The peer resets it afterwards. */
  surprise = Infinity;

  /** The newest tick of this seat that any peer had when it stopped listening. One before `emptyUntil` is old news. */
  #droppedAt = -1;

  /** Its player has left, so nobody waits for its later ticks. */
  get vacant(): boolean {
    return !(this.snapshot[0] & PRESENT) && this.newest > this.emptyUntil;
  }

  get plays(): boolean {
    return !this.vacant && this.#droppedAt < this.emptyUntil;
  }

  /** Nobody listens to its player any more, and the others pass its last ticks among themselves. */
  get leaving(): boolean {
    return !this.vacant && !this.plays;
  }

  override push(change: ChangedTick): void {
    super.push(change);
    this.surprise = Math.min(this.surprise, change.tick);
  }

  extend({ changes, to }: Ticks): void {
    for (const change of changes) this.push(change);
    this.newest = Math.max(this.newest, to);
  }

  drop(tick = this.newest): void {
    this.#droppedAt = Math.max(this.#droppedAt, tick);
  }

  leave(): void {
    this.push({ tick: this.newest + 1, snapshot: new Uint8Array(this.before.length) });
  }

  admit(stream: number, tick: number, lead: number): void {
    this.stream = stream;
    this.admittedAt = tick;
    this.emptyUntil = tick + lead;
    this.newest = Math.max(this.newest, this.emptyUntil);
  }
}

/** A bit for each seat that plays, or that is leaving. */
export const seatsWhere = (logs: readonly SeatLog[], state: 'plays' | 'leaving'): number =>
  logs.reduce((seats, log, seat) => seats | (+log[state] << seat), 0);
