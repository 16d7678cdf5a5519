import type { OwnSettings } from '../net/settings.js';
import type { InputBuffer, RoomInput, ServerClient } from './colyseus.js';
import { type Fields, type Hello, MOST_IN_FLIGHT } from './protocol.js';

/** What the server knows of one socket: where its client's stream stands, and which inputs await acknowledgement. */
export class ClientSocket {
  readonly client: ServerClient;
  readonly stream: number;
  /** The stream's newest tick on this socket, and its snapshot, which is reused. */
  tick: number;
  readonly snapshot: Uint8Array;
  /** All that the player has changed, by action, for a seat that is taken later. */
  readonly settings = new Map<number, OwnSettings>();
  /** What goes with the next input. */
  note: { readonly settings: readonly OwnSettings[]; readonly dropped?: number } | undefined;

  readonly #buffer: InputBuffer;
  /** The tick of each input in Colyseus's buffer. */
  readonly #waiting: number[] = [];

  constructor(client: ServerClient, buffer: InputBuffer, [stream, tick, snapshot]: Hello) {
    this.client = client;
    this.#buffer = buffer;
    this.stream = stream;
    this.tick = tick;
    this.snapshot = Uint8Array.from(snapshot);
  }

  /** Moves on by an input that Colyseus is about to put in its buffer. */
  advance(command: RoomInput, fields: Fields): void {
    this.tick += command.ticks | 0;
    fields.read(command, this.snapshot);
    if (this.#waiting.push(this.tick) > MOST_IN_FLIGHT) this.#waiting.shift();
    if (this.note) for (const own of this.note.settings) this.settings.set(own.action, own);
  }

  /**
   * Takes from Colyseus's buffer the inputs up to `tick`. Prediction then replays just those that the server has not
   * played, and lag compensation has the time of the input that it has.
   */
  acknowledge(tick: number): void {
    const waiting = this.#waiting;
    while (waiting.length && waiting[0] <= tick) waiting.shift();
    for (let played = this.#buffer.size - waiting.length; played > 0; played--) this.#buffer.next();
  }
}
