import type { TickMark } from '../file/chunk-writer.js';
import { BEGAN_PAUSED, ENDED_PAUSED, STILL, THREW } from '../file/marks.js';

/** What a recorder knows of the game's step on the latest tick. It never sees the step itself. */
export class LatestTick {
  /** The inputs have ticked and the recorder has not yet returned, so the step is still to come. */
  beforeStep = false;
  /** A loop says when the game's `tick` is over. For a game that ticks by hand, only the next tick does. */
  over = true;
  threw = false;

  #beganPaused = false;
  #sawPause = false;
  /** The game's checksum before the step, where one happened to be taken. */
  #checksumBefore: number | undefined;

  begin(paused: boolean, checksumBefore: number | undefined): void {
    this.over = this.threw = false;
    this.#beganPaused = this.#sawPause = paused;
    this.#checksumBefore = checksumBefore;
  }

  /** A pause between two of a loop's ticks cannot have cost a step. */
  pause(): void {
    this.#sawPause ||= !this.over;
  }

  /** `paused` is whether the inputs are paused now. */
  end(paused: boolean, threw: boolean): void {
    if (this.over) return;
    this.over = true;
    this.threw ||= threw;
    if (this.#beganPaused) this.#sawPause = paused;
  }

  /** Its mark has been written, and must not be again. */
  forget(): void {
    this.threw = this.#beganPaused = this.#sawPause = false;
  }

  get touchesPause(): boolean {
    return this.#beganPaused || (this.over && this.#sawPause);
  }

  /** The tick's mark, if it needs one. A last tick that threw needs none, since no checksum follows it. */
  note(checksumAfter: number | undefined, isLast: boolean): TickMark | undefined {
    const threw = this.threw && !isLast ? THREW : 0;
    if (!this.touchesPause) return threw ? { flags: threw, checksum: 0 } : undefined;
    const flags = threw | (this.#beganPaused ? BEGAN_PAUSED : 0) | (this.#sawPause ? ENDED_PAUSED : 0);
    const still =
      !this.threw && checksumAfter !== undefined && checksumAfter === (this.#checksumBefore ?? checksumAfter);
    if (still) return { flags: flags | STILL, checksum: checksumAfter };
    // A tick that ran as any other is no part of the pause that came after it.
    return flags === ENDED_PAUSED ? undefined : { flags, checksum: 0 };
  }
}
