import type { ReaderCore } from '../../core/reader/core.js';
import { DOWN, readLane } from '../../core/snapshot/bits.js';
import type { Format } from '../format.js';

// In seconds. Playing a hold in full delays all that follows it, so the patience for that runs out.
/** For this long any delay is accepted. Then a short one is left for the sender to work off by slowing down. */
const ANY_DELAY_FOR = 2;
const SHORT_DELAY = 0.25;
const SHORT_DELAY_FOR = 7;

/**
 * Keeps for how many ticks each button and direction was held, so that a player who walked through a stall arrives where
 * the page predicted. A server steps once a tick, so this can only be done by choosing which ticks to skip. A dry tick
 * has played a held lane once too often, and so pays for skipping one tick of it. Ticks with nothing held are free.
 */
export class HeldTime {
  readonly #reader: ReaderCore;
  readonly #lanes: readonly { readonly action: number; readonly nibble: number; paid: number }[];
  /** For how many ticks the queue has been catching up. */
  #behind = 0;
  /** The delay has lasted too long, so held ticks are skipped too, but for those of a key repeat. */
  #impatient = false;
  /** Some lane may have been paid for. A server has thousands of seats, and most ticks then need not look. */
  #isPaid = false;

  constructor(format: Format, reader: ReaderCore) {
    this.#reader = reader;
    // With `elapsed()` the time of skipped ticks is carried on, and nothing is lost.
    this.#lanes = (format.clock ? [] : format.slots).flatMap((slot, action) =>
      Array.from({ length: slot.lanes }, (_, lane) => ({ action, nibble: slot.nibble + lane, paid: 0 })),
    );
  }

  /** Whether a lane with a key repeat is down. Its repeats cannot be taken back, so they must not run on dry ticks. */
  repeats(snapshot: Uint8Array): boolean {
    return this.#lanes.some(({ action, nibble }) => readLane(snapshot, nibble) & DOWN && this.#hasRepeat(action));
  }

  /** `snapshot` was played on `ticks` more ticks than the player made it on, or fewer if that is negative. */
  count(snapshot: Uint8Array, ticks: number): void {
    if (ticks <= 0 && !this.#isPaid) return;
    this.#isPaid = false;
    for (const lane of this.#lanes) {
      lane.paid = readLane(snapshot, lane.nibble) & DOWN ? Math.max(0, lane.paid + ticks) : 0;
      this.#isPaid ||= lane.paid > 0;
    }
  }

  /** The ticks that are left to play are too old to be worth keeping, until the queue has caught up. */
  giveUp(): void {
    this.#behind = Infinity;
  }

  /** How many of the `wanted` ticks after `snapshot` may be skipped. */
  skippable(snapshot: Uint8Array, wanted: number): number {
    this.#behind = wanted && this.#behind + 1;
    this.#impatient &&= wanted > 0;
    if (!wanted || this.#behind === Infinity) return wanted;
    const { tickRate } = this.#reader;
    const seconds = this.#behind / tickRate;
    this.#impatient ||= seconds > (wanted > SHORT_DELAY * tickRate ? ANY_DELAY_FOR : SHORT_DELAY_FOR);
    let ticks = wanted;
    for (const { action, nibble, paid } of this.#lanes) {
      if (!(readLane(snapshot, nibble) & DOWN)) continue;
      ticks = this.#hasRepeat(action) ? 0 : this.#impatient ? ticks : Math.min(ticks, paid);
    }
    return ticks;
  }

  #hasRepeat(action: number): boolean {
    return !!this.#reader.layout.slots[action].options.repeat;
  }
}
