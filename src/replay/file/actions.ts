import { ofType, type Rules } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { definedAs } from '../../core/kind.js';
import type { Options } from '../../core/snapshot/slot.js';
import { refuseFile } from './refusal.js';

/** An action as a file describes it: all that a reader needs but the settings, which can change. */
export interface Described {
  readonly name: string;
  readonly kind: string;
  readonly options: Options;
}

/** The options that `rules` name, always in the same order. One that is false is as good as left out. */
export const pick = (options: Options, rules: Rules = {}): Options =>
  Object.fromEntries(
    Object.keys(rules).flatMap((key) => ((options[key] ?? false) === false ? [] : [[key, options[key]]])),
  );

/** In the order in which they were declared, since a game may go through its actions in that order. */
export const describe = (definitions: Definitions): Described[] =>
  Object.entries(definitions).map(([name, definition]) => {
    const { kind, type, options } = definedAs(name, definition);
    // `queue` affects only how snapshots are made, so a replay does not need it.
    return { name, kind, options: pick({ ...options, queue: undefined }, type.fixed) };
  });

/** Each way in which two sets of actions differ. `here` and `there` say where each is from. */
export function differences(ours: Definitions, theirs: Definitions, here: string, there: string): string[] {
  const [first, second] = [ours, theirs].map((set) => new Map(describe(set).map((action) => [action.name, action])));
  return [...new Set([...first.keys(), ...second.keys()])].flatMap((name) => {
    const a = first.get(name);
    const b = second.get(name);
    if (!a || !b) return `"${name}" is ${a ? here : there} but not ${a ? there : here}`;
    if (a.kind !== b.kind) return `"${name}" is ${a.kind}() ${here} but ${b.kind}() ${there}`;
    return Object.keys({ ...a.options, ...b.options }).flatMap((key) => {
      const [x, y] = [a, b].map(({ options }) => JSON.stringify(options[key]) ?? 'not set');
      return x === y ? [] : `${key} of "${name}" is ${x} ${here} but ${y} ${there}`;
    });
  });
}

/** A recording plays with the `max` that its `elapsed()` had, as it does with its settings, so that may differ. */
export function checkSameActions(recorded: Definitions, given: Definitions): void {
  ofType('object')(given, 'actions');
  const all = differences(recorded, given, 'in the recording', 'in the game');
  const found = all.filter((difference) => !difference.startsWith('max of '));
  if (found.length) refuseFile('mismatch', found.join('; '));
}
