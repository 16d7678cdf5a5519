import { TickwiseError } from '../core/check/error.js';
import { anything, ofType, range, refuse, shape } from '../core/check/rules.js';
import type { Actions, Definitions, NameOf } from '../core/definition.js';
import type { Reader } from '../core/reader/reader.js';
import { Format } from '../net/format.js';
import { RECEIVER_RULES, type ReceiverOptions } from '../net/receiver-options.js';
import type { DefinesInput, InputBuffer, RoomInput, SchemaTools, ServerClient, ServerRoom } from './colyseus.js';
import { Fields, HELLO, isHello, MOST_IN_FLIGHT, NOTE, readNote } from './protocol.js';
import { ClientSeat, type RoomSeat } from './seat.js';
import { ClientSocket } from './socket.js';

/** `schema` and `t` are those of `@colyseus/schema`. The rest holds for each seat as it does for a receiver. */
export interface SeatsOptions extends ReceiverOptions, SchemaTools {
  /** How many can play at once. Any other client of the room is a spectator. */
  readonly count: number;
}

/** The players of a Colyseus room. */
export interface Seats<Of extends Definitions = Definitions> {
  /** Every seat, taken or not. */
  readonly all: readonly RoomSeat<Of>[];
  /** Every seat's reader, for `record`. */
  readonly readers: readonly Reader<Of>[];
  /** Gives the client the first free seat, or the one that it has. Gives nothing if all are taken. */
  join(client: { readonly sessionId: string }): RoomSeat<Of> | undefined;
  /** Frees the client's seat, if it has one. The presses that have arrived are still played. */
  leave(client: { readonly sessionId: string }): void;
  get(sessionId: string): RoomSeat<Of> | undefined;
  /** Moves every seat on one tick, and gives their actions. The list and its objects stay the same. */
  next(): readonly Actions<Of>[];
}

class RoomSeats<Of extends Definitions> implements Seats<Of> {
  readonly all: readonly ClientSeat<Of>[];
  readonly readers: readonly Reader<Of>[];

  readonly #room: ServerRoom;
  readonly #format: Format;
  readonly #fields: Fields;
  readonly #actions: readonly Actions<Of>[];
  readonly #buffers: { get(sessionId: string): InputBuffer };
  readonly #seated = new Map<string, ClientSeat<Of>>();
  /** By the object that Colyseus decodes a socket's inputs into. */
  readonly #connections = new WeakMap<RoomInput, ClientSocket>();

  constructor(room: ServerRoom & DefinesInput, actions: Of, options: SeatsOptions) {
    const format = new Format(actions, options.tickRate);
    this.#room = room;
    this.#format = format;
    this.#fields = new Fields(format);
    this.all = Array.from({ length: options.count }, (_, index) => new ClientSeat(index, actions, format, options));
    this.readers = this.all.map((seat) => seat.reader);
    this.#actions = this.all.map((seat) => seat.actions);

    // Colyseus empties its buffer when a socket closes. `sanitize` sees each input as it arrives, before that can happen.
    this.#buffers = room.defineInput(this.#fields.schemaFor(options), {
      tickRate: this.readers[0].tickRate,
      bufferMaxSize: MOST_IN_FLIGHT,
      sanitize: (command) => this.#receive(command),
    });
    room.onMessage(HELLO, (client, message) => this.#greet(client, message));
    room.onMessage(NOTE, (client, message) => {
      const connection = this.#connectionOf(client.sessionId);
      if (connection) connection.note = readNote(message, format);
    });
  }

  readonly get = (sessionId: string): ClientSeat<Of> | undefined => this.#seated.get(sessionId);

  readonly join = (client: { readonly sessionId: string }): RoomSeat<Of> | undefined => {
    const sessionId = sessionOf(client);
    const seat = this.get(sessionId) ?? this.all.find((other) => other.sessionId === undefined);
    if (!seat) return undefined;
    seat.sessionId = sessionId;
    seat.connection = this.#connectionOf(sessionId);
    this.#seated.set(sessionId, seat);
    return seat;
  };

  readonly leave = (client: { readonly sessionId: string }): void => {
    this.get(sessionOf(client))?.vacate();
    this.#seated.delete(client.sessionId);
  };

  readonly next = (): readonly Actions<Of>[] => {
    if (!this.#room.state) {
      throw new TickwiseError('invalid', 'The room has no state. Colyseus acknowledges input only in its patches.');
    }
    // All seats must be on the same tick, whatever one of them throws.
    let errors: unknown[] | undefined;
    for (let i = 0; i < this.all.length; i++) {
      try {
        this.all[i].next();
      } catch (error) {
        errors ??= [error];
      }
    }
    if (errors) throw errors[0];
    return this.#actions;
  };

  #connectionOf(sessionId: string): ClientSocket | undefined {
    return this.#connections.get(this.#buffers.get(sessionId).latest as RoomInput);
  }

  #greet(client: ServerClient, message: unknown): void {
    const buffer = this.#buffers.get(client.sessionId);
    if (!buffer.latest || !isHello(message, this.#format)) return;
    const connection = new ClientSocket(client, buffer, message);
    this.#connections.set(buffer.latest, connection);
    const seat = this.get(client.sessionId);
    if (seat) seat.connection = connection;
  }

  #receive(command: RoomInput): void {
    const connection = this.#connections.get(command);
    if (!connection) return;
    const seat = this.get(connection.client.sessionId);
    if (seat?.connection === connection) seat.receive(connection, command, this.#fields);
    else {
      // A spectator's presses go nowhere, and must not wait for a seat.
      connection.acknowledge(Infinity);
      connection.advance(command, this.#fields);
    }
    connection.note = undefined;
  }
}

function sessionOf(client: { readonly sessionId: string }): string {
  return typeof client?.sessionId === 'string' ? client.sessionId : refuse('client', client, 'a client of the room');
}

/** Defines a room's input, and gives typed actions for each player. Call it once, before any client joins. */
export function createSeats<Of extends Definitions<NameOf<Of>>>(
  room: ServerRoom,
  actions: Of,
  options: SeatsOptions,
): Seats<Of> {
  const host = room as ServerRoom & DefinesInput;
  if (typeof host?.defineInput !== 'function') refuse('room', room, 'a Room of @colyseus/core 0.18');
  const tools = { schema: ofType('function'), t: anything };
  shape({ ...tools, ...RECEIVER_RULES, count: range(1, 1000, true) }, 'schema', 't', 'count')(options, 'seats options');
  if (typeof options.t?.uint32 !== 'function') refuse('seats options.t', options.t, 'the t of @colyseus/schema 5');
  return new RoomSeats(host, actions, options);
}
