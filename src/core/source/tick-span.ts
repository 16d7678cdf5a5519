/** A stamp this many milliseconds ahead is from another clock, and waiting for it could take for ever. */
const HORIZON = 600_000;

interface Stamped {
  readonly time: number;
}

/** The events that belong to a tick or an earlier one. It is given objects, since passing a fraction can allocate. */
export class TickSpan {
  #until = Infinity;
  #all = true;
  #length = 0;

  /** In milliseconds. */
  get length(): number {
    return this.#length;
  }

  /** Starts a tick that takes the events stamped before `until`, or with `all` every one. */
  open(until: number, all: boolean, length: number): void {
    this.#length = length;
    this.#until = until;
    this.#all = all;
  }

  includes(event: Stamped): boolean {
    const ahead = event.time - this.#until;
    return this.#all || !(ahead >= 0 && ahead < HORIZON);
  }

  stretchTo(event: Stamped): void {
    if (!this.includes(event)) this.#until = event.time + 1e-3;
  }

  /** The part of the tick that had gone by at the event, in 256ths. */
  momentOf(event: Stamped, tickRate: number): number {
    return Math.min(255, Math.max(0, 256 + ((event.time - this.#until) * tickRate * 256) / 1000)) | 0;
  }
}
