import { ofType } from '../core/check/rules.js';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import type { Direction } from '../core/kind.js';
import type { Bindable } from '../core/player/player.js';
import type { Row } from './rows.js';
import { waysOf } from './ways.js';

/** Is given each English text, and returns it in the player's language, or nothing to leave it. */
export type Localize = (english: string) => string | undefined;

/** Translates `english`, and then fills in its `{placeholders}`, so that a translation can move them. */
export function say(localize: Localize | undefined, english: string, values: Record<string, string> = {}): string {
  const translated = localize?.(english);
  // A plain object used as a dictionary answers "constructor" with a function.
  const text = typeof translated === 'string' ? translated : english;
  return text.replace(/{(\w+)}/g, (placeholder, name) => (Object.hasOwn(values, name) ? values[name] : placeholder));
}

/** `softDrop`, `soft_drop` and `SoftDrop` all read "Soft drop". */
export function spellOut(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace(/(\d)([A-Z][a-z])/g, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .replace(/ [A-Z](?=[a-z])/g, (letter) => letter.toLowerCase())
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1) || name;
}

export interface TextOptions<Of extends Definitions = Definitions> {
  /** What players call actions, contexts and directions (`'steer.negative'`). By default `softDrop` is "Soft drop". */
  readonly names?: { readonly [Name in NameOf<Of> | `${NameOf<Of>}.${Direction}` | ContextOf<Of>]?: string };
  readonly localize?: Localize;
}

/** Texts in the player's language. */
export interface Words {
  /** Translates a text, and fills in its `{placeholders}`. */
  say(english: string, values?: Record<string, string>): string;
  name(actionOrContext: string): string;
  /** The name of an action or direction of `input`, such as "Move up". One from a conflict may be another player's. */
  row(input: Bindable, row: Row & { readonly input?: Bindable }): string;
}

const ROW_NAMES: Record<Direction, string> = {
  up: '{action} up',
  left: '{action} left',
  down: '{action} down',
  right: '{action} right',
  negative: '{action} −',
  positive: '{action} +',
};

/** What the menu and the prompts call things, for a menu of your own. */
export function wordsFor<Of extends Definitions>(options: TextOptions<Of> = {}): Words {
  ofType('object')(options, 'text options');
  const { names = {}, localize }: TextOptions = options;
  const given = (key: string): string | undefined => (Object.hasOwn(names, key) ? names[key] : undefined);
  const name = (key: string): string => say(localize, given(key) ?? spellOut(key));

  function rowName(holder: Bindable, { action, direction }: Row): string {
    const ways = waysOf(holder, action);
    if (!direction || (ways.size === 1 && ways.has(direction))) return name(action);
    const english = given(`${action}.${direction}`) ?? ROW_NAMES[ways.get(direction) ?? direction];
    return say(localize, english, { action: name(action) });
  }

  return {
    say: (english, values) => say(localize, english, values),
    name,
    row(input, row) {
      const action = rowName(row.input ?? input, row);
      // Two players may both have a "Jump", so say whose it is.
      const isNamesake = row.input && Object.hasOwn(input.definitions, row.action);
      return isNamesake ? say(localize, '{action} (other player)', { action }) : action;
    },
  };
}
