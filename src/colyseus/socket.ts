import type { ChangedTick } from '../net/changed-tick.js';
import type { OwnSettings } from '../net/settings.js';
import type { QueueState } from '../net/uplink.js';
import type { InputBuffer, RoomInput, ServerClient } from './colyseus.js';
import { type Fields, type Hello, MOST_IN_FLIGHT, REPORT, send } from './protocol.js';

/** What the server knows of one socket: where its client's stream stands, and which inputs await acknowledgement. */
export class ClientSocket {
  readonly client: ServerClient;
  readonly stream: number;
  /** The stream's newest tick on this socket, and its snapshot, which is reused. */
  tick: number;
  readonly snapshot: Uint8Array;
  /** The seat that was last given this socket, or -1. It spares a look-up by session for every input. */
  seat = -1;
  /** The skew of the client's clock, as its last note gave it. */
  skew = 0;
  /** All that the player has changed, by action, for a seat that is taken later. */
  readonly settings = new Map<number, OwnSettings>();

  readonly #buffer: InputBuffer;
  /** How many messages a second the room allows, or 0 for any number. */
  readonly #limit: number;
  /** The tick of each input in Colyseus's buffer. */
  readonly #waiting: number[] = [];
  #played: number;

  constructor(client: ServerClient, buffer: InputBuffer, limit: number, [stream, tick, snapshot]: Hello) {
    this.client = client;
    this.#buffer = buffer;
    this.#limit = Number.isFinite(limit) ? limit : 0;
    this.stream = stream;
    this.tick = this.#played = tick;
    this.snapshot = Uint8Array.from(snapshot);
  }

  /** Moves on by an input that Colyseus is about to put in its buffer. */
  takeInput(input: RoomInput, fields: Fields): void {
    this.tick += input.ticks | 0;
    fields.read(input, this.snapshot);
    if (this.#waiting.push(this.tick) > MOST_IN_FLIGHT) this.#waiting.shift();
  }

  takeNote(changes: readonly ChangedTick[], to: number, skew: number): void {
    for (const { snapshot, settings = [] } of changes) {
      this.snapshot.set(snapshot);
      for (const own of settings) this.settings.set(own.action, own);
    }
    this.tick = Math.max(this.tick, to);
    this.skew = skew;
  }

  /**
   * Takes from Colyseus's buffer the inputs up to `tick`. Prediction then replays just those that the server has not
   * played, and lag compensation has the time of the input that it has.
   */
  acknowledge(tick: number): void {
    const waiting = this.#waiting;
    this.#played = Math.min(tick, this.tick);
    while (waiting.length && waiting[0] <= tick) waiting.shift();
    for (let played = this.#buffer.size - waiting.length; played > 0; played--) this.#buffer.next();
  }

  /** A client with no seat has no queue. */
  report({ correction = 0, depth = 0, dryTicks = 0, refusals = [] }: Partial<QueueState> = {}): void {
    send(this.client, REPORT, [this.stream, this.#played, this.#limit, correction, depth, dryTicks, refusals]);
  }
}
