import type { OwnSettings } from './settings.js';

/** A tick on which a player's snapshot or settings changed. The ticks between two changes repeat the earlier one. */
export interface ChangedTick {
  tick: number;
  snapshot: Uint8Array;
  /** They hold from this tick on. */
  settings?: readonly OwnSettings[];
  /** It replaces ticks that a full queue had to drop. They had this many presses, and none is delivered. */
  dropped?: number;
  /** It has a press, a release, new `bytes` or settings, so catching up must not skip it. */
  edge?: boolean;
  /**
   * A backlog removes old ticks that have no edge, and the receiver may or may not have seen those. This is non-zero at
   * each byte that they changed, so that the byte is sent even if it is back at its earlier value.
   */
  touched?: Uint8Array;
  /** Its player's clock showed `tick + skew` when it was made, in ticks. They differ once the page has slept. */
  skew?: number;
  /** Between peers: its player gives an empty seat to the page with this stream, from `lead` ticks after this one. */
  admission?: readonly [seat: number, stream: number, lead: number];
}

/** How far a player's ticks are known: the newest one, and its snapshot. */
export interface LogHead {
  readonly newest: number;
  readonly snapshot: Uint8Array;
}

/** A player's ticks that are still needed: those after `taken`, up to `newest`. */
export class TickLog implements LogHead {
  readonly changes: ChangedTick[] = [];
  /** The snapshot before the first change. */
  before: Uint8Array;
  taken: number;
  newest: number;

  constructor(before: Uint8Array, tick = 0) {
    this.before = before.slice();
    this.taken = this.newest = tick;
  }

  get snapshot(): Uint8Array {
    return this.changes.at(-1)?.snapshot ?? this.before;
  }

  get depth(): number {
    return this.newest - this.taken;
  }

  /** The last change at or before `tick`. */
  changeAt(tick: number): ChangedTick | undefined {
    let index = this.changes.length - 1;
    while (index >= 0 && this.changes[index].tick > tick) index--;
    return index < 0 ? undefined : this.changes[index];
  }

  /** Keeps `change`, whose tick must be after `newest`. */
  push(change: ChangedTick): void {
    this.changes.push(change);
    this.newest = change.tick;
  }

  /** Forgets the ticks up to `tick`. */
  take(tick: number): void {
    this.taken = Math.max(this.taken, tick);
    while (this.changes.length && this.changes[0].tick <= tick) {
      this.before = (this.changes.shift() as ChangedTick).snapshot;
    }
  }
}
