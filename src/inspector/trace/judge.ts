import { type Input, mapperOf } from '../../core/input/input.js';
import type { Lane } from '../../core/mapper/edges.js';
import type { Link, Watch } from '../../core/mapper/parts.js';
import { obstacleTo, withoutLinks } from './obstacle.js';
import { FATES, type Outcome, targetOf } from './press.js';
import type { Ticket } from './queues.js';

/** What routing one event has just done. */
export interface Routing {
  readonly watch: Watch;
  /** The way that the control was pressed: 1, or -1 for the negative half of an axis. */
  readonly side: number;
  readonly admitted: ReadonlyMap<Lane, Ticket>;
  /** The input's count of dropped presses went up. */
  readonly dropped: boolean;
}

export type Verdict = Pick<Ticket, 'outcome'>;

export const foremostFirst = (a: Outcome, b: Outcome): number => FATES.indexOf(a.fate) - FATES.indexOf(b.fate);

/** What became of a press on a link that it reached and that did not queue it. */
function unqueued({ action, lane }: Link, dropped: boolean): Outcome | undefined {
  const keyHeld = action.links.some((link) => link.on);
  if (action.slot.options.toggle && !keyHeld) return { fate: 'toggled' };
  // A stick's tilt is a level and never a press. An axis's is a press, unless a key holds the other direction.
  if (!lane && action.lanes.length > 2) return undefined;
  if (!lane && keyHeld) return { fate: 'opposed' };
  return dropped ? { fate: 'dropped', by: 'maxWaiting' } : undefined;
}

/** The outcomes of the press that has just been routed. There are none if it only tilted a stick. */
export function judge(input: Input, { watch, side, admitted, dropped }: Routing): Verdict[] {
  const mapper = mapperOf(input);
  if (!mapper.contest.owns(watch)) return [{ outcome: { fate: 'foreign' } }];
  if (input.paused) return [{ outcome: { fate: 'paused' } }];
  const links = watch.links.filter(({ action, route }) => action.lanes.length && (route.signed || route.sign === side));
  if (!links.length) return withoutLinks(watch, mapper).map((outcome) => ({ outcome }));

  // Several bindings of one lane may name the control, and they make one outcome.
  const verdicts = new Map<unknown, Verdict>();
  for (const link of links) {
    const { action } = link;
    const lane = link.lane ?? action.lanes.find((candidate) => admitted.has(candidate));
    const target = targetOf(action.slot, action.lanes.indexOf(lane as Lane));
    const ticket = lane && admitted.get(lane);
    const outcome = ticket?.outcome ?? obstacleTo(link, mapper) ?? unqueued(link, dropped);
    const other = verdicts.get(lane ?? action);
    if (!outcome || (other && foremostFirst(other.outcome, outcome) <= 0)) continue;
    verdicts.set(lane ?? action, Object.assign(ticket ?? {}, { outcome: { ...outcome, ...target } }));
  }
  const tilts = links.some((link) => !link.lane && mapper.contest.reaches(link) && !verdicts.has(link.action));
  // A tilt that moved a stick has not failed, whatever an inactive menu would have made of it.
  return tilts && !admitted.size && !dropped ? [] : [...verdicts.values()];
}
