import { sameSnapshot } from '../../core/snapshot/same.js';
import type { Format } from '../format.js';
import type { OwnSettings } from '../settings.js';
import { TickLog } from '../tick-log.js';

/** The most changes that wait: a quarter of an hour of two taps a second. */
const CAPACITY = 4096;
/**
 * This many of the newest changes are kept whole. Of older ones only presses and releases are, since the receiver would
 * skip the rest.
 */
const RECENT = 64;

/** A player's ticks that the other end has not yet taken. */
export class Backlog extends TickLog {
  /** By how many ticks the player's clock is ahead of `newest`. */
  skew = 0;

  readonly #format: Format;

  constructor(format: Format, before: Uint8Array) {
    super(before);
    this.#format = format;
  }

  get full(): boolean {
    return this.changes.length >= CAPACITY;
  }

  /** Adds a tick. While the backlog is `full`, give it no settings. */
  add(snapshot: Uint8Array, settings?: readonly OwnSettings[]): void {
    const { changes } = this;
    const tick = ++this.newest;
    const previous = this.snapshot;
    if (!settings && sameSnapshot(previous, snapshot)) return;
    if (this.full) {
      this.#overwriteLast(snapshot);
      return;
    }
    const edge = !!settings || this.#format.hasEdge(previous, snapshot);
    changes.push({ tick, snapshot: snapshot.slice(), settings, edge, skew: this.skew });
    if (changes.length > RECENT) this.#thin(changes.length - RECENT - 1);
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
    const [previous, last] = this.changes.slice(-2);
    last.dropped ??= this.#format.countPresses(previous.snapshot, last.snapshot);
    last.dropped += this.#format.countPresses(last.snapshot, snapshot);
    last.snapshot.set(snapshot);
    last.tick = this.newest;
    last.skew = this.skew;
    last.edge = true;
  }
}
