import type { Kind } from '../../core/kind.js';
import type { ReaderCore } from '../../core/reader/core.js';
import { toTicks } from '../../core/reader/duration.js';
import { DOWN, PRESS_FLIP, RELEASE_FLIP, readLane } from '../../core/snapshot/bits.js';
import { clockOf } from '../../core/snapshot/layout.js';

/** In milliseconds. A hold keeps its length up to this, or to its `hold` if that is longer. Then delay matters more. */
const LONGEST_HOLD = 2000;

interface TimedLane {
  /** Its place in the layout. */
  readonly action: number;
  readonly nibble: number;
  readonly timing: NonNullable<Kind['timing']>;
  /** When its last edge was made, on the queue's ticks, and when it was played, on the game's. */
  made: number;
  played: number;
  /** In ticks: for how long after that edge its timing must be kept. */
  care: number;
  down: boolean;
}

/**
 * Catching up skips ticks, which could turn a hold into a tap, or two slow taps into a double tap. This prevents both.
 */
export class GestureGuard {
  readonly #lanes: readonly TimedLane[];
  readonly #reader: ReaderCore;

  constructor(reader: ReaderCore) {
    this.#reader = reader;
    // With `elapsed()` a gesture counts time, which skipping keeps.
    const slots = clockOf(reader.layout) ? [] : reader.layout.slots;
    this.#lanes = slots.flatMap(({ definition, nibble }, action) => {
      const { timing } = definition.type;
      return timing ? { action, nibble, timing, made: 0, played: 0, care: 0, down: false } : [];
    });
  }

  /** The queue has played its tick `made` on the game's tick `now`. */
  note(before: Uint8Array, snapshot: Uint8Array, made: number, now: number): void {
    for (const lane of this.#lanes) {
      if (!flips(lane, before, snapshot)) continue;
      const { hold, doubleTap } = lane.timing(this.#reader.layout.slots[lane.action].options);
      const rate = this.#reader.tickRate;
      lane.made = made;
      lane.played = now;
      lane.down = !!(readLane(snapshot, lane.nibble) & DOWN);
      lane.care =
        1 + (lane.down ? Math.max(toTicks(hold, rate), toTicks(LONGEST_HOLD, rate)) : toTicks(doubleTap, rate));
    }
  }

  forget(): void {
    for (const lane of this.#lanes) lane.care = 0;
  }

  /** The furthest that the queue may go on the game's tick `now` without shortening a hold. */
  furthest(now: number): number {
    let tick = Infinity;
    for (const { down, made, played, care } of this.#lanes) {
      if (down && now - played <= care) tick = Math.min(tick, made + now - played);
    }
    return tick;
  }

  /** Whether a press that was too late for a double tap would be in time for one if it were played `now`. */
  tooSoon(before: Uint8Array, snapshot: Uint8Array, made: number, now: number): boolean {
    for (const lane of this.#lanes) {
      const early = !lane.down && now - lane.played < lane.care && made - lane.made >= lane.care;
      if (early && flips(lane, before, snapshot)) return true;
    }
    return false;
  }
}

const flips = ({ nibble }: TimedLane, before: Uint8Array, snapshot: Uint8Array): number =>
  (readLane(before, nibble) ^ readLane(snapshot, nibble)) & (PRESS_FLIP | RELEASE_FLIP);
