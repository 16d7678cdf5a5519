import { TickwiseError } from '../core/check/error.js';
import { oneOf, refuse } from '../core/check/rules.js';
import type { Actions, Definitions } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import type { Tickable } from '../core/loop/loop.js';
import { Outbox } from '../net/outbox.js';
import { limitCorrection } from '../net/queue/regulator.js';
import { applyOwnSettings } from '../net/settings.js';
import type { NetStats } from '../net/stats.js';
import { newStreamId } from '../net/wire/packet.js';
import type { ClientRoom, InputHandle, RoomInput } from './colyseus.js';
import {
  Fields,
  HELLO,
  MOST_IN_FLIGHT,
  MOST_TICKS,
  NOTE,
  type QueueReport,
  REPORT,
  send,
  writeNote,
} from './protocol.js';
import { SentInputs } from './sent-inputs.js';

/** A player's end of a Colyseus room. It takes the input's place in `run` or `createLoop`. */
export interface RoomSender<Of extends Definitions = Definitions> extends Tickable {
  /** The input's, a few percent faster or slower as the server asks. */
  readonly tickRate: number;
  /** `roundTrip` is Colyseus's own, which includes the wait in the queue and for a patch. */
  readonly stats: NetStats;
  /** Ticks the input, sends its snapshot, and keeps that until the server has played it. Returns the snapshot. */
  tick(until?: number, all?: boolean): Uint8Array;
  /** The actions for one step of Colyseus's prediction, live or replayed. Give it that step's context, once. */
  actionsFor(step: { readonly tick: number }): Actions<Of>;
  /** Goes on in the room that `client.reconnect()` gave. Colyseus's automatic reconnection needs no call. */
  attach(room: ClientRoom): void;
}

class ColyseusSender<Of extends Definitions> extends Outbox implements RoomSender<Of> {
  readonly #stream = newStreamId();
  readonly #fields = new Fields(this.format);
  readonly #history = new SentInputs(this.input.definitions as Of, this.input.tickRate);
  #room!: ClientRoom;
  #handle!: InputHandle;
  #stopListening: (() => void) | undefined;
  /** The handle's epoch when the server was greeted, and the last tick that was sent since. */
  #epoch: number | undefined;
  #sent = 0;

  constructor(room: ClientRoom, input: Input) {
    super(input);
    this.attach(room);
  }

  readonly attach = (room: ClientRoom): void => {
    if (typeof room?.input !== 'function') refuse('room', room, 'a Room of @colyseus/sdk 0.18');
    const handle = room.input();
    oneOf(['reliable'])(handle.mode, "mode of the room's input");
    if (handle.tickRate !== this.input.tickRate) {
      refuse('tickRate', this.input.tickRate, "that of the room's timestep", handle.tickRate);
    }
    if (!(this.#fields.words[0] in (handle.data as RoomInput))) {
      throw new TickwiseError('invalid', "The room's seats have other actions or another tickRate than this input.");
    }
    this.#stopListening?.();
    this.#stopListening = room.onMessage(REPORT as never, (report) => {
      const [correction, depth, dryTicks] = report as QueueReport;
      this.speed = 1 + limitCorrection(correction / 1000);
      Object.assign(this.stats, { roundTrip: room.clock.smoothedRtt(), depth, dryTicks });
    });
    this.#room = room;
    this.#handle = handle;
    this.#epoch = undefined;
  };

  readonly tick = (until?: number, all?: boolean): Uint8Array => {
    const snapshot = this.input.tick(until, all);
    const { connection, reconnection } = this.#room;
    // A new socket is open before the room listens to it.
    const connected = connection.isOpen && !reconnection.isReconnecting;
    if (connected && this.#epoch !== this.#handle.epoch) this.#greet();
    this.keep(snapshot);
    const last = this.backlog.changes.at(-1);
    if (last?.settings && last.tick === this.backlog.newest) applyOwnSettings(this.#history.reader, last.settings);
    if (connected) this.#flush();
    else this.speed = 1;
    return snapshot;
  };

  readonly actionsFor = (step: { readonly tick: number }): Actions<Of> => {
    this.#history.read(step?.tick);
    return this.#history.reader.actions;
  };

  /** Starts over from the last tick that was acknowledged. The server ignores those that it has. */
  #greet(): void {
    const { taken, before } = this.backlog;
    send(this.#room, HELLO, [this.#stream, taken, [...before]]);
    this.#history.begin(this.#handle.sentCount, taken, before);
    this.settings.resend();
    this.#epoch = this.#handle.epoch;
    this.#sent = taken;
  }

  #flush(): void {
    const handle = this.#handle;
    const backlog = this.backlog;
    backlog.take(this.#history.find(handle.lastProcessed)?.tick ?? 0);
    // More would overflow the buffer that prediction replays from. The rest wait in the backlog, which thins them.
    const window = Math.min(MOST_IN_FLIGHT, handle.replayBufferSize - 1);
    while (this.#sent < backlog.newest && handle.sentCount - handle.lastProcessed < window) this.#sendNext();
  }

  /** Sends the next tick that has a change, or else the newest. */
  #sendNext(): void {
    const { changes, before, newest } = this.backlog;
    let index = changes.length;
    while (index && changes[index - 1].tick > this.#sent) index--;
    const tick = Math.min(changes[index]?.tick ?? newest, this.#sent + MOST_TICKS);
    const change = changes[index]?.tick === tick ? changes[index] : undefined;
    const snapshot = (change ?? changes[index - 1])?.snapshot ?? before;
    if (change?.settings || change?.dropped !== undefined) {
      send(this.#room, NOTE, writeNote(change.settings, change.dropped));
    }

    const command = this.#handle.data as RoomInput;
    command.ticks = tick - this.#sent;
    command.unsent = Math.min(MOST_TICKS, newest - tick);
    this.#fields.write(snapshot, command);
    // Prediction steps inside `send`, so all must be in place by then.
    this.#sent = tick;
    this.#history.add(this.#handle.sentCount + 1, tick, snapshot);
    this.#handle.send();
  }
}

/** Sends an input through a room's own `room.input()`, so that every press arrives once and in order. */
export function createRoomSender<Of extends Definitions>(room: ClientRoom, input: Input<Of>): RoomSender<Of> {
  return new ColyseusSender(room, input as Input);
}
