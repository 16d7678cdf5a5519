/** A stamp this many milliseconds ahead is from another clock, and waiting for it could take for ever. */
const HORIZON = 600_000;

interface Stamped {
  readonly time: number;
}

/** The events that belong to a tick or an earlier one. It is given objects, since passing a fraction can allocate. */
export class TickSpan {
  /** In milliseconds: this tick's length, and that of all ticks so far. */
  length = 0;
  played = 0;

  #until = Infinity;
  #all = true;

  /** Starts a tick that takes the events stamped before `until`, or with `all` every one. */
  open(until: number, all: boolean, length: number): void {
    this.length = length;
    this.played += length;
    this.#until = until;
    this.#all = all;
  }

  shorten(by: number): void {
    this.length -= by;
    this.played -= by;
  }

  includes(event: Stamped): boolean {
    const ahead = event.time - this.#until;
    return this.#all || !(ahead >= 0 && ahead < HORIZON);
  }

  stretchTo(event: Stamped): void {
    if (!this.includes(event)) this.#until = event.time + 1e-3;
  }

  /** The part of the tick that had gone by at the event, in 256ths. */
  momentOf(event: Stamped): number {
    return Math.min(255, Math.max(0, 256 + ((event.time - this.#until) * 256) / this.length)) | 0;
  }
}
