/** A sender or peer runs at most this much faster or slower than its tick rate. */
const MOST_CORRECTION = 0.04;
// These are for 60 Hz and below. At a higher rate, the same times are more ticks.
/** The correction for each tick by which the queue is off. More would overshoot on a long round trip. */
const GAIN = 0.02;
/** In ticks. Jitter raises the target by no more than this. */
const MOST_MARGIN = 10;
/** In ticks. A depth this far over the target is from a stall: it is skipped, and says nothing about jitter. */
const SLACK = 4;

export const limitCorrection = (share: number): number => Math.max(-MOST_CORRECTION, Math.min(MOST_CORRECTION, share));

/**
 * The control loop of the jitter buffer: from its depth, decides how fast the sender should run and how much to skip.
 */
export class Regulator {
  /** The mean depth to aim for, just before a tick is taken. */
  target: number;

  readonly #least: number;
  readonly #scale: number;
  #mean: number;
  #deviation = 0;
  #catchingUp = false;

  constructor(least: number, tickRate = 60) {
    this.#scale = Math.max(1, tickRate / 60);
    this.target = this.#least = this.#mean = least;
  }

  /** By what share the sender should speed up. */
  get correction(): number {
    return limitCorrection((this.target - this.#mean) * (GAIN / this.#scale));
  }

  /** Takes the depth before a tick, and gives how many ticks to skip. */
  measure(depth: number): number {
    const scale = this.#scale;
    const slack = Math.max(SLACK * scale, this.target);
    const excess = depth - Math.ceil(this.target);
    // A sender that cannot slow down would leave a small excess for ever, so the mean can start a catch-up too.
    if (excess >= slack || this.#mean - this.target > slack / 2) this.#catchingUp = true;
    if (excess <= 0) this.#catchingUp = false;

    const sample = Math.min(depth, this.target + slack);
    this.#mean += (sample - this.#mean) / (16 * scale);
    if (!this.#catchingUp) this.#deviation += (Math.abs(sample - this.#mean) - this.#deviation) / (128 * scale);
    this.target = Math.max(this.#least, 1 + Math.min(MOST_MARGIN * scale, 3 * this.#deviation));
    return this.#catchingUp ? excess : 0;
  }
}
