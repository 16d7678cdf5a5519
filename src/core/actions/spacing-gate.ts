import { Spacing } from '../reader/spacing.js';
import type { TickSpan } from '../source/tick-span.js';
import { type Edge, type MapperTools, PRESS, RELEASE } from '../toolkit.js';

/** In milliseconds. A tick of a variable timestep that is longer than this is a stall. */
const SLOW_FRAME = 50;

/** Holds an edge back for as long as its distance from the last few asks, which in smooth play is never. */
export class SpacingGate {
  readonly #tools: MapperTools;
  /** A ring of the latest edges. */
  readonly #earlier: readonly Spacing[];
  #latest = 0;
  #waiting = false;

  constructor(tools: MapperTools, depth: number) {
    this.#tools = tools;
    this.#earlier = Array.from({ length: depth }, () => new Spacing(tools.tickLength));
  }

  /** Notes an edge that has passed. Only the player's own press or release starts a gap that is worth keeping. */
  note(edge: Edge, span: TickSpan): Spacing {
    this.#latest = (this.#latest + 1) % this.#earlier.length;
    const spacing = this.#earlier[this.#latest];
    spacing.made = edge.time;
    if (edge.type !== PRESS && edge.type !== RELEASE) spacing.made = NaN;
    spacing.played = span.played;
    return spacing;
  }

  holds(edge: Edge, span: TickSpan): boolean {
    if (edge.type !== PRESS && edge.type !== RELEASE) return false;
    const { tickLength, realTime } = this.#tools;
    let early = 0;
    for (let i = 0; i < this.#earlier.length; i++)
      early = Math.max(early, this.#earlier[i].early(edge.time, span.played));
    // Rounding to ticks moves any gap by up to a tick. Only a larger error starts a wait, which then runs to its end.
    this.#waiting = early > (this.#waiting ? 0 : 1.5 * tickLength);

    // One long tick would stretch a tap into a hold, so it ends where the edge was made.
    const { made, played, most } = this.#earlier[this.#latest];
    const late = span.played - played - (edge.time - made);
    if (realTime && most && late > SLOW_FRAME && late < span.length) span.shorten(late);
    return this.#waiting;
  }
}
