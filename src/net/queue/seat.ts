import type { Definitions } from '../../core/definition.js';
import { toTicks } from '../../core/reader/duration.js';
import { createReader, type Reader, readerOf, replaceChanges } from '../../core/reader/reader.js';
import { PRESENT, STALLED } from '../../core/snapshot/bits.js';
import { sameSnapshot } from '../../core/snapshot/same.js';
import { ErrorKeeper } from '../error-keeper.js';
import type { Format } from '../format.js';
import type { ReceiverOptions } from '../receiver-options.js';
import type { OwnSettings, RefusedSettings } from '../settings.js';
import { SettingsGate } from '../settings-gate.js';
import type { ChangedTick, LogHead } from '../tick-log.js';
import type { QueueState } from '../uplink.js';
import { Regulator } from './regulator.js';
import { Stream } from './stream.js';

/** The most changes that wait, and the most streams. A sender keeps what there is no room for. */
const CAPACITY = 1024;
const MOST_STREAMS = 8;
/** In seconds. However long `maxAge` is, a silent player's seat is empty after this. */
const LONGEST_PATIENCE = 5;

/** A server's queue for one player, who may fall silent, return, or be replaced. It knows nothing of packets. */
export class Seat<Of extends Definitions = Definitions> {
  readonly reader: Reader<Of>;
  readonly format: Format;
  /** The stream that new ticks go to. */
  latest: Stream;
  present = false;
  dryTicks = 0;
  /** By action: settings that were refused, until the player sends others. */
  readonly refusals = new Map<number, RefusedSettings>();

  readonly #errors = new ErrorKeeper();
  readonly #gate: SettingsGate;
  readonly #regulator: Regulator;
  /** For the snapshots that are not the queue's. */
  readonly #spare: Uint8Array;
  /** In ticks. */
  readonly #maxAge: number;
  /** The stream that is being played, and those that come after it. */
  #current: Stream;
  readonly #waiting: Stream[] = [];
  /** The reader has the current stream's snapshots, and not those of an empty seat. */
  #playing = false;
  #started = false;
  #dryRun = 0;
  #droppedEarlier = 0;

  constructor(format: Format, actions: Of, options: ReceiverOptions<Of>) {
    const { target = 2, maxAge = 2000, allowSettings } = options as ReceiverOptions;
    const { tickRate } = format;
    this.format = format;
    this.reader = createReader(actions as Definitions, { tickRate }) as Reader<Of>;
    this.#gate = new SettingsGate(format, allowSettings, this.#errors);
    this.#regulator = new Regulator(target, tickRate);
    this.#spare = new Uint8Array(format.length);
    this.#maxAge = toTicks(maxAge, tickRate);
    this.#current = new Stream(0, { newest: 0, snapshot: format.idle() }, format, this.reader, this.#maxAge);
    this.latest = this.#current;
  }

  /** A stream's first snapshot takes a tick of its own. */
  get depth(): number {
    return this.#waiting.reduce((sum, stream) => sum + 1 + stream.depth, this.#current.depth);
  }

  get target(): number {
    return this.#regulator.target;
  }

  get dropped(): number {
    return this.#droppedEarlier + this.#current.queue.dropped;
  }

