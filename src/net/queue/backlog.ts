import { sameSnapshot } from '../../core/snapshot/same.js';
import type { ChangedTick } from '../changed-tick.js';
import type { Format } from '../format.js';
import type { OwnSettings } from '../settings.js';

/** The most changes that wait: a quarter of an hour of two taps a second. */
const CAPACITY = 4096;
/**
 * This many of the newest changes are kept whole. Of older ones only presses and releases are, since the receiver would
 * skip the rest.
 */
const RECENT = 64;

/** A player's ticks that the other end has not yet taken. */
export class Backlog {
  readonly changes: ChangedTick[] = [];
  /** The last tick that was taken, and the snapshot before the first change. */
  taken = 0;
  before: Uint8Array;
  newest = 0;
  /** By how many ticks the player's clock is ahead of `newest`. */
  skew = 0;

  readonly #format: Format;

  constructor(format: Format, before: Uint8Array) {
    this.#format = format;
    this.before = before.slice();
  }

  get full(): boolean {
    return this.changes.length >= CAPACITY;
  }

  /** Adds a tick. While the backlog is `full`, give it no settings. */
  push(snapshot: Uint8Array, settings?: readonly OwnSettings[]): void {
    const { changes } = this;
    const tick = ++this.newest;
    const previous = this.#snapshotBefore(changes.length);
    if (!settings && sameSnapshot(previous, snapshot)) return;
    if (this.full) {
      this.#overwriteLast(snapshot);
      return;
    }
    const edge = !!settings || this.#format.hasEdge(previous, snapshot);
    changes.push({ tick, snapshot: snapshot.slice(), settings, edge, skew: this.skew });
    if (changes.length > RECENT) this.#thin(changes.length - RECENT - 1);
  }

  /** Forgets the ticks up to `tick`. */
  take(tick: number): void {
    this.taken = Math.max(this.taken, tick);
    while (this.changes[0]?.tick <= tick) this.before = (this.changes.shift() as ChangedTick).snapshot;
  }

  #snapshotBefore(index: number): Uint8Array {
    return index ? this.changes[index - 1].snapshot : this.before;
  }

  #thin(index: number): void {
    const { edge, snapshot, touched } = this.changes[index];
    const next = this.changes[index + 1];
    // With `elapsed()`, the tick before an edge says how much time passed before it.
    if (edge || (next.edge && this.#format.clock)) return;
    next.touched = snapshot.map(
      (byte, at) => (byte ^ next.snapshot[at]) | (touched?.[at] ?? 0) | (next.touched?.[at] ?? 0),
    );
    this.changes.splice(index, 1);
  }

  /**
   * When the backlog is full, drop the newest presses. The oldest may have arrived already, and would be counted as
   * lost.
   */
  #overwriteLast(snapshot: Uint8Array): void {
    const index = this.changes.length - 1;
    const last = this.changes[index];
    last.dropped ??= this.#format.countPresses(this.#snapshotBefore(index), last.snapshot);
    last.dropped += this.#format.countPresses(last.snapshot, snapshot);
    last.snapshot.set(snapshot);
    last.tick = this.newest;
    last.skew = this.skew;
    last.edge = true;
  }
}
