import { shape } from '../core/check/rules.js';
import { type Readable, readerOf, replaceChanges } from '../core/reader/reader.js';
import type { Placed } from '../core/snapshot/layout.js';
import type { Options } from '../core/snapshot/slot.js';

/** All that a player has changed in the reader's settings of one action, given by its place in the layout. */
export type OwnSettings = readonly [action: number, changes: Options];

/** A server has refused the changes `asked` to an action, and reads with `kept`. Both are JSON. */
export type RefusedSettings = readonly [action: number, asked: string, kept: string];

/** In characters of JSON on one tick. What does not fit waits for the next, so that a tick always fits a packet. */
export const MOST_SETTINGS_TEXT = 400;

/** The changes that the reader obeys, or the others. Dead zones and toggles are applied before the snapshot is made. */
function changesFor(reader: boolean, { changes, definition }: Placed): Options {
  const entries = Object.entries(changes).filter(([key]) => key in (definition.type.settings ?? {}) === reader);
  return Object.fromEntries(entries);
}

/** Notices what `configure` does to an input, and keeps the input's settings the same as the other end's. */
export class SettingsWatch {
  /** For a peer, which knows the rule that the others will apply, and so need not wait for their refusal. */
  gate: { admit(own: OwnSettings, current: Options): Options } | undefined;

  readonly #input: Readable;
  /** The JSON that the other end has for each action. */
  #sent: string[];
  #fingerprint: string | undefined;

  constructor(input: Readable) {
    this.#input = input;
    this.#sent = readerOf(input).layout.slots.map(() => '{}');
  }

  /** The other end has forgotten all that it was told. */
  resend(): void {
    this.#sent = this.#sent.map((text) => (text === '{}' ? text : ''));
    this.#fingerprint = undefined;
  }

  /** The other end has the settings of `reader`. */
  rebase(reader: Readable): void {
    this.#sent = allOwnSettings(reader).map(([, changes]) => JSON.stringify(changes));
    this.#fingerprint = undefined;
  }

  /** Gives what has changed since the last call, if anything has. */
  take(): OwnSettings[] | undefined {
    if (this.#fingerprint === this.#input.fingerprint) return undefined;
    const news: OwnSettings[] = [];
    let room = MOST_SETTINGS_TEXT;
    for (const [action, slot] of readerOf(this.#input).layout.slots.entries()) {
      const asked = changesFor(true, slot);
      const changes = this.gate?.admit([action, asked], JSON.parse(this.#sent[action])) ?? asked;
      const text = JSON.stringify(changes);
      if (this.gate && text !== JSON.stringify(asked)) this.#replace(action, changes);
      if (text === this.#sent[action]) continue;
      room -= text.length + 4;
      if (room < 0) return news;
      this.#sent[action] = text;
      news.push([action, changes]);
    }
    this.#fingerprint = this.#input.fingerprint;
    return news.length ? news : undefined;
  }

  /** Makes the input read as the server does, unless the player has chosen something else since. */
  takeBack([action, asked, kept]: RefusedSettings): void {
    const slot = readerOf(this.#input).layout.slots[action];
    const changes = parseSettings(kept, slot);
    if (!changes || JSON.stringify(changesFor(true, slot)) !== asked) return;
    this.#replace(action, changes);
    this.#fingerprint = undefined;
  }

  /** Only this input changes. The player's own choice stays stored, for a game or a server that allows it. */
  #replace(action: number, changes: Options): void {
    const slot = readerOf(this.#input).layout.slots[action];
    replaceChanges(this.#input, [[action, { ...changesFor(false, slot), ...changes }]]);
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

export const allOwnSettings = (target: Readable): OwnSettings[] =>
  readerOf(target).layout.slots.map(({ changes }, action) => [action, changes]);
