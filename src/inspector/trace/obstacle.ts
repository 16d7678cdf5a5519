import type { Route } from '../../core/controls/route.js';
import { isInside } from '../../core/mapper/contest.js';
import type { Mapper } from '../../core/mapper/mapper.js';
import { type Link, OFF, type Watch } from '../../core/mapper/parts.js';
import type { Outcome } from './press.js';

const chordOf = (route: Route): string => [...route.held, route.control].join('+');

/** Why the event being routed does not reach a link. Undefined when it does. */
export function obstacleTo(link: Link, { contest }: Mapper): Outcome | undefined {
  const { action, route, watch } = link;
  if (contest.reaches(link)) return undefined;
  if (action.rank === OFF) return { fate: 'inactive', by: action.slot.options.context };
  if (!isInside(watch, route.region)) return { fate: 'outside' };
  if (!contest.matches(link)) return { fate: 'incomplete', by: chordOf(route) };

  const rivals = watch.links.filter((rival) => contest.matches(rival));
  if (contest.hidden(link)) {
    const [top] = rivals.sort((a, b) => b.action.rank - a.action.rank);
    return { fate: 'hidden', by: top.action.slot.options.context };
  }
  const [longest] = rivals.filter(contest.reaches).sort((a, b) => b.route.held.length - a.route.held.length);
  return { fate: 'outmatched', by: chordOf(longest.route) };
}

/** The outcomes of a control that is bound to nothing itself: it may still be the first half of a chord. */
export function withoutLinks(watch: Watch, { actions }: Mapper): Outcome[] {
  const outcomes = actions.flatMap(({ routes, slot }): Outcome[] => {
    const chord = routes.find((route) => route.held.some((name) => watch.aliases.includes(name)));
    return chord ? [{ fate: 'modifier', action: slot.name, by: chordOf(chord) }] : [];
  });
  return outcomes.length ? outcomes : [{ fate: 'unbound' }];
}
