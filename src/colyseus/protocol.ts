// What travels. Each tick is one input of Colyseus. What is rare goes as a message, which keeps its place among the
// inputs because both use one ordered socket.

import { TickwiseError } from '../core/check/error.js';
import { refuse } from '../core/check/rules.js';
import { readInt, writeInt } from '../core/snapshot/bits.js';
import type { Format } from '../net/format.js';
import type { QueueState } from '../net/uplink.js';
import type { RoomInput, SchemaTools } from './colyseus.js';

// Colyseus's client does not warn of a message whose type begins with two underscores and has no handler yet.

/**
 * An input packet of tickwise/net, for what an input cannot hold: the hello on each socket, settings, the time that the
 * page slept, and more ticks than there is room for inputs. The server answers each with a report.
 */
export const NOTE = '__tickwise_note';
export const REPORT = '__tickwise_report';

/** From the server. `limit` is the room's `maxMessagesPerSecond`, or 0. */
export type QueueReport = readonly [stream: number, played: number, limit: number, ...QueueState];

/** Begins the names of an input's fields, and changes with any of these messages. */
const VERSION = 'v2_';
/** The most inputs, and the most changes, that a client sends ahead of the server's acknowledgement. */
export const MOST_IN_FLIGHT = 512;
/** The most that `ticks` and `unsent` hold. */
export const MOST_TICKS = 0xffff;
/** A schema has at most 63 fields. */
const LONGEST_SNAPSHOT = 61 * 4;

export const send = (
  to: { send(type: never, message: never): void },
  type: string,
  message: Uint8Array | QueueReport,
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
    const prefix = `${VERSION}${(fingerprint >>> 0).toString(16)}_`;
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

  /** Refuses a room whose input is not this one. */
  check(input: RoomInput): void {
    if (this.words[0] in input) return;
    let sameVersion = false;
    for (const name in input) sameVersion ||= name.startsWith(VERSION);
    const problem = sameVersion
      ? 'have other actions or another tickRate than this input. Give createSeats the tickRate of the timestep'
      : 'are from another version of Tickwise, or the room does not call createSeats';
    throw new TickwiseError('invalid', `The room's seats ${problem}.`);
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
