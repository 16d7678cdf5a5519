import type { Kind } from '../../core/kind.js';
import type { ReaderCore } from '../../core/reader/core.js';
import { type Duration, toTicks } from '../../core/reader/duration.js';
import { Spacing } from '../../core/reader/spacing.js';
import { DOWN, PRESS_FLIP, RELEASE_FLIP, readLane } from '../../core/snapshot/bits.js';
import { clockOf } from '../../core/snapshot/layout.js';

interface TimedLane {
  /** Its place in the layout. */
  readonly action: number;
  readonly nibble: number;
  readonly timing: NonNullable<Kind['timing']>;
  readonly spacing: Spacing;
  down: boolean;
}

/**
 * Catching up skips ticks, which could turn a hold into a tap, or two slow taps into a double tap. This applies the rule
 * by which a page gets over a slow frame to a queue. `made` counts the player's ticks, and `now` the game's.
 */
export class GestureGuard {
  readonly #lanes: readonly TimedLane[];
  readonly #reader: ReaderCore;
  /** In milliseconds. It is rounded to a binary fraction, so that whole ticks add up with no error. */
  readonly #tick: number;

  constructor(reader: ReaderCore) {
    this.#reader = reader;
    this.#tick = Math.floor(1024_000 / reader.tickRate) / 1024;
    // With `elapsed()` a gesture counts time, which skipping keeps.
    const slots = clockOf(reader.layout) ? [] : reader.layout.slots;
    this.#lanes = slots.flatMap(({ definition, nibble }, action) => {
      const { timing } = definition.type;
      // A page allows a tick at each end for where in it an event fell. A queue has whole ticks, and needs half of that.
      return timing ? { action, nibble, timing, spacing: new Spacing(this.#tick / 2), down: false } : [];
    });
  }

  note(before: Uint8Array, snapshot: Uint8Array, made: number, now: number): void {
    const tick = this.#tick;
    for (const lane of this.#lanes) {
      if (!flips(lane, before, snapshot)) continue;
      const { hold, tap, doubleTap } = lane.timing(this.#reader.layout.slots[lane.action].options);
      const round = (length: Duration): number => toTicks(length, this.#reader.tickRate) * tick;
      const timing = { hold: round(hold), tap: round(tap), doubleTap: round(doubleTap) };
      lane.down = !!(readLane(snapshot, lane.nibble) & DOWN);
      lane.spacing.made = made * tick;
      lane.spacing.played = now * tick;
      lane.spacing.keepGesture(lane.down, timing);
    }
  }

  /** Whether a hold or the gap of a double tap is being timed. */
  timing(now: number): boolean {
    return this.#lanes.some(({ spacing }) => now * this.#tick - spacing.played < spacing.most);
  }

  forget(): void {
    for (const { spacing } of this.#lanes) spacing.most = 0;
  }

  /** The furthest that the queue may go without shortening a hold, whose release may not have arrived yet. */
  furthest(now: number): number {
    let furthest = Infinity;
    for (const { down, spacing } of this.#lanes) {
      const held = now * this.#tick - spacing.played;
      if (down && held <= spacing.most) furthest = Math.min(furthest, (spacing.made + held) / this.#tick);
    }
    return furthest;
  }

  /** Whether a press that was too late for a double tap would be in time for one. */
  tooSoon(before: Uint8Array, snapshot: Uint8Array, made: number, now: number): boolean {
    for (const lane of this.#lanes) {
      const isEarly = !lane.down && lane.spacing.early(made * this.#tick, now * this.#tick) > 0;
      if (isEarly && flips(lane, before, snapshot)) return true;
    }
    return false;
  }
}

const flips = ({ nibble }: TimedLane, before: Uint8Array, snapshot: Uint8Array): number =>
  (readLane(before, nibble) ^ readLane(snapshot, nibble)) & (PRESS_FLIP | RELEASE_FLIP);
