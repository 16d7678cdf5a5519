import type { Definitions, SettingsOf } from '../core/definition.js';
import { type Readable, readerOf } from '../core/reader/reader.js';
import type { Options } from '../core/snapshot/slot.js';
import { type Allowed, type AllowedSettings, admit, checkAllowed, REFUSED } from '../replay/judge/allowed.js';
import type { ErrorKeeper } from './error-keeper.js';
import type { Format } from './format.js';
import type { OwnSettings } from './settings.js';

/**
 * The settings that a player may change: a table of ranges by action and setting, as for `judge`, or a function that is
 * given all of a player's changes to one action.
 */
export type AllowSettings<Of extends Definitions = Definitions> =
  | { readonly [Name in keyof Of]?: { readonly [Key in keyof SettingsOf<Of[Name]>]?: Allowed } }
  | ((action: string, changes: Readonly<Record<string, unknown>>) => boolean);

const sameSettings = (a: Options, b: Options): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Decides which of a player's own settings count. */
export class SettingsGate {
  readonly #format: Format;
  readonly #allow: AllowSettings;
  readonly #errors: ErrorKeeper;

  constructor(format: Format, allow: AllowSettings | undefined, errors: ErrorKeeper) {
    if (allow !== undefined && typeof allow !== 'function') checkAllowed(allow as AllowedSettings, format);
    this.#format = format;
    this.#allow = allow ?? {};
    this.#errors = errors;
  }

  /** The changes that hold when a player who has `current` asks for `changes`. What is refused stays as it was. */
  admit([action, changes]: OwnSettings, current: Options): Options {
    const allow = this.#allow;
    const { name, definition } = this.#format.slots[action];
    if (!Object.keys(changes).length || sameSettings(changes, current)) return changes;
    if (typeof allow === 'function') {
      let allowed = false;
      this.#errors.run(() => {
        allowed = allow(name, changes);
      });
      return allowed ? changes : current;
    }
    const rules = Object.hasOwn(allow, name) ? (allow as AllowedSettings)[name] : undefined;
    const entries = Object.entries(changes).map(([key, value]) => {
      // With no alternatives, only the game's own value passes.
      const found = admit(rules?.[key] ?? [], value, definition.options[key], this.#format.tickRate);
      return [key, found === REFUSED ? current[key] : found];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  /** What holds of `settings` for the player whom `reader` reads. */
  admitAll(reader: Readable, settings: readonly OwnSettings[]): OwnSettings[] {
    const { slots } = readerOf(reader).layout;
    return settings
      .map(([action, changes]): OwnSettings => [action, this.admit([action, changes], slots[action].changes)])
      .filter(([action, changes]) => !sameSettings(changes, slots[action].changes));
  }
}
