// These are in ticks. An error is forgotten over `MEMORY` ticks, so steps that are off by a twentieth of the tick rate
// settle at a drift of `OUT_OF_STEP`. The lower limit for coming back keeps a borderline game from switching to and fro.
const MEMORY = 60;
const OUT_OF_STEP = 3;
const BACK_IN_STEP = 1.5;
const MOST_DRIFT = 4;

/**
 * A game that steps its own physics may do so at a fixed rate, once a frame on any display, or not at all, and Phaser
 * does not say which. This counts the steps to find out whether they come at the tick rate.
 */
export class StepCounter {
  readonly #tickRate: number;
  /** How many steps are overdue, or early if negative. It decays, so that a small error never adds up. */
  #drift = 0;
  #inStep = true;

  constructor(tickRate: number) {
    this.#tickRate = tickRate;
  }

  /** Begins a frame of `ms`, and says whether the steps have kept pace so far. */
  frame(ms: number): boolean {
    const ticks = (ms * this.#tickRate) / 1000;
    const drift = Math.max(-MOST_DRIFT, Math.min(MOST_DRIFT, this.#drift));
    this.#inStep = Math.abs(drift) < (this.#inStep ? OUT_OF_STEP : BACK_IN_STEP);
    this.#drift = drift * Math.exp(-ticks / MEMORY) + ticks;
    return this.#inStep;
  }

  step(): void {
    this.#drift--;
  }

  reset(): void {
    this.#drift = 0;
  }
}
