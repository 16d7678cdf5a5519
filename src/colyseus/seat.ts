import type { Actions, Definitions } from '../core/definition.js';
import { type Reader, readerOf } from '../core/reader/reader.js';
import { PRESENT } from '../core/snapshot/bits.js';
import { sameSnapshot } from '../core/snapshot/same.js';
import type { Format } from '../net/format.js';
import { Seat } from '../net/queue/seat.js';
import type { ReceiverOptions } from '../net/receiver-options.js';
import type { RoomInput } from './colyseus.js';
import { type Fields, REPORT, send } from './protocol.js';
import type { ClientSocket } from './socket.js';

/** One player's place in a room. */
export interface RoomSeat<Of extends Definitions = Definitions> {
  /** Its place among the seats, from 0. */
  readonly index: number;
  /** The client that has it, also while that one is reconnecting. */
  readonly sessionId: string | undefined;
  readonly actions: Actions<Of>;
  /** Has the player's own settings. */
  readonly reader: Reader<Of>;
  /** Whether the last tick had a player. */
  readonly present: boolean;
  /** How many ticks wait. */
  readonly depth: number;
  /** How many ticks found the queue empty. */
  readonly dryTicks: number;
  /** How many presses were too old, or found the sender's queue full. */
  readonly dropped: number;
}

// Each report costs a write to the socket, so there is one a second, and more only while the sender's speed must change.
const MOST_REPORTS_PER_SECOND = 4;
/** In thousandths of the tick rate. */
const NOTABLE_CORRECTION = 5;

/** Feeds the queue of tickwise/net from a client's sockets, one after another. */
export class ClientSeat<Of extends Definitions> implements RoomSeat<Of> {
  readonly index: number;
  sessionId: string | undefined;
  connection: ClientSocket | undefined;
  readonly actions: Actions<Of>;
  readonly reader: Reader<Of>;

  readonly #format: Format;
  readonly #queue: Seat<Of>;
  /** The stream that the queue has, what turns its ticks into the queue's, and its newest snapshot there. */
  #stream: number | undefined;
  #shift = 0;
  #newest: Uint8Array;
  /** The queue has just begun a stream, and so has forgotten the player's settings. */
  #needsSettings = false;
  #sinceReport = Infinity;
  #reported = 0;

  constructor(index: number, actions: Of, format: Format, options: ReceiverOptions) {
    this.index = index;
    this.#queue = new Seat(format, actions, options);
    this.reader = this.#queue.reader;
    this.actions = this.reader.actions;
    this.#format = format;
    this.#newest = format.idle();
  }

  get present(): boolean {
    return !!(readerOf(this.reader).before[0] & PRESENT);
  }

  get depth(): number {
    return this.#queue.depth;
  }

  get dryTicks(): number {
    return this.#queue.dryTicks;
  }

  get dropped(): number {
    return this.#queue.dropped;
  }

  /** Plays what still waits and then gives zeros, without the second's grace that a silent player has. */
  vacate(): void {
    if (this.#stream !== undefined) this.#queue.restart(new Uint8Array(this.#format.length));
    this.connection?.acknowledge(Infinity);
    this.sessionId = this.connection = this.#stream = undefined;
  }

  receive(connection: ClientSocket, command: RoomInput, fields: Fields): void {
    const queue = this.#queue;
    if (connection.stream !== this.#stream) this.#begin(connection);
    connection.advance(command, fields);
    const tick = connection.tick + this.#shift;
    // After a reconnect the client sends all that was not acknowledged, some of which has arrived already.
    if (connection.stream !== this.#stream || tick <= queue.newest || queue.room <= 0) return;

    const { note } = connection;
    const settings = this.#needsSettings ? [...connection.settings.values()] : note?.settings;
    this.#needsSettings = false;
    if (note || settings?.length || !sameSnapshot(connection.snapshot, this.#newest)) {
      this.#newest = connection.snapshot.slice();
      const changed = settings?.length ? settings : undefined;
      queue.push({ tick, snapshot: this.#newest, settings: changed, dropped: note?.dropped });
    }
    queue.reach(tick, command.unsent | 0);
  }

  next(): void {
    try {
      this.#queue.next();
    } finally {
      if (this.connection && this.connection.stream === this.#stream) this.#answer(this.connection);
    }
  }

  #begin({ stream, tick, snapshot }: ClientSocket): void {
    const before = snapshot.slice();
    if (!this.#queue.restart(before)) return;
    this.#stream = stream;
    this.#shift = this.#queue.newest - tick;
    this.#newest = before;
    this.#needsSettings = true;
  }

  #answer(connection: ClientSocket): void {
    const { newest, depth, regulator, dryTicks } = this.#queue;
    connection.acknowledge(newest - depth - this.#shift);
    const seconds = ++this.#sinceReport / this.reader.tickRate;
    if (seconds < 1 / MOST_REPORTS_PER_SECOND || !this.present) return;
    const correction = Math.round(regulator.correction * 1000);
    if (seconds < 1 && Math.abs(correction - this.#reported) < NOTABLE_CORRECTION) return;
    this.#sinceReport = 0;
    this.#reported = correction;
    send(connection.client, REPORT, [correction, depth, dryTicks]);
  }
}
