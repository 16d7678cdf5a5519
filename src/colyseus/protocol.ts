// What travels. Each tick is one input of Colyseus. What is rare goes as a message, which keeps its place among the
// inputs because both use one ordered socket.

import { refuse } from '../core/check/rules.js';
import { readInt, writeInt } from '../core/snapshot/bits.js';
import type { Format } from '../net/format.js';
import { MOST_SETTINGS_TEXT, type OwnSettings, parseSettings } from '../net/settings.js';
import type { RoomInput, SchemaTools } from './colyseus.js';

// Colyseus's client does not warn of a message whose type begins with two underscores and has no handler yet.
export const HELLO = '__tickwise_hello';
export const NOTE = '__tickwise_note';
export const REPORT = '__tickwise_report';

/** A client's first message on each socket. Its inputs go on from this tick of this stream, which had this snapshot. */
export type Hello = readonly [stream: number, tick: number, snapshot: readonly number[]];
/** Goes with the next input: each action's settings as JSON, and the presses that a full backlog could not keep. */
export type InputNote = readonly [
  settings: readonly (readonly [action: number, json: string])[],
  dropped: number | null,
];
/** From the server. `correction` is in thousandths of the tick rate. */
export type QueueReport = readonly [correction: number, depth: number, dryTicks: number];

/** The most inputs that a client sends ahead of the server's acknowledgement. */
export const MOST_IN_FLIGHT = 512;
/** The most that `ticks` and `unsent` hold. */
export const MOST_TICKS = 0xffff;
/** A schema has at most 63 fields. */
const LONGEST_SNAPSHOT = 61 * 4;

export const send = (
  to: { send(type: never, message: never): void },
  type: string,
  message: Hello | InputNote | QueueReport,
) => to.send(type as never, message as never);

/**
 * The fields of an input. `ticks` is how many ticks have passed since the last input, all but the last of them with no
 * change, and `unsent` is how many more the client has made. The snapshot follows, four bytes to a field. Those fields
 * are named after the fingerprint, so a client sees from the schema whether the room has the same actions.
 */
export class Fields {
  /** Colyseus never frees a schema class, so a class for each room would be a leak. Rooms with the same actions share one. */
  static readonly #classes: { schema: unknown; name: string; made: new () => object }[] = [];

  readonly words: readonly string[];

  constructor({ length, fingerprint }: Format) {
    if (length > LONGEST_SNAPSHOT) refuse('snapshot length', length, `at most ${LONGEST_SNAPSHOT}, to fit a schema`);
    const prefix = `s${(fingerprint >>> 0).toString(16)}_`;
    this.words = Array.from({ length: Math.ceil(length / 4) }, (_, index) => prefix + index);
  }

  schemaFor({ schema, t }: SchemaTools): new () => object {
    const [name] = this.words;
    const known = Fields.#classes.find((other) => other.schema === schema && other.name === name);
    if (known) return known.made;
    const words = Object.fromEntries(this.words.map((name) => [name, t.uint32()]));
    // Colyseus's buffer keeps a clone of each input, which is slow to make. Ours are only counted there, and never read.
    function clone(this: object): object {
      return this;
    }
    const made = schema({ ticks: t.uint16(), unsent: t.uint16(), ...words, clone } as never, 'TickwiseInput');
    Fields.#classes.push({ schema, name, made });
    return made;
  }

  write(snapshot: Uint8Array, command: RoomInput): void {
    for (let i = 0; i < this.words.length; i++) command[this.words[i]] = readInt(snapshot, i * 4, 4) >>> 0;
  }

  read(command: RoomInput, snapshot: Uint8Array): void {
    for (let i = 0; i < this.words.length; i++) {
      writeInt(snapshot, i * 4, Math.min(4, snapshot.length - i * 4), command[this.words[i]]);
    }
  }
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

export function isHello(message: unknown, format: Format): message is Hello {
  if (!Array.isArray(message)) return false;
  const [stream, tick, snapshot] = message;
  const fits = Array.isArray(snapshot) && snapshot.length === format.length && snapshot.every(isCount);
  return fits && isCount(stream) && isCount(tick);
}

export const writeNote = (settings: readonly OwnSettings[] = [], dropped?: number): InputNote => [
  settings.map(({ action, changes }) => [action, JSON.stringify(changes)]),
  dropped ?? null,
];

/** Gives what is valid in a note from a stranger. */
export function readNote(message: unknown, format: Format): { settings: OwnSettings[]; dropped?: number } {
  const [entries, dropped] = Array.isArray(message) ? message : [];
  const settings = (Array.isArray(entries) ? entries : []).slice(0, format.slots.length).flatMap((entry) => {
    const [action, json] = Array.isArray(entry) ? entry : [];
    const readable = isCount(action) && typeof json === 'string' && json.length <= MOST_SETTINGS_TEXT;
    const changes = readable && parseSettings(json, format.slots[action]);
    return changes ? { action, changes } : [];
  });
  return { settings, dropped: isCount(dropped) ? dropped : undefined };
}
