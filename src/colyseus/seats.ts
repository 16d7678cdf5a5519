import { anything, ofType, range, refuse, shape } from '../core/check/rules.js';
import type { Actions, Definitions, NameOf } from '../core/definition.js';
import type { Reader } from '../core/reader/reader.js';
import { ErrorKeeper } from '../net/error-keeper.js';
import { Format } from '../net/format.js';
import { RECEIVER_RULES, type ReceiverOptions } from '../net/receiver-options.js';
import { readInput } from '../net/wire/input.js';
import { INPUT, openPacket } from '../net/wire/packet.js';
import type { DefinesInput, InputBuffer, RoomInput, SchemaTools, ServerClient, ServerRoom } from './colyseus.js';
import { Fields, MOST_IN_FLIGHT, NOTE } from './protocol.js';
import { ClientSeat, type RoomSeat } from './seat.js';
import { ClientSocket } from './socket.js';

/** `schema` and `t` are those of `@colyseus/schema`. The rest holds for each seat as it does for a receiver. */
export interface SeatsOptions<Of extends Definitions = Definitions> extends ReceiverOptions<Of>, SchemaTools {
  /** How many can play at once. Any other client of the room is a spectator. */
  readonly count: number;
}

/** The players of a Colyseus room. */
export interface Seats<Of extends Definitions = Definitions> {
  /** Every seat, taken or not. */
  readonly all: readonly RoomSeat<Of>[];
  /** Every seat's reader, for `record`. */
  readonly readers: readonly Reader<Of>[];
  /**
   * Gives the client the first free seat, or the one that it has. Gives nothing if all are taken. With an `index` it gets
   * that seat, in place of any other client, as for a player who is back with a new session.
   */
  join(client: { readonly sessionId: string }, index?: number): RoomSeat<Of> | undefined;
  /** Frees the client's seat, if it has one. The presses that have arrived are still played. */
  leave(client: { readonly sessionId: string }): void;
  get(sessionId: string): RoomSeat<Of> | undefined;
  /** Moves every seat on one tick, and gives their actions. The list and its objects stay the same. */
  next(): readonly Actions<Of>[];
}

/** Timers are coarse, so a timestep of 16 ms passes for 60 Hz. */
const RATE_TOLERANCE = 0.05;

class RoomSeats<Of extends Definitions> implements Seats<Of> {
  readonly all: readonly ClientSeat<Of>[];
  readonly readers: readonly Reader<Of>[];

  readonly #room: ServerRoom & DefinesInput;
  readonly #format: Format;
  readonly #fields: Fields;
  readonly #inputClass: new () => object;
  readonly #errors = new ErrorKeeper();
  readonly #actions: readonly Actions<Of>[];
  readonly #buffers: { get(sessionId: string): InputBuffer };
  readonly #seated = new Map<string, ClientSeat<Of>>();
  /** By the object that Colyseus decodes a socket's inputs into. */
  readonly #sockets = new WeakMap<RoomInput, ClientSocket>();

