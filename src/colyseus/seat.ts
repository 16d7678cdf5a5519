import type { Actions, Definitions } from '../core/definition.js';
import { type Reader, readerOf } from '../core/reader/reader.js';
import { PRESENT } from '../core/snapshot/bits.js';
import { sameSnapshot } from '../core/snapshot/same.js';
import type { ChangedTick } from '../net/changed-tick.js';
import type { Format } from '../net/format.js';
import { Seat } from '../net/queue/seat.js';
import type { ReceiverOptions } from '../net/receiver-options.js';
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
  socket: ClientSocket | undefined;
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
  #sinceReport = 0;
  #reported = 0;

  constructor(index: number, actions: Of, format: Format, options: ReceiverOptions<Of>) {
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

  connect(socket: ClientSocket | undefined): void {
    this.socket = socket;
    if (socket) socket.seat = this.index;
  }

  /** Plays what still waits and then gives zeros, without the second's grace that a silent player has. */
  vacate(): void {
    if (this.#stream !== undefined) this.#queue.restart(new Uint8Array(this.#format.length));
    this.socket?.acknowledge(Infinity);
    this.sessionId = this.socket = this.#stream = undefined;
  }

  /** Begins the socket's stream if it is new. Call it before the socket moves on. Gives false if there is no room. */
  follow({ stream, tick, snapshot }: ClientSocket): boolean {
    if (stream === this.#stream) return true;
    const before = snapshot.slice();
    if (!this.#queue.restart(before)) return false;
    this.#stream = stream;
    this.#shift = this.#queue.newest - tick;
    this.#newest = before;
    this.#needsSettings = true;
    return true;
  }

  /** The socket has moved on by an input, or by a note with `changes`. `time` is the player's clock. */
  take(socket: ClientSocket, time: number, changes?: readonly ChangedTick[]): void {
    const { tick, snapshot, skew } = socket;
    const queue = this.#queue;
    queue.setClock(time + this.#shift);
    if (changes) for (const change of changes) this.#push(socket, change);
    if (this.#needsSettings || !sameSnapshot(snapshot, this.#newest)) {
      this.#push(socket, { tick, snapshot: snapshot.slice(), skew, edge: false });
    }
    if (tick + this.#shift > queue.newest && queue.room > 0) queue.newest = tick + this.#shift;
  }

  next(): void {
    try {
      this.#queue.next();
    } finally {
      if (this.socket && this.socket.stream === this.#stream) this.#answer(this.socket);
    }
  }

  report(): void {
    const { regulator, depth, dryTicks, refusals } = this.#queue;
    this.#sinceReport = 0;
    this.#reported = Math.round(regulator.correction * 1000);
    this.socket?.report({ correction: this.#reported, depth, dryTicks, refusals: [...refusals.values()] });
  }

  #push(socket: ClientSocket, change: ChangedTick): void {
    const queue = this.#queue;
    change.tick += this.#shift;
    // After a reconnect the client sends all that was not acknowledged, some of which has arrived already.
    if (change.tick <= queue.newest || queue.room <= 0) return;
    if (this.#needsSettings && socket.settings.size) change.settings = [...socket.settings.values()];
    this.#needsSettings = false;
    this.#newest = change.snapshot;
    queue.push(change);
  }

  #answer(socket: ClientSocket): void {
    const { newest, depth, regulator, refusals } = this.#queue;
    socket.acknowledge(newest - depth - this.#shift);
    const seconds = ++this.#sinceReport / this.reader.tickRate;
    if (seconds < 1 / MOST_REPORTS_PER_SECOND || !this.present) return;
    const isNews = refusals.size || Math.abs(regulator.correction * 1000 - this.#reported) >= NOTABLE_CORRECTION;
    if (seconds >= 1 || isNews) this.report();
  }
}
