import { shape } from '../core/check/rules.js';
import { type Readable, readerOf, replaceChanges } from '../core/reader/reader.js';
import type { Placed } from '../core/snapshot/layout.js';
import type { Options } from '../core/snapshot/slot.js';

/** All that a player has changed in the reader's settings of one action, given by its place in the layout. */
export interface OwnSettings {
  readonly action: number;
  readonly changes: Options;
}

/** In characters of JSON on one tick. What does not fit waits for the next, so that a tick always fits a packet. */
export const MOST_SETTINGS_TEXT = 400;

/** Only the reader's settings are sent. Dead zones and toggles are applied before the snapshot is made. */
function readerChanges({ changes, definition }: Placed): Options {
  return Object.fromEntries(Object.entries(changes).filter(([key]) => key in (definition.type.settings ?? {})));
}

/** Notices what `configure` does to an input. */
export class SettingsWatch {
  readonly #input: Readable;
  /** The JSON that the other end has for each action. */
  readonly #sent: string[];
  #fingerprint: string | undefined;

  constructor(input: Readable) {
    this.#input = input;
    this.#sent = readerOf(input).layout.slots.map(() => '{}');
  }

  /** The other end has forgotten all that it was told. */
  resend(): void {
    for (const [action, text] of this.#sent.entries()) if (text !== '{}') this.#sent[action] = '';
    this.#fingerprint = undefined;
  }

  /** Gives what has changed since the last call, if anything has. */
  take(): OwnSettings[] | undefined {
    if (this.#fingerprint === this.#input.fingerprint) return undefined;
    const news: OwnSettings[] = [];
    let room = MOST_SETTINGS_TEXT;
    for (const [action, slot] of readerOf(this.#input).layout.slots.entries()) {
      const changes = readerChanges(slot);
      const text = JSON.stringify(changes);
      if (text === this.#sent[action]) continue;
      room -= text.length + 4;
      if (room < 0) return news;
      this.#sent[action] = text;
      news.push({ action, changes });
    }
    this.#fingerprint = this.#input.fingerprint;
    return news.length ? news : undefined;
  }
}

/** Gives nothing unless `text` is settings that `configure` would take for this action. */
export function parseSettings(text: string, slot: Placed | undefined): Options | undefined {
  try {
    const changes = JSON.parse(text);
    shape({ ...slot?.definition.type.settings })(changes, 'settings');
    return slot && changes;
  } catch {
    return undefined;
  }
}

/** Every action's settings as they are now, to put back later with `applyOwnSettings`. */
export const allOwnSettings = (target: Readable): OwnSettings[] =>
  readerOf(target).layout.slots.map(({ changes }, action) => ({ action, changes }));

export function applyOwnSettings(target: Readable, settings: readonly OwnSettings[]): void {
  replaceChanges(
    target,
    settings.map(({ action, changes }) => [action, changes] as const),
  );
}
