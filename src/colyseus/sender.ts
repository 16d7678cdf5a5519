import { TickwiseError } from '../core/check/error.js';
import { oneOf, refuse } from '../core/check/rules.js';
import type { Actions, Definitions } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import type { Tickable } from '../core/loop/loop.js';
import { replaceChanges } from '../core/reader/reader.js';
import type { NetStats } from '../net/stats.js';
import { Uplink } from '../net/uplink.js';
import type { ClientRoom, InputHandle, RoomInput } from './colyseus.js';
import { Fields, MOST_IN_FLIGHT, MOST_TICKS, NOTE, type QueueReport, REPORT, send } from './protocol.js';
import { SentInputs } from './sent-inputs.js';

/** A player's end of a Colyseus room. It takes the input's place in `run` or `createLoop`. */
export interface RoomSender<Of extends Definitions = Definitions> extends Tickable {
  /** The input's, a few percent faster or slower as the server asks. */
  readonly tickRate: number;
  /** Nothing has come from the server for 1.5 s, whether or not the socket is open. */
  readonly quiet: boolean;
  /** `roundTrip` includes the wait in the queue and for a patch. */
  readonly stats: NetStats;
  /** Ticks the input, sends its snapshot, and keeps that until the server has played it. Returns the snapshot. */
  tick(until?: number, all?: boolean): Uint8Array;
  /** The actions for one step of Colyseus's prediction, live or replayed. Give it that step's context, once. */
  actionsFor(step: { readonly tick: number }): Actions<Of>;
  /** Goes on in the room that `client.reconnect()` gave. Colyseus's automatic reconnection needs no call. */
  attach(room: ClientRoom): void;
}

/** In seconds. With no word from the server for this long, it sends a note, and then more at growing intervals. */
const FIRST_REMINDER = 0.25;
const REMINDER_GROWTH = 1.5;
/** After a stall, all that was in flight arrives in one second with this many seconds' worth of new messages. */
const BUSIEST_SECOND = 1.4;

class ColyseusSender<Of extends Definitions> extends Uplink implements RoomSender<Of> {
  readonly #fields = new Fields(this.format);
  readonly #history = new SentInputs(this.input.definitions as Of, this.input.tickRate);
  #room!: ClientRoom;
  #handle!: InputHandle;
  #stopListening: (() => void) | undefined;
  /** How many messages a second the room allows, or 0 for any number. */
  #limit = 0;
  /** The handle's epoch when the server was greeted, and the skew that the last note gave. */
  #epoch: number | undefined;
  #skew = 0;
  /** Colyseus's numbers for the last input that this sender sent, and for the last that the server has played. */
  #sentNumber = 0;
  #playedNumber = 0;
  /** In seconds: how long the server has said nothing, and when to remind it next. */
  #silence = 0;
  #reminder = FIRST_REMINDER;
  /** For how many ticks in a row another sender has sent in between. */
  #displaced = 0;

  constructor(room: ClientRoom, input: Input) {
    super(input);
    this.attach(room);
  }

  readonly attach = (room: ClientRoom): void => {
    if (typeof room?.input !== 'function') refuse('room', room, 'a Room of @colyseus/sdk 0.18');
    const handle = room.input();
    const { tickRate } = this.input;
    oneOf(['reliable'])(handle.mode, "mode of the room's input");
    // The room's rate travels as a 32-bit float. The seats' own is part of the fingerprint, and is compared exactly.
    const roomRate = Number(handle.tickRate?.toPrecision(6));
    if (!(Math.abs(roomRate / tickRate - 1) < 1e-4))
      refuse('tickRate', tickRate, "that of the room's timestep", roomRate);
    this.#fields.check(handle.data as RoomInput);
    this.#stopListening?.();
    this.#stopListening = room.onMessage(REPORT as never, (report) => this.#hear(report as QueueReport));
    this.#room = room;
    this.#handle = handle;
    this.#epoch = undefined;
  };

