import type { TickMark } from '../file/chunk-writer.js';
import { BEGAN_PAUSED, ENDED_PAUSED, MAY_HAVE_THROWN, SAVED_IN_TICK, STILL, THREW } from '../file/marks.js';

/** The part of a window or a worker that tells of uncaught errors. Node has none of it. */
type ErrorScope = { readonly event?: { readonly type: string } } & {
  [Method in 'addEventListener' | 'removeEventListener']?: (type: 'error', listener: () => void) => void;
};
const scope = globalThis as ErrorScope;

/** What a recorder knows of the game's step on the latest tick. It never sees the step itself. */
export class LatestTick {
  /** The inputs have ticked and the recorder has not yet returned, so the step is still to come. */
  beforeStep = false;
  /** A loop says when the game's `tick` is over. For a game that ticks by hand, only the next tick does. */
  over = true;
  threw = false;
  stopWatching: (() => void) | undefined;

  /** No loop said that the tick before this one was over. */
  #byHand = false;
  #sawError = false;
  #beganPaused = false;
  #sawPause = false;
  /** The game's checksum before the step, where one happened to be taken. */
  #checksumBefore: number | undefined;

  /** In a game that ticks by hand, a step that throws shows only as an uncaught error of the page. */
  watchErrors(): void {
    const onError = (): void => {
      this.#sawError ||= !this.over;
    };
    scope.addEventListener?.('error', onError);
    this.stopWatching = () => scope.removeEventListener?.('error', onError);
  }

  begin(paused: boolean, checksumBefore: number | undefined): void {
    this.over = this.threw = false;
    this.#beganPaused = this.#sawPause = paused;
    this.#checksumBefore = checksumBefore;
  }

  /** A pause between two of a loop's ticks cannot have cost a step. */
  pause(): void {
    this.#sawPause ||= !this.over;
  }

  /** `paused` is whether the inputs are paused now. Only a loop gives `threw`. */
  end(paused: boolean, threw?: boolean): void {
    if (this.over) return;
    this.over = true;
    this.#byHand = threw === undefined;
    this.threw ||= !!threw;
    if (!this.#byHand) {
      this.stopWatching?.();
      this.stopWatching = undefined;
    }
    if (this.#beganPaused) this.#sawPause = paused;
  }

  /** Its mark has been written, and must not be again. */
  forget(): void {
    this.threw = this.#sawError = this.#beganPaused = this.#sawPause = false;
  }

  get touchesPause(): boolean {
    return this.#beganPaused || (this.over && this.#sawPause);
  }

  /** The tick's mark, if it needs one. A last tick that threw needs none, since no checksum follows it. */
  mark(checksumAfter: number | undefined, isLast: boolean): TickMark | undefined {
    // The game's own handler of an error may be saving a crash report, ahead of the recorder's.
    this.#sawError ||= !this.over && scope.event?.type === 'error';
    const inLoop = !this.over && !this.#byHand && checksumAfter !== undefined;
    const step =
      (this.threw && !isLast ? THREW : 0) | (this.#sawError ? MAY_HAVE_THROWN : 0) | (inLoop ? SAVED_IN_TICK : 0);
    if (!this.touchesPause) return step ? { flags: step, checksum: 0 } : undefined;
    const flags = step | (this.#beganPaused ? BEGAN_PAUSED : 0) | (this.#sawPause ? ENDED_PAUSED : 0);
    const still =
      !this.threw && checksumAfter !== undefined && checksumAfter === (this.#checksumBefore ?? checksumAfter);
    if (still) return { flags: flags | STILL, checksum: checksumAfter };
    // A tick that ran as any other is no part of the pause that came after it.
    return flags === ENDED_PAUSED ? undefined : { flags, checksum: 0 };
  }
}
