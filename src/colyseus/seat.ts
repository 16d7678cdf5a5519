import type { Actions, Definitions } from '../core/definition.js';
import type { Reader } from '../core/reader/reader.js';
import { Seat } from '../net/queue/seat.js';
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

/** The queue of tickwise/net, which a client's sockets feed one after another. */
export class ClientSeat<Of extends Definitions> extends Seat<Of> implements RoomSeat<Of> {
  index = 0;
  sessionId: string | undefined;
  readonly actions = this.reader.actions;
  #socket: ClientSocket | undefined;

  connect(socket: ClientSocket | undefined): void {
    if (this.#socket) this.#socket.seat = undefined;
    if (socket) socket.seat = this as Seat;
    this.#socket = socket;
  }

  /** Plays what still waits and then gives zeros, without the second's grace that a silent player has. */
  vacate(): void {
    if (this.latest.id) this.begin(0, { newest: 0, snapshot: new Uint8Array(this.format.length) });
    this.connect(undefined);
    this.sessionId = undefined;
  }

  next(): void {
    try {
      this.advance();
    } finally {
      this.#socket?.answer(this as Seat);
    }
  }
}
