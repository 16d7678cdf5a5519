import { oneOf } from '../core/check/rules.js';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import { allActions } from '../core/player/actions.js';
import { canPress } from '../core/player/devices.js';
import { type Bindable, playerOf } from '../core/player/player.js';
import { type ConflictOptions, findConflicts, type Use } from './conflicts.js';
import { type Entry, SCHEMES, type Scheme, same } from './entries.js';
import { type List, listIn, type Row, rowsOf, sameRow } from './rows.js';
import { waysOf } from './ways.js';

/** One line of a controls menu: a button, a direction, or a whole stick or axis, with its controls of one scheme. */
export interface BindingRow<Of extends Definitions = Definitions> {
  /** What to give `bindControl`, `unbindControl` and `resetBindings`. */
  readonly target: Row<NameOf<Of>>;
  readonly context: ContextOf<Of> | undefined;
  /** What to give `captureControl` as `as`. */
  readonly takes: 'button' | 'axis' | 'stick' | 'motion';
  /** The controls that the player can press, each with the other rows that the player has made it press too. */
  readonly controls: readonly (Entry & { readonly sharedWith: readonly Use<NameOf<Of>>[] })[];
  readonly defaults: readonly Entry[];
  readonly changed: boolean;
  /** The game had a control here, and now nothing that the player has does its work. */
  readonly missing: boolean;
}

/** The rows of a controls menu for one scheme, in the order in which the game declared its actions. */
export function listBindings<Of extends Definitions>(
  input: Bindable<Of>,
  scheme: Scheme,
  options: ConflictOptions<Of> = {},
): BindingRow<Of>[] {
  oneOf(SCHEMES)(scheme, 'scheme');
  const conflicts = findConflicts(input, options).filter(({ byDefault }) => !byDefault);
  const usable = ({ entries }: List): Entry[] => entries.filter(({ control }) => canPress(input, control));

  /** Another player may have a row of the same name. */
  const sharers = (row: Row, control: string): Use[] =>
    conflicts.flatMap(({ between }) =>
      between.filter((_, index) => {
        const own = between[1 - index];
        return !own.input && sameRow(own, row) && own.control === control;
      }),
    );

  return allActions(input).flatMap((action) => {
    const { name, definition } = action;
    const { type } = definition;
    const lists = rowsOf(playerOf(input), action).map((row) => listIn(row, scheme));
    const ways = waysOf(input, name);
    // A cursor or a motion with no stick or keys is only the mouse's.
    const isSteered =
      type.shape === 'motion' ? scheme === 'pad' && lists[0].defaults.length : definition.bindings.length;
    const canBind = type.routes && (type.shape === 'motion' || type.shape === 'pointer' ? isSteered : true);
    const isOffered = ({ direction }: List): boolean =>
      direction ? ways.has(direction) : !ways.size || (scheme === 'pad' && ways.size > 1);
    // A direction is served by its whole stick, and the other way round.
    const isServed = ({ direction }: List): boolean =>
      lists.some((other) => (!direction || !other.direction || direction === other.direction) && usable(other).length);

    return lists
      .filter((list) =>
        scheme === 'touch' ? list.entries.length : canBind && (list.entries.length || isOffered(list)),
      )
      .map((list) => ({
        target: { action: name, ...(list.direction && { direction: list.direction }) },
        context: definition.options.context,
        takes: list.direction
          ? 'button'
          : type.shape === 'motion' && scheme === 'pad'
            ? 'stick'
            : (type.takes ?? type.shape),
        controls: usable(list).map((entry) => ({ ...entry, sharedWith: sharers(list, entry.control) })),
        defaults: list.defaults,
        changed: !same(list.entries, list.defaults),
        missing: list.defaults.length > 0 && !isServed(list),
      })) as BindingRow<Of>[];
  });
}
