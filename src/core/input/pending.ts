import type { Motion } from '../actions/motion.js';
import { gainOf } from '../actions/tilt.js';
import { refuse } from '../check/rules.js';
import type { Definitions, NameOf, NamesWith } from '../definition.js';
import type { Mapper } from '../mapper/index.js';
import { readerOf } from '../reader/reader.js';
import { MOTION_PARTS, movedBetween } from '../snapshot/bits.js';
import { isMove } from '../source/control.js';
import type { Link, QueuedEvent } from '../toolkit.js';
import type { Input } from './input.js';
import { mapperOf } from './parts.js';

// These look past the last snapshot, so they are for menus and renderers. A simulation that read them would not replay.

/** Whether an event that no tick has taken would reach the link if it were routed now. */
const wouldReach = ({ precedence }: Mapper, event: QueuedEvent, link: Link): boolean =>
  event.state === link.state && precedence.matches(link, event) && !precedence.hidden(link);

/** Whether a press of the action has arrived that no tick has shown yet. */
export function isWaiting<Of extends Definitions>(input: Input<Of>, action: NameOf<Of>): boolean {
  const mapper = mapperOf(input);
  const { lanes, links } = mapper.actions[readerOf(input).indexOf(action)];
  if (lanes.some((lane) => lane.waiting > 0)) return true;
  const presses = (link: Link, event: QueuedEvent): boolean =>
    event.change === 'pressed' && event.side === link.route.control.sign && wouldReach(mapper, event, link);
  return mapper.events.waiting().some((event) => links.some((link) => link.lane && presses(link, event)));
}

/** The motion that has arrived since the last tick. Add it to the simulation's angle to turn a camera at display rate. */
export function pendingMotion<Of extends Definitions>(
  input: Input<Of>,
  action: NamesWith<Of, Motion>,
  into: { x: number; y: number } = { x: 0, y: 0 },
): Motion {
  const mapper = mapperOf(input);
  const reader = readerOf(input);
  const { draft, events } = mapper;
  const { slot, links } = mapper.actions[reader.indexOf(action)];
  if (slot.shape !== 'motion') refuse('action', action, 'made by motion()');
  into.x = movedBetween(reader.before, draft, slot.at) / MOTION_PARTS;
  into.y = movedBetween(reader.before, draft, slot.at + 4) / MOTION_PARTS;
  for (let index = 0; index < events.count; index++) {
    const event = events.list[index];
    for (let i = 0; isMove(event.change) && i < links.length; i++) {
      if (!wouldReach(mapper, event, links[i])) continue;
      into.x += event.dx * gainOf(links[i], 0);
      into.y += event.dy * gainOf(links[i], 1);
    }
  }
  return into;
}
