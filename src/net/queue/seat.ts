import type { Definitions } from '../../core/definition.js';
import { toTicks } from '../../core/reader/duration.js';
import { createReader, type Reader } from '../../core/reader/reader.js';
import { sameSnapshot } from '../../core/snapshot/same.js';
import type { ChangedTick } from '../changed-tick.js';
import type { Format } from '../format.js';
import type { ReceiverOptions } from '../receiver-options.js';
import { applyOwnSettings, type OwnSettings } from '../settings.js';
import { JitterBuffer } from './jitter-buffer.js';
import { Regulator } from './regulator.js';

/** The most changes that wait, and the most streams. A sender keeps what there is no room for. */
const CAPACITY = 1024;
const MOST_STREAMS = 8;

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

  readonly #format: Format;
  readonly #allowSettings: ReceiverOptions['allowSettings'];
  readonly #queue: JitterBuffer;
  readonly #nobody: Uint8Array;
  readonly #maxAge: number;
  readonly #patience: number;
  readonly #restarts: Restart[] = [];
  /** The tick that the player is at, as far as is known. */
  #playerTick = 0;
  /** The settings that a new stream puts back on this tick. */
  #reset: readonly OwnSettings[] | undefined;
  #dryRun = 0;
  #started = false;

  constructor(format: Format, actions: Of, { tickRate, target = 2, maxAge, allowSettings }: ReceiverOptions) {
    const reader = createReader(actions as Definitions, { tickRate }) as Reader<Of>;
    this.#format = format;
    this.reader = reader;
    this.#allowSettings = allowSettings;
    this.#queue = new JitterBuffer(format, reader, format.idle());
    this.#nobody = new Uint8Array(format.length);
    this.#maxAge = maxAge === undefined ? Infinity : toTicks(maxAge, reader.tickRate);
    this.#patience = Math.max(2, reader.tickRate);
    this.regulator = new Regulator(target, reader.tickRate);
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
    for (const { changes } of this.#restarts) room -= changes.length;
    return room;
  }

  /** Begins a stream whose first tick follows the snapshot `before`. Gives false if too many streams wait. */
  restart(before: Uint8Array): boolean {
    if (this.#restarts.length >= MOST_STREAMS) return false;
    // A new reader starts from a new input's snapshot, so the first sender needs no empty tick before it.
    const followsOn = !this.#started && !this.newest && sameSnapshot(before, this.#queue.snapshot);
    this.present ||= !this.#started;
    if (!followsOn) this.#restarts.push({ tick: ++this.newest, before, changes: [], waited: 0 });
    return true;
  }

  /** Adds a change, and keeps it. Its tick must be after `newest`. */
  push(change: ChangedTick): void {
    const restart = this.#restarts[this.#restarts.length - 1];
    if (restart) restart.changes.push(change);
    else this.#queue.push(change);
    this.reach(change.tick);
  }

  /** Says that all ticks up to `tick` have arrived, and that the player has made `unsent` more. */
  reach(tick: number, unsent = 0): void {
    this.newest = tick;
    this.#playerTick = tick + unsent;
  }

  /** Gives the snapshot for this tick, to the reader too. The array is reused. */
  next(): Uint8Array {
    const snapshot = this.#advance();
    const settings = this.#reset ?? this.#queue.settings;
    this.#reset = undefined;
    this.#started = true;
    this.#playerTick++;
    try {
      if (settings) applyOwnSettings(this.reader, settings.filter(this.#allows));
    } finally {
      // The queue has moved on, so a callback that throws must not keep this tick from the reader.
      this.reader.apply(snapshot);
    }
    return snapshot;
  }

  readonly #allows = ({ action, changes }: OwnSettings): boolean => {
    const allow = this.#allowSettings;
    return !allow || !Object.keys(changes).length || allow(this.#format.slots[action].name, changes);
  };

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
      if (!this.present) return this.#nobody.fill(0);
      if (!queue.depth) this.#enter(this.#restarts.shift() as Restart);
      return queue.snapshot;
    }

    const skip = this.regulator.measure(this.depth);
    // Holds are played at their length, so a player who has gone could keep the next one out for hours.
    const overstays = restart && ++restart.waited > CAPACITY;
    const tooOld = overstays ? queue.newest : Math.min(queue.newest, this.#playerTick - this.#maxAge - 1);
    if (overstays || queue.changes[0]?.tick <= tooOld) queue.drop(tooOld);
    else queue.play(skip);
    return queue.snapshot;
  }

  #runDry(): Uint8Array {
    this.#queue.wait();
    if (this.present && ++this.#dryRun > this.#patience) this.present = false;
    if (!this.present) return this.#nobody.fill(0);
    this.dryTicks++;
    // An outage says nothing about how fast the sender runs.
    if (this.#dryRun <= Math.max(2, this.#patience / 30)) this.regulator.measure(0);
    return this.#queue.snapshot;
  }

  #enter({ tick, before, changes }: Restart): void {
    const queue = this.#queue;
    queue.newest = tick;
    queue.restart(before);
    for (const change of changes) queue.push(change);
    this.#reset = this.#format.slots.map((_, action) => ({ action, changes: {} }));
  }
}
