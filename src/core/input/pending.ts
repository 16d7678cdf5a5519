import { gainOf, type Motion } from '../actions/motion.js';
import { refuse } from '../check/rules.js';
import type { Definitions, NameOf, NamesWith } from '../definition.js';
import { isInside } from '../mapper/contest.js';
import { DX, DY, VALUE, X, Y } from '../mapper/events.js';
import { type Link, PRESS_AT } from '../mapper/parts.js';
import { type Readable, readerOf } from '../reader/reader.js';
import { MOTION_PARTS, readInt } from '../snapshot/bits.js';
import { CHANGED, MOVED } from '../source/hub.js';
import { type Input, mapperOf } from './input.js';

// These look past the last snapshot, so they are for menus and renderers. A simulation that read them would not replay.

/** Calls `visit` for each untaken event that would reach the action if it were routed now. */
function foresee(
  input: Readable,
  name: string,
  wanted: number,
  visit: (link: Link, numbers: Float64Array, at: number) => void,
): void {
  const { actions, events, contest } = mapperOf(input);
  const action = actions[readerOf(input).indexOf(name)];
  events.peek((watch, change, numbers, at) => {
    if (change !== wanted) return;
    for (const link of watch.links) {
      if (link.action !== action || !contest.active(link) || contest.hidden(link)) continue;
      const { region, held } = link.route;
      const hit = !region || isInside({ x: numbers[at + X], y: numbers[at + Y] }, region);
      if (hit && (!held.length || contest.matches(link, true))) visit(link, numbers, at);
    }
  });
}

/** Whether a press of the action has arrived that no tick has shown yet. */
export function isWaiting<Of extends Definitions>(input: Input<Of>, action: NameOf<Of>): boolean {
  const { lanes } = mapperOf(input).actions[readerOf(input).indexOf(action)];
  let waiting = lanes.some((lane) => lane.waiting > 0);
  const lifted = new Set<Link>();
  foresee(input, action, CHANGED, (link, numbers, at) => {
    if (numbers[at + VALUE] * link.route.sign < PRESS_AT) lifted.add(link);
    else if (link.lane && (!link.high || lifted.has(link))) waiting = true;
  });
  return waiting;
}

/** The motion that has arrived since the last tick. Add it to the simulation's angle to turn a camera at display rate. */
export function pendingMotion<Of extends Definitions>(
  input: Input<Of>,
  action: NamesWith<Of, Motion>,
  into: { x: number; y: number } = { x: 0, y: 0 },
): Motion {
  const reader = readerOf(input);
  const { at, definition } = reader.layout.slots[reader.indexOf(action)];
  if (definition.kind !== 'motion') refuse('action', action, 'made by motion()');
  const { draft } = mapperOf(input);
  const routed = (from: number): number => (readInt(draft, from, 4) - readInt(reader.before, from, 4)) | 0;
  into.x = routed(at) / MOTION_PARTS;
  into.y = routed(at + 4) / MOTION_PARTS;
  foresee(input, action, MOVED, (link, numbers, event) => {
    into.x += numbers[event + DX] * gainOf(link, 0);
    into.y += numbers[event + DY] * gainOf(link, 1);
  });
  return into;
}
