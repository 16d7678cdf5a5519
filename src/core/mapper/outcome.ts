import { fillsPart, isInside, type Route } from '../controls/route.js';
import type { Placed } from '../snapshot/layout.js';
import type { Lane, Link, QueuedEvent } from '../toolkit.js';
import type { Mapper } from './mapper.js';

/** What can become of a press. If it has several outcomes, the one that is first in this list is reported. */
const FATES = [
  'delivered',
  'waiting',
  'toggled',
  'opposed',
  'dropped',
  'outmatched',
  'hidden',
  'incomplete',
  'outside',
  'paused',
  'inactive',
  'modifier',
  'foreign',
  'typed',
  'unbound',
] as const;

export type Fate = (typeof FATES)[number];

/** What a press did for one action. */
export interface Outcome {
  readonly fate: Fate;
  readonly action?: string;
  /** For an axis or a stick: `'negative'`, `'up'` and so on. */
  readonly direction?: string;
  /** The tick that showed it. The first tick after the trace began is 0. */
  readonly tick?: number;
  /** Milliseconds from the event to that tick. An event with no stamp has none. */
  readonly delay?: number;
  /** What decided it: a context, a chord, or for a dropped press `'maxWaiting'`, `'maxStall'` or `'rebind'`. */
  readonly by?: string;
}

/** Holds an outcome, which is replaced when a press stops waiting. */
export interface PressResult {
  outcome: Outcome;
}

export const foremostFirst = (a: Outcome, b: Outcome): number => FATES.indexOf(a.fate) - FATES.indexOf(b.fate);

/** The action and direction that one of a slot's lanes stands for. */
export function targetOf(slot: Placed, lane: number): Pick<Outcome, 'action' | 'direction'> {
  const direction = slot.definition.type.directions?.[lane];
  return { action: slot.name, ...(direction && { direction }) };
}

const chordOf = ({ held, control }: Route): string => [...held, control].map(({ name }) => name).join('+');

/** Why the event being routed does not reach a link. Undefined when it does. */
function obstacleTo(link: Link, { precedence }: Mapper): Outcome | undefined {
  const { action, route, state } = link;
  if (precedence.reaches(link)) return undefined;
  if (!action.active) return { fate: 'inactive', by: action.slot.options.context };
  if (!isInside(state.last, route.region)) return { fate: 'outside' };
  if (!precedence.matches(link)) return { fate: 'incomplete', by: chordOf(route) };

  if (precedence.hidden(link)) {
    const [top] = state.links
      .filter((rival) => precedence.matches(rival))
      .sort((a, b) => b.action.rank - a.action.rank);
    return { fate: 'hidden', by: top.action.slot.options.context };
  }
  let longest = link;
  for (let next: Link | undefined = link; next; next = precedence.longerChord({ ...next, state })) longest = next;
  return { fate: 'outmatched', by: chordOf(longest.route) };
}

/** What became of a press on a link that it reached and that did not queue it. */
function unqueued({ action, lane }: Link): Outcome | undefined {
  const keyHeld = action.links.find((link) => link.holding);
  if (lane?.exclusive && keyHeld) return { fate: 'outmatched', by: chordOf(keyHeld.route) };
  if (action.slot.options.toggle && !keyHeld) return { fate: 'toggled' };
  // A tilt is a press, unless a key holds the action another way.
  return !lane && keyHeld ? { fate: 'opposed' } : undefined;
}

/** The outcomes of a control that is bound to nothing itself: it may still be the held part of a chord. */
function withoutLinks({ state, side }: QueuedEvent, { actions }: Mapper): Outcome[] {
  const outcomes = actions.flatMap(({ routes, slot }): Outcome[] => {
    const chord = routes.find((route) => route.held.some((part) => fillsPart(part, state.control.info, side)));
    return chord ? [{ fate: 'modifier', action: slot.name, by: chordOf(chord) }] : [];
  });
  return outcomes.length ? outcomes : [{ fate: 'unbound' }];
}

/**
 * The outcomes of the press that has just been routed, given those of the lanes that it pressed. There are none if it
 * only tilted a stick.
 */
export function resultsOf(event: QueuedEvent, pressed: ReadonlyMap<Lane, PressResult>, mapper: Mapper): PressResult[] {
  const { precedence, input } = mapper;
  if (!precedence.owns(event.state)) return [{ outcome: { fate: 'foreign' } }];
  if (input.paused) return [{ outcome: { fate: 'paused' } }];
  const links = event.state.links.filter(
    ({ action, route }) =>
      (action.lanes.length || route.toward !== undefined) && (route.signed || route.control.sign === event.side),
  );
  if (!links.length) return withoutLinks(event, mapper).map((outcome) => ({ outcome }));

  // Several bindings of one lane may name the control, and they make one outcome.
  const results = new Map<unknown, PressResult>();
  for (const link of links) {
    const { action } = link;
    const lane = link.lane ?? action.lanes.find((candidate) => pressed.has(candidate));
    const result = lane && pressed.get(lane);
    const outcome = result?.outcome ?? obstacleTo(link, mapper) ?? unqueued(link);
    const other = results.get(lane ?? action);
    if (!outcome || (other && foremostFirst(other.outcome, outcome) <= 0)) continue;
    const target = targetOf(action.slot as Placed, action.lanes.indexOf(lane as Lane));
    results.set(lane ?? action, Object.assign(result ?? {}, { outcome: { ...outcome, ...target } }));
  }
  const tilts = links.some((link) => !link.lane && precedence.reaches(link) && !results.has(link.action));
  // A tilt that moved a stick did its job, so do not report that an inactive menu action missed it.
  return tilts && !pressed.size ? [] : [...results.values()];
}
