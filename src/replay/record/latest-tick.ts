import {
  BEGAN_PAUSED,
  ENDED_PAUSED,
  MAY_HAVE_THROWN,
  SAVED_IN_TICK,
  STILL,
  THREW,
  type TickMark,
} from '../file/marks.js';

/** The part of a window or a worker that tells of uncaught errors. Node has none of it. */
type ErrorScope = { readonly event?: { readonly type: string } } & {
  [Method in 'addEventListener' | 'removeEventListener']?: (type: 'error', listener: () => void) => void;
};
const scope = globalThis as ErrorScope;

/** What a recorder knows of the game's step on the latest tick. It never sees the step itself. */
export class LatestTick {
  /** Those of a mark, as far as they are known. */
  flags = 0;
  /** A loop says when the game's `tick` is over. For a game that ticks by hand, only the next tick does. */
  over = true;

  /** No loop said that the tick before this one was over. */
  #byHand = false;
  #watching = false;
  /** The game's checksum before the step, where one happened to be taken. */
  #checksumBefore: number | undefined;

  /** In a game that ticks by hand, a step that throws shows only as an uncaught error of the page. */
  readonly #onError = (): void => this.saw(MAY_HAVE_THROWN);

  watchErrors(watching: boolean): void {
    this.#watching = watching;
    scope[watching ? 'addEventListener' : 'removeEventListener']?.('error', this.#onError);
  }

  begin(paused: boolean, checksumBefore: number | undefined): void {
    this.over = false;
    this.flags = paused ? BEGAN_PAUSED | ENDED_PAUSED : 0;
    this.#checksumBefore = checksumBefore;
  }

  /** A pause or an error between two of a loop's ticks cannot have cost a step. */
  saw(flag: number): void {
    if (!this.over) this.flags |= flag;
  }

  /** `paused` is whether the inputs are paused now. Only a loop gives `threw`. */
  end(paused: boolean, threw?: boolean): void {
    if (this.over) return;
    this.over = true;
    this.#byHand = threw === undefined;
    if (!this.#byHand && this.#watching) this.watchErrors(false);
    if (threw) this.flags |= THREW;
    if (this.flags & BEGAN_PAUSED && !paused) this.flags &= ~ENDED_PAUSED;
  }

  get touchesPause(): boolean {
    return !!(this.flags & (this.over ? BEGAN_PAUSED | ENDED_PAUSED : BEGAN_PAUSED));
  }

  /** The tick's mark, if it needs one. A last tick that threw needs none, since no checksum follows it. */
  mark(checksumAfter: number | undefined, isLast: boolean): TickMark | undefined {
    // The game's own handler of an error may be saving a crash report, ahead of the recorder's.
    if (!this.over && scope.event?.type === 'error') this.#onError();
    let flags = this.flags & ~(isLast ? THREW : 0) & ~(this.touchesPause ? 0 : ENDED_PAUSED);
    if (checksumAfter !== undefined) {
      if (!this.over && !this.#byHand) flags |= SAVED_IN_TICK;
      const isStill = !(this.flags & THREW) && checksumAfter === (this.#checksumBefore ?? checksumAfter);
      if (isStill && this.touchesPause) return { flags: flags | STILL, checksum: checksumAfter };
    }
    // A tick that ran as any other is no part of the pause that came after it.
    return flags & ~ENDED_PAUSED ? { flags, checksum: 0 } : undefined;
  }
}
