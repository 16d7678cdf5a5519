import type { Duration } from '../reader/duration.js';
import type { Slot } from '../snapshot/slot.js';
import type { BoundAction, Edge, Gate, Lane, MapperTools, Mapping } from '../toolkit.js';
import { PRESS, RELEASE } from '../toolkit.js';
import { SpacingGate } from './spacing-gate.js';

/** In milliseconds: the longest time from a move's first step to its last, unless the game says otherwise. */
export const WINDOW = 400;

/** How many of the latest edges are kept from coming closer than the window, after a stall. */
const DEPTH = 16;

/**
 * A snapshot does not say in which order its presses came: the reader takes the direction first, and then the buttons
 * as the moves name them. So an edge that would be read ahead of one that came before it waits for the next tick.
 */
export function orderSteps(slot: Slot, tools: MapperTools, steps: readonly string[]): Mapping {
  const spacing = new SpacingGate(tools, DEPTH);
  /** The last edge that was written, and the last pass in which one had to wait. */
  const last = { pass: 0, place: 0, time: 0, lane: undefined as Lane | undefined };
  let heldIn = 0;
  /** An edge of the stick had to wait on this tick, and on the last. */
  let isBehind = false;
  let wasBehind = false;

  function gateFor(place: number): Gate {
    const counts = ({ type }: Edge): boolean => type === PRESS || (type === RELEASE && !place);
    return {
      holds(edge, span, pass) {
        const isTogether = edge.time === last.time && edge.time > -Infinity;
        // A tap that was shorter than a tick stays in one. A longer one was followed by a direction that counts.
        const endsTap = edge.type === RELEASE && edge.lane === last.lane && !(edge.time - last.time > tools.tickLength);
        const isAhead = last.pass === pass && place <= last.place && !isTogether && !endsTap;
        return counts(edge) && (heldIn === pass || isAhead || spacing.holds(edge, span));
      },
      waited(edge, pass) {
        if (!counts(edge)) return;
        heldIn = pass;
        isBehind ||= !place;
      },
      passed(edge, span, pass) {
        if (!counts(edge)) return;
        spacing.note(edge, span).keepWindow((slot.options.window as Duration | undefined) ?? WINDOW);
        // A tapped direction reads as held for its whole tick, so no button may share that tick.
        if (last.pass !== pass) last.place = place;
        else last.place = edge.lane === last.lane ? Infinity : Math.max(place, last.place);
        last.pass = pass;
        last.time = edge.time;
        last.lane = edge.lane;
      },
    };
  }

  const named = (name?: string): BoundAction | undefined => tools.actions.find((action) => action.slot.name === name);
  const stick = named(slot.options.directions as string);
  const buttons = steps
    .map((step) => named(step) ?? named(step.slice(step.indexOf('+') + 1)))
    .filter((action) => action?.slot.shape === 'button');
  for (const [place, action] of [stick, ...new Set(buttons)].entries()) {
    for (const lane of action?.lanes ?? []) lane.gates.push(gateFor(place));
  }

  return {
    // A tilt says where the stick is now, so it would overtake the edges that wait. With none, its lanes read as keys.
    tick() {
      if (stick && isBehind) tools.edit(stick.slot).fill(0, stick.slot.at, stick.slot.at + stick.slot.size);
      else if (wasBehind) stick?.mapping?.refresh?.();
      wasBehind = isBehind;
      isBehind = false;
    },
  };
}
