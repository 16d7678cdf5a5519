import { sameSnapshot } from '../core/snapshot/same.js';
import type { Options } from '../core/snapshot/slot.js';
import type { Seat } from '../net/queue/seat.js';
import type { ChangedTick, LogHead } from '../net/tick-log.js';
import type { QueueState } from '../net/uplink.js';
import type { InputBuffer, RoomInput, ServerClient } from './colyseus.js';
import { type Fields, MOST_IN_FLIGHT, REPORT, send } from './protocol.js';

// Each report costs a write to the socket, so there is one a second, and more only while the sender's speed must change.
const MOST_REPORTS_PER_SECOND = 4;
/** In thousandths of the tick rate. */
const NOTABLE_CORRECTION = 5;

/** The server's end of one socket. It follows the client's stream, and feeds it to a seat while the client has one. */
export class ClientSocket implements LogHead {
  readonly stream: number;
  newest: number;
  /** It is reused. */
  readonly snapshot: Uint8Array;
  seat: Seat | undefined;

  readonly #client: ServerClient;
  readonly #buffer: InputBuffer;
  /** How many messages a second the room allows, or 0 for any number. */
  readonly #limit: number;
  /** The tick of each input in Colyseus's buffer. */
  readonly #waiting: number[] = [];
  /** All that the player has changed, by action, for a seat that is taken later and then needs them. */
  readonly #settings = new Map<number, Options>();
  #needsSettings = false;
  /** The skew of the client's clock, as its last note gave it. */
  #skew = 0;
  #played: number;
  #sinceReport = 0;
  #reported = 0;

  constructor(client: ServerClient, buffer: InputBuffer, limit: number, stream: number, start: LogHead) {
    this.#client = client;
    this.#buffer = buffer;
    this.#limit = Number.isFinite(limit) ? limit : 0;
    this.stream = stream;
    this.newest = this.#played = start.newest;
    this.snapshot = start.snapshot.slice();
  }

  /** Moves on by an input that Colyseus is about to put in its buffer. */
  takeInput(input: RoomInput, fields: Fields): void {
    const seat = this.#enterSeat();
    // A spectator's presses go nowhere, and must not wait for a seat.
    if (!seat) this.#acknowledge(this.newest);
    this.newest += input.ticks | 0;
    fields.read(input, this.snapshot);
    if (this.#waiting.push(this.newest) > MOST_IN_FLIGHT) this.#waiting.shift();
    if (!seat) return;

    const { newest: tick, snapshot } = this;
    const changes: ChangedTick[] = [];
    // After a reconnect the client sends all that was not acknowledged, some of which has arrived already.
    if (tick > seat.latest.newest && (this.#needsSettings || !sameSnapshot(snapshot, seat.latest.snapshot))) {
      const settings = this.#needsSettings ? [...this.#settings] : undefined;
      changes.push({ tick, snapshot: snapshot.slice(), skew: this.#skew, edge: false, settings });
      this.#needsSettings = false;
    }
    seat.extend(changes, tick, tick + (input.unsent | 0) + this.#skew);
  }

  takeNote(note: { changes: readonly ChangedTick[]; to: number; skew: number; time: number }): void {
    this.#enterSeat()?.extend(note.changes, note.to, note.time);
    for (const { snapshot, settings = [] } of note.changes) {
      this.snapshot.set(snapshot);
      for (const own of settings) this.#settings.set(...own);
    }
    this.newest = Math.max(this.newest, note.to);
    this.#skew = note.skew;
    // A client with no seat has no queue.
    this.#report(this.seat?.describe() ?? [0, 0, 0, []]);
  }

  /** Tells the client of the tick that its `seat` has just had. */
  answer(seat: Seat): void {
    if (seat.latest.id !== this.stream) return;
    this.#acknowledge(seat.latest.taken);
    const seconds = ++this.#sinceReport / seat.format.tickRate;
    if (seconds < 1 / MOST_REPORTS_PER_SECOND || !seat.present) return;
    const isNews = seat.refusals.size || Math.abs(seat.correction - this.#reported) >= NOTABLE_CORRECTION;
    if (seconds >= 1 || isNews) this.#report(seat.describe());
  }

  /** Gives the seat that takes the client's next ticks, and begins the stream there if it is new. */
  #enterSeat(): Seat | undefined {
    const { seat } = this;
    if (!seat || seat.latest.id === this.stream) return seat;
    this.#needsSettings = this.#settings.size > 0;
    return seat.begin(this.stream, this) ? seat : undefined;
  }

  /**
   * Takes from Colyseus's buffer the inputs up to `tick`. Prediction then replays just those that the server has not
   * played, and lag compensation has the time of the input that it has.
   */
  #acknowledge(tick: number): void {
    const waiting = this.#waiting;
    this.#played = Math.min(tick, this.newest);
    while (waiting.length && waiting[0] <= tick) waiting.shift();
    for (let played = this.#buffer.size - waiting.length; played > 0; played--) this.#buffer.next();
  }

  #report(state: QueueState): void {
    this.#sinceReport = 0;
    [this.#reported] = state;
    send(this.#client, REPORT, [this.stream, this.#played, this.#limit, ...state]);
  }
}