  /** How much faster the sender should run, in thousandths of the tick rate. */
  get correction(): number {
    return Math.round(this.#regulator.correction * 1000);
  }

  describe(): QueueState {
    return [this.correction, this.depth, this.dryTicks, [...this.refusals.values()]];
  }

  /** Begins a stream whose ticks follow `start`. Gives false if too many streams wait. */
  begin(id: number, start: LogHead): boolean {
    if (this.#waiting.length >= MOST_STREAMS) return false;
    // A new reader starts from a new input's snapshot, so the first sender needs no empty tick before it.
    const followsOn = !this.#started && !this.depth && sameSnapshot(start.snapshot, this.#current.before);
    this.latest = new Stream(id, start, this.format, this.reader, this.#maxAge);
    if (followsOn) this.#current = this.latest;
    else this.#waiting.push(this.latest);
    this.#playing ||= !this.#started;
    this.refusals.clear();
    return true;
  }

  /**
   * Adds the ticks up to `to` to the latest stream, and keeps their `changes`. `time` is the player's clock as it sent
   * them. Gives false if there is room for none.
   */
  extend(changes: readonly ChangedTick[], to: number, time: number): boolean {
    const stream = this.latest;
    if (time > stream.toldTime) stream.time = stream.toldTime = time;
    for (const change of changes) {
      if (change.tick <= stream.newest) continue;
      const count = this.#waiting.reduce((sum, { changes }) => sum + changes.length, this.#current.changes.length);
      if (count >= CAPACITY) return change !== changes[0];
      const isMarked = !!change.settings || change.dropped !== undefined;
      change.edge = isMarked || this.format.hasEdge(stream.snapshot, change.snapshot);
      stream.push(change);
    }
    stream.newest = Math.max(stream.newest, to);
    return true;
  }

  /** Gives the snapshot for this tick, to the reader too. The array is reused. */
  advance(): Uint8Array {
    const snapshot = this.depth ? this.#play() : this.#runDry();
    const { settings } = this.#current.queue;
    this.present = !!(snapshot[0] & PRESENT);
    this.#started = true;
    this.#current.time++;
    for (const stream of this.#waiting) stream.time++;
    // The queue has moved on, so a callback that throws must not keep this tick from the reader.
    if (settings) this.#errors.run(() => this.#applySettings(settings));
    this.reader.apply(snapshot);
    if (settings) this.#errors.rethrow();
    return snapshot;
  }

  #applySettings(settings: readonly OwnSettings[]): void {
    const admitted = this.#gate.admitAll(this.reader, settings);
    if (admitted.length) replaceChanges(this.reader, admitted);
    for (const [action, changes] of settings) {
      const asked = JSON.stringify(changes);
      const kept = JSON.stringify(readerOf(this.reader).layout.slots[action].changes);
      if (asked === kept || this.#waiting.length) this.refusals.delete(action);
      else this.refusals.set(action, [action, asked, kept]);
    }
  }

  #play(): Uint8Array {
    const stream = this.#current;
    this.#dryRun = 0;
    if (!stream.depth || !this.#playing) return this.#changeOver();

    const { queue, held, before, taken } = stream;
    const wanted = this.#regulator.measure(this.depth);
    // Holds are played at their length, so a player who has gone could keep the next one out for hours.
    const overstays = this.#waiting.length && ++this.#waiting[0].waited > CAPACITY;
    const tooOld = overstays ? stream.newest : queue.tooOld(stream.time - this.#maxAge);
    if (tooOld || (wanted && stream.depth > this.#maxAge + 1)) held.giveUp();
    if (tooOld) queue.drop(tooOld);
    else {
      queue.play(held.skippable(before, wanted));
      held.count(before, taken + 1 - stream.taken);
    }
    return queue.snapshot;
  }

  /**
   * A returning player's flip bits are unrelated to the last snapshot, and would read as presses. A reader ignores the
   * difference after an empty tick. So this plays zeros, and on the next tick the snapshot that the player starts from.
   */
  #changeOver(): Uint8Array {
    this.#current.queue.wait();
    this.#playing = !this.#playing;
    if (!this.#playing) return this.#spare.fill(0);
    if (!this.#current.depth) {
      this.#droppedEarlier = this.dropped;
      this.#current = this.#waiting.shift() as Stream;
      this.#current.queue.settings = this.format.slots.map((_, action) => [action, {}]);
    }
    const { queue, held, before } = this.#current;
    held.count(before, 1);
    return queue.snapshot;
  }

  #runDry(): Uint8Array {
    const { queue, held, before } = this.#current;
    const second = Math.max(2, this.format.tickRate);
    const repeats = this.#playing && held.repeats(queue.snapshot);
    // An empty seat cancels what is held. That would spoil a repeat, a hold or a drag that may yet arrive whole.
    const isWorthWaiting = repeats || (this.#playing && queue.inGesture);
    const patience = isWorthWaiting ? Math.min(this.#maxAge, LONGEST_PATIENCE * second) : 0;
    if (this.#playing && ++this.#dryRun > Math.max(second, patience)) {
      this.#playing = false;
      queue.cancel();
    }
    const stalls = this.#playing && (repeats || queue.timing);
    queue.wait(stalls);
    if (!this.#playing) return this.#spare.fill(0);
    this.dryTicks++;
    held.count(before, 1);
    // An outage says nothing about how fast the sender runs.
    if (this.#dryRun <= Math.max(2, second / 30)) this.#regulator.measure(0);
    if (!stalls) return queue.snapshot;
    this.#spare.set(queue.snapshot);
    this.#spare[0] |= STALLED;
    return this.#spare;
  }
}