  readonly tick = (until?: number, all?: boolean): Uint8Array => {
    const { connection, reconnection } = this.#room;
    // A new socket is open before the room listens to it.
    const connected = connection.isOpen && !reconnection.isReconnecting;
    if (connected) this.#claimSocket();
    const snapshot = this.tickInput(until, all);
    const last = this.backlog.changes.at(-1);
    if (last?.settings && last.tick === this.backlog.newest) replaceChanges(this.#history.reader, last.settings);
    if (connected) this.#flush();
    else this.speed = 1;
    return snapshot;
  };

  readonly actionsFor = (step: { readonly tick: number }): Actions<Of> => {
    if (!(step?.tick <= this.#handle.sentCount)) refuse('step', step?.tick, 'one for an input that has been sent');
    this.#history.read(step.tick);
    return this.#history.reader.actions;
  };

  /** Greets the server on a new socket, or after another sender has used this one, as that of another scene. */
  #claimSocket(): void {
    const { epoch, sentCount } = this.#handle;
    this.#displaced = epoch === this.#epoch && sentCount !== this.#sentNumber ? this.#displaced + 1 : 0;
    if (this.#displaced > 2) {
      this.#sentNumber = sentCount;
      throw new TickwiseError('invalid', 'Two senders tick on one room. Stop the loop of the old one.');
    }
    // What was sent on a socket that is still open has arrived. The server takes this for a new stream, and would play
    // it twice.
    if (this.#displaced) this.backlog.take(this.sent);
    else if (epoch === this.#epoch) return;

    // Start over from the last tick that was acknowledged. The server ignores those that it has.
    const { taken, before } = this.backlog;
    this.sent = taken;
    this.#sendNote(taken, true);
    this.#history.begin(sentCount, taken, before);
    this.settings.resend();
    this.#epoch = epoch;
    this.#sentNumber = this.#playedNumber = sentCount;
  }

  #hear([stream, played, limit, ...state]: QueueReport): void {
    if (stream !== this.stream) return;
    this.#limit = limit;
    this.#notePlayed(played);
    this.obey(state);
  }

  /** Colyseus acknowledges inputs in its patches. A room that sends none has only our reports. */
  #notePlayed(tick: number): void {
    while ((this.#history.find(this.#playedNumber + 1)?.tick ?? Infinity) <= tick) this.#playedNumber++;
    this.acknowledge(tick);
    this.#silence = 0;
    this.#reminder = FIRST_REMINDER;
  }

  #flush(): void {
    const { lastProcessed, replayBufferSize } = this.#handle;
    const { tickRate } = this.input;
    const processed = lastProcessed > this.#playedNumber && this.#history.find(lastProcessed);
    if (processed) this.#notePlayed(processed.tick);

    // More would overflow the buffer that prediction replays from, or arrive in a burst that the room does not allow.
    const allowed = this.#limit ? Math.max(tickRate / 8, this.#limit - BUSIEST_SECOND * tickRate) : Infinity;
    const window = Math.ceil(Math.min(MOST_IN_FLIGHT, replayBufferSize - 1, allowed));
    const free = Math.min(window - this.#sentNumber + this.#playedNumber, this.#limit ? 1 : Infinity);
    for (let inputs = free; inputs > 0 && this.#sendNext(inputs); ) inputs--;

    // The server answers a note with a report. In a stall, a note also tells it how old the inputs before it are.
    this.#silence += 1 / tickRate;
    if (this.#silence < this.#reminder) return;
    this.#reminder *= REMINDER_GROWTH;
    this.#sendNote(this.sent);
  }

  /** Sends the first of at most `inputs` inputs. If more changes wait than that, the oldest go before it in a note. */
  #sendNext(inputs: number): boolean {
    const { changes, before, newest, skew } = this.backlog;
    const count = Math.min(changes.length, MOST_IN_FLIGHT);
    const end = count < changes.length ? changes[count - 1].tick : newest;
    if (this.sent >= end) return false;
    let first = count;
    while (first && changes[first - 1].tick > this.sent) first--;
    const index = Math.max(first, count - inputs + (changes[count - 1]?.tick === end ? 0 : 1));
    const change = index < count ? changes[index] : undefined;
    const wanted = change?.tick ?? end;
    const isPlain = !change || (!change.settings && change.dropped === undefined && change.skew === skew);
    if (!isPlain || index > first || skew !== this.#skew || wanted - this.sent > MOST_TICKS) this.#sendNote(wanted);
    // A note may not have held all that was wanted.
    const tick = index > first ? this.sent : wanted;
    const snapshot = this.backlog.changeAt(tick)?.snapshot ?? before;

    const input = this.#handle.data as RoomInput;
    input.ticks = tick - this.sent;
    input.unsent = Math.min(MOST_TICKS, newest - tick);
    this.#fields.write(snapshot, input);
    // Prediction steps inside `send`, so all must be in place by then.
    this.sent = tick;
    this.#history.add(++this.#sentNumber, tick, snapshot);
    this.#handle.send();
    return true;
  }

  #sendNote(to: number, hello = false): void {
    this.#skew = this.backlog.skew;
    send(this.#room, NOTE, this.writePacket(this.sent, to, hello));
  }
}

/** Sends an input through a room's own `room.input()`, so that every press arrives once and in order. */
export function createRoomSender<Of extends Definitions>(room: ClientRoom, input: Input<Of>): RoomSender<Of> {
  return new ColyseusSender(room, input as Input);
}
