import { gainOf, type Motion, movedBetween } from '../actions/motion.js';
import { refuse } from '../check/rules.js';
import type { Definitions, NameOf, NamesWith } from '../definition.js';
import { isInside } from '../mapper/contest.js';
import { CHANGE, DX, DY, STRIDE, VALUE, X, Y } from '../mapper/events.js';
import type { Mapper } from '../mapper/mapper.js';
import { type Link, PRESS_AT } from '../mapper/parts.js';
import { readerOf } from '../reader/reader.js';
import { MOTION_PARTS } from '../snapshot/bits.js';
import { CHANGED, MOVED } from '../source/hub.js';
import { type Input, mapperOf } from './input.js';

// These look past the last snapshot, so they are for menus and renderers. A simulation that read them would not replay.

/** Whether the untaken event at `index` is a `change` that would reach the link if it were routed now. */
function wouldReach({ events, contest }: Mapper, index: number, change: number, link: Link): boolean {
  const { numbers } = events;
  const { region, held } = link.route;
  const at = index * STRIDE;
  if (events.watches[index] !== link.watch || numbers[at + CHANGE] !== change) return false;
  if (region && !isInside({ x: numbers[at + X], y: numbers[at + Y] }, region)) return false;
  return (held.length ? contest.matches(link, true) : contest.active(link)) && !contest.hidden(link);
}

/** Whether a press of the action has arrived that no tick has shown yet. */
export function isWaiting<Of extends Definitions>(input: Input<Of>, action: NameOf<Of>): boolean {
  const mapper = mapperOf(input);
  const { events } = mapper;
  const { lanes, links } = mapper.actions[readerOf(input).indexOf(action)];
  const hasUntakenPress = (link: Link): boolean => {
    let { high } = link;
    for (let i = 0; link.lane && i < events.count; i++) {
      if (events.watches[i] !== link.watch) continue;
      const pushed = events.numbers[i * STRIDE + VALUE] * link.route.sign >= PRESS_AT;
      if (pushed && !high && wouldReach(mapper, i, CHANGED, link)) return true;
      high = pushed;
    }
    return false;
  };
  return lanes.some((lane) => lane.waiting > 0) || links.some(hasUntakenPress);
}

/** The motion that has arrived since the last tick. Add it to the simulation's angle to turn a camera at display rate. */
export function pendingMotion<Of extends Definitions>(
  input: Input<Of>,
  action: NamesWith<Of, Motion>,
  into: { x: number; y: number } = { x: 0, y: 0 },
): Motion {
  const reader = readerOf(input);
  const mapper = mapperOf(input);
  const { draft, events } = mapper;
  const index = reader.indexOf(action);
  const { at, definition } = reader.layout.slots[index];
  const { links } = mapper.actions[index];
  if (definition.kind !== 'motion') refuse('action', action, 'made by motion()');
  into.x = movedBetween(reader.before, draft, at) / MOTION_PARTS;
  into.y = movedBetween(reader.before, draft, at + 4) / MOTION_PARTS;
  for (let event = 0; event < events.count; event++) {
    for (let i = 0; i < links.length; i++) {
      if (!wouldReach(mapper, event, MOVED, links[i])) continue;
      into.x += events.numbers[event * STRIDE + DX] * gainOf(links[i], 0);
      into.y += events.numbers[event * STRIDE + DY] * gainOf(links[i], 1);
    }
  }
  return into;
}
