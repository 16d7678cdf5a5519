import type { Definitions } from '../../core/definition.js';
import { toTicks } from '../../core/reader/duration.js';
import { createReader, type Reader, readerOf } from '../../core/reader/reader.js';
import { STALLED } from '../../core/snapshot/bits.js';
import { sameSnapshot } from '../../core/snapshot/same.js';
import type { ChangedTick } from '../changed-tick.js';
import { ErrorKeeper } from '../error-keeper.js';
import type { Format } from '../format.js';
import type { ReceiverOptions } from '../receiver-options.js';
import { applyOwnSettings, type OwnSettings, type RefusedSettings } from '../settings.js';
import { SettingsGate } from '../settings-gate.js';
import { ElapsedGuard } from './elapsed.js';
import { HeldTime } from './held-time.js';
import { JitterBuffer } from './jitter-buffer.js';
import { Regulator } from './regulator.js';

/** The most changes that wait, and the most streams. A sender keeps what there is no room for. */
const CAPACITY = 1024;
const MOST_STREAMS = 8;
/** In seconds. However long `maxAge` is, a silent player's seat is empty after this. */
const LONGEST_PATIENCE = 5;

/** A new stream of snapshots. Its ticks are numbered on from those of the last, and this takes one of them. */
interface Restart {
  readonly tick: number;
  readonly before: Uint8Array;
  readonly changes: ChangedTick[];
  /** For how many ticks the stream before it has kept it waiting. */
  waited: number;
}

/** A server's queue for one player, who may fall silent, return, or be replaced. It knows nothing of packets. */
export class Seat<Of extends Definitions = Definitions> {
  /** The last tick that has arrived. */
  newest = 0;
  dryTicks = 0;
  present = false;
  readonly regulator: Regulator;
  /** Has the player's own settings, and reads every snapshot that `next` gives. */
  readonly reader: Reader<Of>;
  /** By action: settings that were refused, until the player sends others. */
  readonly refusals = new Map<number, RefusedSettings>();

  readonly #format: Format;
  readonly #errors = new ErrorKeeper();
  readonly #gate: SettingsGate;
  readonly #queue: JitterBuffer;
  readonly #held: HeldTime;
  /** For the snapshots that are not the queue's. */
  readonly #spare: Uint8Array;
  /** In ticks. */
  readonly #maxAge: number;
  readonly #second: number;
  readonly #restarts: Restart[] = [];
  /** The player's clock in ticks, as far as is known. It runs on from one stream to the next. */
  #playerTime = 0;
  /** The latest time that the newest stream has given, and what turns that stream's times into `#playerTime`. */
  #streamTime: number | undefined;
  #timeShift = 0;
  /** The settings that a new stream puts back on this tick. */
  #reset: readonly OwnSettings[] | undefined;
  #dryRun = 0;
  #started = false;

