import { readerOf } from '../core/reader/reader.js';
import type { Options } from '../core/snapshot/slot.js';
import { describe } from '../replay/file/actions.js';
import { contentsOf, type Recording } from '../replay/file/recording.js';
import type { Settings } from '../replay/file/settings.js';
import { Deck } from '../replay/play/deck.js';
import { hex } from './output.js';

/** One line of a dump. Ticks count from 1, and tick 0 is the start. */
export type Event = { readonly tick: number } & (
  | { readonly player: number; readonly action: string; readonly [field: string]: unknown }
  | { readonly player: number; readonly settings: Readonly<Record<string, Options>> }
  | { readonly checksum: string }
);

/** What a recording says of itself. `data` is as the file has it, since JSON can hold that. */
export function summarise(recording: Recording): Record<string, unknown> {
  const { version, length, tickRate, players, complete, checksumEvery, definitions, state } = recording;
  const { data } = contentsOf(recording).header;
  const actions = describe(definitions);
  return { version, length, tickRate, players, complete, checksumEvery, hasState: state !== undefined, data, actions };
}

const BUTTON = ['pressed', 'released', 'cancelled', 'steps', 'subTick'];

/** For each kind, the fields that are news when they change, and those that are news whenever they are set. */
const FIELDS: Readonly<Record<string, { levels: readonly string[]; pulses: readonly string[] }>> = {
  button: { levels: ['down'], pulses: BUTTON },
  gesture: { levels: ['down'], pulses: [...BUTTON, 'tapped', 'doubleTapped', 'holdCompleted'] },
  axis: { levels: ['value'], pulses: ['steps'] },
  stick: { levels: ['x', 'y'], pulses: [] },
  pointer: { levels: ['x', 'y'], pulses: [] },
  motion: { levels: [], pulses: ['x', 'y'] },
  bytes: { levels: ['data'], pulses: [] },
  combos: { levels: [], pulses: ['match', 'matchFacingLeft'] },
};

type Action = Readonly<Record<string, unknown>> & { match(facing: number): unknown; data: Uint8Array };

function read(action: Action, field: string): unknown {
  if (field === 'data') return Buffer.from(action.data).toString('hex');
  return field.startsWith('match') ? action.match(field === 'match' ? 1 : -1) : action[field];
}

/** Gives a function that says what is new about the action on this tick, if anything is. */
function watch(action: Action, kind: string): () => object | undefined {
  const { levels, pulses } = FIELDS[kind];
  const atRest = (field: string): unknown =>
    field === 'data' ? '00'.repeat(action.data.length) : field === 'down' ? false : 0;
  const last = levels.map(atRest);
  const isSet = (field: string): unknown => read(action, field);
  const hasMoved = (field: string, i: number): boolean => read(action, field) !== last[i];
  return () => {
    if (!levels.some(hasMoved) && !pulses.some(isSet)) return undefined;
    for (const [i, field] of levels.entries()) last[i] = read(action, field);
    return Object.fromEntries([...levels, ...pulses.filter(isSet)].map((field) => [field, read(action, field)]));
  };
}

/** Each action's settings by its name. Those with none are left out. */
export function namedSettings(deck: Deck, player: number): Record<string, Options> {
  const { slots } = readerOf(deck.readers[player]).layout;
  const named = deck.settings[player].map((own, i) => [slots[i].name, own] as const);
  return Object.fromEntries(named.filter(([, own]) => Object.keys(own).length));
}

/** All that a game saw, in order. It is the same for two files that play alike, however their bits flip. */
export function* eventsOf(recording: Recording, onProgress: (part: number) => void): Generator<Event> {
  const deck = new Deck(recording, recording.definitions);
  const watches = deck.readers.flatMap((reader, player) =>
    readerOf(reader).layout.slots.map(({ name, definition }) => ({
      player,
      action: name,
      news: watch(reader.actions[name] as Action, definition.kind),
    })),
  );
  let settings: readonly Settings[] = [];

  do {
    const tick = deck.position;
    if (tick % 256 === 0) onProgress(tick / (deck.length || 1));
    if (deck.settings !== settings) {
      for (const [player, own] of deck.settings.entries()) {
        if (JSON.stringify(own) === JSON.stringify(settings[player])) continue;
        yield { tick, player, settings: namedSettings(deck, player) };
      }
      settings = deck.settings;
    }
    for (let i = 0; tick && i < watches.length; i++) {
      const { player, action, news } = watches[i];
      const fields = news();
      if (fields) yield { tick, player, action, ...fields };
    }
    const checksum = deck.checksum();
    if (checksum !== undefined) yield { tick, checksum: hex(checksum) };
  } while (deck.tick());
}