  constructor(room: ServerRoom & DefinesInput, actions: Of, options: SeatsOptions<Of>) {
    const format = new Format(actions, options.tickRate);
    this.#room = room;
    this.#format = format;
    this.#fields = new Fields(format);
    this.#inputClass = this.#fields.schemaFor(options);
    this.all = Array.from({ length: options.count }, () => new ClientSeat(format, actions, options));
    for (const [index, seat] of this.all.entries()) seat.index = index;
    this.readers = this.all.map((seat) => seat.reader);
    this.#actions = this.all.map((seat) => seat.actions);
    this.#buffers = this.#defineInput(this.#otherRate() ?? format.tickRate);
    room.onMessage(NOTE, (client, message) => this.#receiveNote(client, message));
  }

  readonly get = (sessionId: string): ClientSeat<Of> | undefined => this.#seated.get(sessionId);

  readonly join = (client: { readonly sessionId: string }, index?: number): RoomSeat<Of> | undefined => {
    const sessionId = sessionOf(client);
    if (index !== undefined) range(0, this.all.length - 1, true)(index, 'seat index');
    const own = this.get(sessionId);
    const seat = index === undefined ? (own ?? this.all.find((other) => !other.sessionId)) : this.all[index];
    if (!seat || seat === own) return seat;
    for (const holder of [seat.sessionId, sessionId]) if (holder) this.leave({ sessionId: holder });
    seat.sessionId = sessionId;
    seat.connect(this.#sockets.get(this.#buffers.get(sessionId).latest as RoomInput));
    this.#seated.set(sessionId, seat);
    // The timestep is usually set after the seats are made. A client that joins is told its rate, and refuses another.
    const otherRate = this.#otherRate();
    if (otherRate) this.#defineInput(otherRate);
    return seat;
  };

  readonly leave = (client: { readonly sessionId: string }): void => {
    this.get(sessionOf(client))?.vacate();
    this.#seated.delete(client.sessionId);
  };

  readonly next = (): readonly Actions<Of>[] => {
    // All seats must be on the same tick, whatever one of them throws.
    for (const seat of this.all) this.#errors.run(() => seat.next());
    this.#errors.rethrow();
    return this.#actions;
  };

  /**
   * The rate of the room's timestep, if it is not the seats'. Colyseus passes it on only from a `setFixedTimestep` that
   * comes after `defineInput`, and otherwise keeps it nowhere but in Node's timer.
   */
  #otherRate(): number | undefined {
    const rate =
      1000 / Number((this.#room as { _simulationInterval?: { _repeat?: number } })._simulationInterval?._repeat);
    return rate < Infinity && Math.abs(rate / this.#format.tickRate - 1) > RATE_TOLERANCE ? rate : undefined;
  }

  #defineInput(tickRate: number): { get(sessionId: string): InputBuffer } {
    // Colyseus warns of a `tickRate` such as 59.94, which it takes for a step's length given by mistake.
    const rate = Number.isInteger(tickRate) && tickRate <= 240 ? { tickRate } : { stepMs: 1000 / tickRate };
    // Colyseus empties its buffer when a socket closes. `sanitize` sees each input as it arrives, before that can happen.
    const sanitize = (input: RoomInput): void => this.#sockets.get(input)?.takeInput(input, this.#fields);
    return this.#room.defineInput(this.#inputClass, { ...rate, bufferMaxSize: MOST_IN_FLIGHT, sanitize });
  }

  #receiveNote(client: ServerClient, message: unknown): void {
    const buffer = this.#buffers.get(client.sessionId);
    const packet = openPacket(message, INPUT, this.#format.fingerprint);
    if (!buffer.latest || typeof packet === 'string') return;
    const known = packet.hello ? undefined : this.#sockets.get(buffer.latest);
    if (!packet.hello && packet.stream !== known?.stream) return;
    const note = readInput(packet, this.#format, known);
    if (typeof note === 'string') return;
    const socket =
      known ?? new ClientSocket(client, buffer, this.#room.maxMessagesPerSecond, packet.stream, note.start);
    this.#sockets.set(buffer.latest, socket);
    this.get(client.sessionId)?.connect(socket);
    socket.takeNote(note);
  }
}

function sessionOf(client: { readonly sessionId: string }): string {
  return typeof client?.sessionId === 'string' ? client.sessionId : refuse('client', client, 'a client of the room');
}

/** Defines a room's input, and gives typed actions for each player. Call it once, before any client joins. */
export function createSeats<Of extends Definitions<NameOf<Of>>>(
  room: ServerRoom,
  actions: Of,
  options: SeatsOptions<NoInfer<Of>>,
): Seats<Of> {
  const host = room as ServerRoom & DefinesInput;
  if (typeof host?.defineInput !== 'function') refuse('room', room, 'a Room of @colyseus/core 0.18');
  const tools = { schema: ofType('function'), t: anything };
  shape({ ...tools, ...RECEIVER_RULES, count: range(1, 1000, true) }, 'schema', 't', 'count')(options, 'seats options');
  if (typeof options.t?.uint32 !== 'function') refuse('seats options.t', options.t, 'the t of @colyseus/schema 5');
  return new RoomSeats(host, actions, options);
}
