import { findControl } from '../core/controls/catalog.js';
import { WASD } from '../core/controls/presets.js';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import type { Direction } from '../core/kind.js';
import { actionOf } from '../core/player/actions.js';
import type { Bindable, PlayerAction } from '../core/player/player.js';
import type { Use } from './conflicts.js';
import { defaultRows, type Row } from './rows.js';
import { type Localize, say, spellOut } from './words.js';

export interface TextOptions<Of extends Definitions = Definitions> {
  /** What players call actions, contexts and directions (`'steer.negative'`). By default `softDrop` is "Soft drop". */
  readonly names?: { readonly [Name in NameOf<Of> | `${NameOf<Of>}.${Direction}` | ContextOf<Of>]?: string };
  readonly localize?: Localize;
}

/** An element's texts, in the player's language. */
export interface Wording {
  say(english: string, values?: Record<string, string>): string;
  name(actionOrContext: string): string;
  /** A row of another input says which. */
  row(row: Row & Pick<Use, 'input'>): string;
}

const ROW_NAMES: Record<Direction, string> = {
  up: '{action} up',
  left: '{action} left',
  down: '{action} down',
  right: '{action} right',
  negative: '{action} −',
  positive: '{action} +',
};

/** The direction that a control stands for, as the left arrow, A and the d-pad's left do. */
export const wayOfControl = (control: string): string | undefined =>
  findControl(control)?.direction?.toLowerCase() ?? Object.entries(WASD).find(([, [key]]) => key === control)?.[0];

/**
 * "Negative" means nothing to a player, so name a direction after its default key: the one on the left arrow is "left".
 */
export function wayOf(action: PlayerAction, direction: Direction): Direction {
  if (action.definition.type.shape !== 'axis') return direction;
  const rows = defaultRows(action);
  for (const { control } of rows.get(direction) ?? []) {
    // The wheel's direction says nothing of the screen.
    const found = findControl(control)?.device !== 'mouse' && wayOfControl(control);
    if (found) return found as Direction;
  }
  return direction;
}

/** An axis that the game binds on one side only is, to a player, a button. */
export function onlySideOf(action: PlayerAction): Direction | undefined {
  const bound = [...defaultRows(action)].filter(([, entries]) => entries.length);
  return action.definition.type.shape === 'axis' && bound.length === 1 ? bound[0][0] : undefined;
}

export function wordingOf(input: Bindable, { names = {}, localize }: TextOptions): Wording {
  const given = (key: string): string | undefined => (Object.hasOwn(names, key) ? names[key] : undefined);
  const name = (key: string): string => say(localize, given(key) ?? spellOut(key));

  function rowName(holder: Bindable, { action, direction }: Row): string {
    const bound = direction && actionOf(holder, action);
    if (!bound || direction === onlySideOf(bound)) return name(action);
    const english = given(`${action}.${direction}`) ?? ROW_NAMES[wayOf(bound, direction)];
    return say(localize, english, { action: name(action) });
  }

  return {
    say: (english, values) => say(localize, english, values),
    name,
    row(row) {
      const action = rowName(row.input ?? input, row);
      // Two players may both have a "Jump", so say whose it is.
      const isNamesake = row.input && Object.hasOwn(input.definitions, row.action);
      return isNamesake ? say(localize, '{action} (other player)', { action }) : action;
    },
  };
}
