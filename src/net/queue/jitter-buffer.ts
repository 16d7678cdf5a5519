import { type Readable, readerOf } from '../../core/reader/reader.js';
import { DOWN, PRESS_FLIP, RELEASE_FLIP, readLane, writeLane } from '../../core/snapshot/bits.js';
import type { ChangedTick } from '../changed-tick.js';
import type { Format } from '../format.js';
import type { OwnSettings } from '../settings.js';
import { ElapsedGuard } from './elapsed.js';
import { GestureGuard } from './gestures.js';

const FLIPS = PRESS_FLIP | RELEASE_FLIP;

/**
 * The jitter buffer. It plays one tick at a time, and catches up by skipping ticks, but never one with a press or
 * release.
 */
export class JitterBuffer {
  /** What the last `play` or `drop` gave: the snapshot, and the settings that hold from it on, if they changed. */
  readonly snapshot: Uint8Array;
  settings: readonly OwnSettings[] | undefined;
  /** The last tick that was played, and the last that has arrived. */
  position = 0;
  newest = 0;
  dropped = 0;
  readonly changes: ChangedTick[] = [];

  readonly #format: Format;
  readonly #gestures: GestureGuard;
  readonly #elapsed: ElapsedGuard | undefined;
  /** The player's snapshot at `position`. */
  #played: Uint8Array;
  /** The flip bits in which `snapshot` differs from the player's, because presses were dropped. */
  readonly #offset: Uint8Array;
  /** The game's ticks so far. */
  #now = 0;

  /** `reader` is the one whose settings say how long a hold is. */
  constructor(format: Format, reader: Readable, before: Uint8Array) {
    this.#format = format;
    this.#gestures = new GestureGuard(readerOf(reader));
    this.#elapsed = format.clock && new ElapsedGuard(format.clock, reader.tickRate);
    this.#played = before.slice();
    this.snapshot = before.slice();
    this.#offset = new Uint8Array(format.length);
  }

  get depth(): number {
    return this.newest - this.position;
  }

  /** Adds a change, and keeps it. Its tick must come after all that have arrived. */
  push(change: ChangedTick): void {
    const before = this.changes[this.changes.length - 1]?.snapshot ?? this.#played;
    change.edge = !!change.settings || change.dropped !== undefined || this.#format.hasEdge(before, change.snapshot);
    this.changes.push(change);
    this.newest = change.tick;
  }

  /** Lets a tick of the game pass in which the queue stands still. */
  wait(): void {
    this.#now++;
    this.settings = undefined;
  }

  /** Plays the next tick, and skips up to `skip` more if it can. With nothing waiting, the snapshot stays as it is. */
  play(skip: number): void {
    this.wait();
    const { changes, position } = this;
    const furthest = Math.max(position + 1, this.#gestures.furthest(this.#now));
    // An underrun may have stretched a hold. If its release has arrived by now, jump to it.
    const overdue = furthest < Infinity && changes.some(({ edge, tick }) => edge && tick <= furthest);
    this.position = Math.min(this.newest, overdue ? Infinity : position + 1 + skip, furthest);
    const elapsed = this.#elapsed;
    elapsed?.begin(this.snapshot);
    while (changes.length && changes[0].tick <= this.position) {
      const change = changes[0];
      if (change.dropped !== undefined) {
        this.#dropUpTo(change.tick);
        return;
      }
      const tooSoon = change.edge && this.#gestures.tooSoon(this.#played, change.snapshot, change.tick, this.#now);
      if (tooSoon || (elapsed && !elapsed.admit(this.#played, change))) {
        this.position = change.tick - 1;
        break;
      }
      changes.shift();
      if (change.edge) {
        this.#gestures.note(this.#played, change.snapshot, change.tick, this.#now);
        this.position = change.tick;
        this.settings = change.settings;
      }
      this.#played = change.snapshot;
    }
    for (let at = 0; at < this.snapshot.length; at++) this.snapshot[at] = this.#played[at] ^ this.#offset[at];
    elapsed?.end(this.snapshot);
  }

  /** Plays all the ticks up to `tick` as one, in which nothing is pressed. */
  drop(tick: number): void {
    this.wait();
    this.#dropUpTo(tick);
  }

  /** Goes on from `before`, which has nothing to do with the last snapshot. No change may be waiting. */
  restart(before: Uint8Array): void {
    this.position = this.newest;
    this.#played = before.slice();
    this.snapshot.set(before);
    this.#offset.fill(0);
    this.#gestures.forget();
  }

  #dropUpTo(tick: number): void {
    const { changes, snapshot } = this;
    const { lanes } = this.#format;
    const released = new Set<number>();
    const settings = new Map<number, OwnSettings>();
    while (changes.length && changes[0].tick <= tick) {
      const change = changes.shift() as ChangedTick;
      this.dropped += change.dropped ?? this.#format.countPresses(this.#played, change.snapshot);
      for (const own of change.settings ?? []) settings.set(own.action, own);
      for (const nibble of lanes) if (!(readLane(change.snapshot, nibble) & DOWN)) released.add(nibble);
      this.#played = change.snapshot;
    }
    this.position = tick;
    if (settings.size) this.settings = [...settings.values()];
    this.#gestures.forget();

    // Levels and totals go on as they are. A lane flips only to release what the game has seen down.
    for (const nibble of lanes) {
      const shown = readLane(snapshot, nibble);
      const flips = shown ^ (shown & DOWN && released.has(nibble) ? RELEASE_FLIP : 0);
      writeLane(this.#offset, nibble, (flips ^ readLane(this.#played, nibble)) & FLIPS);
    }
    for (let at = 0; at < snapshot.length; at++) snapshot[at] = this.#played[at] ^ this.#offset[at];
  }
}
