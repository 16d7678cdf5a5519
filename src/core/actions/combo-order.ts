import type { Duration } from '../reader/duration.js';
import type { Slot } from '../snapshot/slot.js';
import { type BoundAction, type Edge, type Gate, type Lane, type MapperTools, PRESS, RELEASE } from '../toolkit.js';
import { SpacingGate } from './spacing-gate.js';

/** In milliseconds: the longest time from a move's first step to its last, unless the game says otherwise. */
export const WINDOW = 400;

/** How many of the latest edges are kept from coming closer than the window, after a stall. */
const DEPTH = 16;

/**
 * A snapshot does not say in which order its presses came: the reader takes the direction first, and then the buttons
 * as the moves name them. So an edge that would be read ahead of one that came before it waits for the next tick.
 */
export function orderSteps(slot: Slot, tools: MapperTools, steps: readonly string[]): undefined {
  const spacing = new SpacingGate(tools, DEPTH);
  /** The last edge that was written, and the last pass in which one had to wait. */
  const last = { pass: 0, place: 0, time: 0, lane: undefined as Lane | undefined };
  let heldIn = 0;

  function gateFor(place: number): Gate {
    const counts = ({ type }: Edge): boolean => type === PRESS || (type === RELEASE && !place);
    return {
      holds(edge, span, pass) {
        if (!counts(edge)) return false;
        const isTogether = edge.time === last.time && edge.time > -Infinity;
        const endsTap = edge.lane === last.lane && edge.type === RELEASE;
        const isAhead = last.pass === pass && place <= last.place && !isTogether && !endsTap;
        if (isAhead || spacing.holds(edge, span)) heldIn = pass;
        return heldIn === pass;
      },
      passed(edge, span, pass) {
        if (!counts(edge)) return;
        spacing.note(edge, span).keepWindow((slot.options.window as Duration | undefined) ?? WINDOW);
        // A tapped direction reads as held for its whole tick, so no button may share that tick.
        const endsTap = last.pass === pass && edge.lane === last.lane;
        last.place = endsTap ? Infinity : last.pass === pass ? Math.max(place, last.place) : place;
        last.pass = pass;
        last.time = edge.time;
        last.lane = edge.lane;
      },
    };
  }

  const named = (name?: string): BoundAction | undefined => tools.actions.find((action) => action.slot.name === name);
  const buttons = steps
    .map((step) => named(step) ?? named(step.slice(step.indexOf('+') + 1)))
    .filter((action) => action?.slot.shape === 'button');
  for (const [place, action] of [named(slot.options.directions as string), ...new Set(buttons)].entries()) {
    for (const lane of action?.lanes ?? []) lane.gates.push(gateFor(place));
  }
}