  constructor(format: Format, actions: Of, options: ReceiverOptions<Of>) {
    const { target = 2, maxAge = 2000, allowSettings } = options as ReceiverOptions;
    const reader = createReader(actions as Definitions, { tickRate: options.tickRate }) as Reader<Of>;
    const { tickRate } = reader;
    this.#format = format;
    this.reader = reader;
    this.#gate = new SettingsGate(format, tickRate, allowSettings, this.#errors);
    this.#maxAge = toTicks(maxAge, tickRate);
    this.#second = Math.max(2, tickRate);
    const elapsed = format.clock && new ElapsedGuard(format.clock, tickRate, this.#maxAge);
    this.#queue = new JitterBuffer(format, reader, format.idle(), elapsed);
    this.#held = new HeldTime(format, readerOf(reader));
    this.#spare = new Uint8Array(format.length);
    this.regulator = new Regulator(target, tickRate);
  }

  get depth(): number {
    return this.newest - this.#queue.position;
  }

  get dropped(): number {
    return this.#queue.dropped;
  }

  /** How many more changes it takes. */
  get room(): number {
    let room = CAPACITY - this.#queue.changes.length;
    for (let i = 0; i < this.#restarts.length; i++) room -= this.#restarts[i].changes.length;
    return room;
  }

  /** Begins a stream whose first tick follows the snapshot `before`. Gives false if too many streams wait. */
  restart(before: Uint8Array): boolean {
    if (this.#restarts.length >= MOST_STREAMS) return false;
    // A new reader starts from a new input's snapshot, so the first sender needs no empty tick before it.
    const followsOn = !this.#started && !this.newest && sameSnapshot(before, this.#queue.snapshot);
    this.present ||= !this.#started;
    if (!followsOn) this.#restarts.push({ tick: ++this.newest, before, changes: [], waited: 0 });
    this.#streamTime = undefined;
    this.refusals.clear();
    return true;
  }

  /** Says what the player's clock showed as it sent a packet, in the seat's ticks plus skew. Call it before `push`. */
  setClock(time: number): void {
    if (this.#streamTime === undefined) this.#timeShift = this.#playerTime - time;
    else if (time <= this.#streamTime) return;
    this.#streamTime = time;
    this.#playerTime = time + this.#timeShift;
  }

  /** Adds a change, and keeps it. Its tick must be after `newest`. */
  push(change: ChangedTick): void {
    const restart = this.#restarts.at(-1);
    change.skew = (change.skew ?? 0) + this.#timeShift;
    if (restart) restart.changes.push(change);
    else this.#queue.push(change);
    this.newest = change.tick;
  }

  /** Gives the snapshot for this tick, to the reader too. The array is reused. */
  next(): Uint8Array {
    const snapshot = this.#advance();
    const settings = this.#reset ?? this.#queue.settings;
    this.#reset = undefined;
    this.#started = true;
    this.#playerTime++;
    // The queue has moved on, so a callback that throws must not keep this tick from the reader.
    if (settings) this.#errors.run(() => this.#applySettings(settings));
    this.reader.apply(snapshot);
    if (settings) this.#errors.rethrow();
    return snapshot;
  }

  #applySettings(settings: readonly OwnSettings[]): void {
    const admitted = this.#gate.admitAll(this.reader, settings);
    if (admitted.length) applyOwnSettings(this.reader, admitted);
    for (const { action, changes } of settings) {
      const asked = JSON.stringify(changes);
      const kept = JSON.stringify(readerOf(this.reader).layout.slots[action].changes);
      if (asked === kept || this.#restarts.length) this.refusals.delete(action);
      else this.refusals.set(action, [action, asked, kept]);
    }
  }

  #advance(): Uint8Array {
    const queue = this.#queue;
    const restart = this.#restarts[0];
    queue.newest = restart ? restart.tick - 1 : this.newest;
    if (!this.depth) return this.#runDry();
    this.#dryRun = 0;

    // A returning player's flip bits are unrelated to the last snapshot, and would read as presses. A reader ignores
    // the difference after an empty tick. So play zeros first, then the player's starting snapshot, and then their
    // ticks.
    if (!queue.depth || !this.present) {
      queue.wait();
      this.present = !this.present;
      if (!this.present) return this.#spare.fill(0);
      if (!queue.depth) this.#enter(this.#restarts.shift() as Restart);
      this.#held.count(queue.played, 1);
      return queue.snapshot;
    }

    const wanted = this.regulator.measure(this.depth);
    // Holds are played at their length, so a player who has gone could keep the next one out for hours.
    const overstays = restart && ++restart.waited > CAPACITY;
    const tooOld = overstays ? queue.newest : queue.tooOld(this.#playerTime - this.#maxAge);
    if (tooOld || (wanted && queue.depth > this.#maxAge + 1)) this.#held.giveUp();
    if (tooOld) queue.drop(tooOld);
    else this.#play(wanted);
    return queue.snapshot;
  }

  #play(wanted: number): void {
    const queue = this.#queue;
    const { played, position } = queue;
    queue.play(this.#held.skippable(played, wanted));
    this.#held.count(played, position + 1 - queue.position);
  }

  #runDry(): Uint8Array {
    const queue = this.#queue;
    const repeats = this.present && this.#held.repeats(queue.snapshot);
    // An empty seat cancels what is held. That would spoil a repeat, a hold or a drag that may yet arrive whole.
    const isWorthWaiting = repeats || (this.present && queue.inGesture);
    const patience = isWorthWaiting ? Math.min(this.#maxAge, LONGEST_PATIENCE * this.#second) : 0;
    if (this.present && ++this.#dryRun > Math.max(this.#second, patience)) {
      this.present = false;
      queue.cancel();
    }
    const stalls = this.present && (repeats || queue.timing);
    queue.wait(stalls);
    if (!this.present) return this.#spare.fill(0);
    this.dryTicks++;
    this.#held.count(queue.played, 1);
    // An outage says nothing about how fast the sender runs.
    if (this.#dryRun <= Math.max(2, this.#second / 30)) this.regulator.measure(0);
    if (!stalls) return queue.snapshot;
    this.#spare.set(queue.snapshot);
    this.#spare[0] |= STALLED;
    return this.#spare;
  }

  #enter({ tick, before, changes }: Restart): void {
    const queue = this.#queue;
    queue.newest = tick;
    queue.restart(before);
    for (const change of changes) queue.push(change);
    this.#reset = this.#format.slots.map((_, action) => ({ action, changes: {} }));
  }
}
