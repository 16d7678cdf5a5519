import type { Physics } from './phaser-scene.js';

// These are in ticks. An error is forgotten over `MEMORY` ticks, so steps that are off by a twentieth of the tick rate
// settle at a drift of `OUT_OF_STEP`. The lower limit for coming back keeps a borderline game from switching to and fro.
const MEMORY = 60;
const OUT_OF_STEP = 3;
const BACK_IN_STEP = 1.5;
const MOST_DRIFT = 4;

/**
 * An input ticks with a physics world only while the world's steps come at its tick rate, because buffers, repeats and
 * recordings all assume that rate. One with `elapsed()` keeps real time at any rate, so it can follow into slow motion.
 */
export class WorldPace {
  /** Whether this frame's steps tick the input. It holds for a whole frame, or the loop might tick in it too. */
  following = false;

  readonly #physics: Physics;
  readonly #tickRate: number;
  readonly #timed: boolean;
  /** How many steps are overdue, or early if negative. It decays, so that a small error never adds up. */
  #drift = 0;
  #inStep = true;
  #stepLength = 0;
  /** The time that no step has used yet, by the world's clock and by the real one. */
  #worldTime = 0;
  #realTime = 0;

  constructor(physics: Physics, tickRate: number, timed: boolean) {
    this.#physics = physics;
    this.#tickRate = tickRate;
    this.#timed = timed;
  }

  /** Begins a frame. `ms` is its real length, and `delta` is what Phaser takes it to be. */
  frame(ms: number, delta: number): void {
    const rate = this.#physics.rateNow();
    const isKnown = !rate || this.#physics.keepsTime();
    if (isKnown) this.#drift = 0;
    const fits = rate === this.#tickRate || (this.#timed && rate >= 1);
    this.following = isKnown ? fits : this.#keepsPace(this.#timed ? ms : delta);
    this.#stepLength = 1000 / (isKnown ? rate : this.#tickRate);
    this.#worldTime = this.following ? this.#worldTime + (this.#physics.goesByDelta ? delta : ms) : 0;
    this.#realTime = this.following ? this.#realTime + ms : 0;
  }

  /**
   * A game that steps its own physics may do so at a fixed rate, once a frame on any display, or not at all, and Phaser
   * does not say which. So the steps are counted.
   */
  #keepsPace(ms: number): boolean {
    const ticks = (ms * this.#tickRate) / 1000;
    const drift = Math.max(-MOST_DRIFT, Math.min(MOST_DRIFT, this.#drift));
    this.#inStep = Math.abs(drift) < (this.#inStep ? OUT_OF_STEP : BACK_IN_STEP);
    this.#drift = drift * Math.exp(-ticks / MEMORY) + ticks;
    return this.#inStep;
  }

  /** Counts a step, and gives its length. One that uses some share of the world's time took that share of the real time. */
  step(): number {
    const ms = this.#realTime * Math.min(1, this.#stepLength / this.#worldTime);
    this.#drift--;
    this.#worldTime = Math.max(0, this.#worldTime - this.#stepLength);
    this.#realTime -= ms;
    return ms;
  }
}
