import type { Input } from '../../core/input/input.js';
import { createReader } from '../../core/reader/reader.js';
import { readInt, readLane } from '../../core/snapshot/bits.js';
import { sameSnapshot } from '../../core/snapshot/same.js';
import { handOver } from '../../replay/play/hand-over.js';
import type { Format } from '../format.js';
import type { Backlog } from '../queue/backlog.js';
import { JitterBuffer } from '../queue/jitter-buffer.js';
import type { ChangedTick, TickLog } from '../tick-log.js';

/**
 * The local player. A gamepad is read only on a tick, so the input keeps ticking while the peer is stalled. What piles
 * up meanwhile is played afterwards, as a server's jitter buffer would play it.
 */
export class LocalPlayer {
  readonly #input: Input;
  readonly #format: Format;
  readonly #backlog: Backlog;
  #queue: JitterBuffer;

  constructor(input: Input, format: Format, backlog: Backlog) {
    this.#input = input;
    this.#format = format;
    this.#backlog = backlog;
    this.#queue = new JitterBuffer(format, input, backlog);
  }

  get dropped(): number {
    return this.#queue.dropped;
  }

  /** Nearly every waiting tick has an edge, as when `bytes` change on each, so skipping cannot work off the lag. */
  get jammed(): boolean {
    const { changes, depth } = this.#backlog;
    return changes.length > 0.9 * depth && changes.every(({ edge }) => edge);
  }

  /** Adds one tick to the player's log, and says whether the others should hear of it at once. */
  play(log: TickLog, admission: ChangedTick['admission']): boolean {
    this.#queue.play(Infinity);
    const { snapshot, settings } = this.#queue;
    const before = log.snapshot;
    if (settings || admission || !sameSnapshot(before, snapshot)) {
      log.push({ tick: log.newest + 1, snapshot: snapshot.slice(), settings, admission });
    } else log.newest++;
    return !!admission || isUrgent(this.#format, before, snapshot);
  }

  /** Drops all that waits, and counts its presses. */
  discard(): void {
    this.#queue.drop(this.#backlog.newest);
  }

  /** Counts the presses in `log` after `tick`, which the match will never have. */
  countLost(log: TickLog, tick: number): void {
    let { before } = log;
    for (const change of log.changes) {
      if (change.tick > tick) this.#queue.dropped += this.#format.countPresses(before, change.snapshot);
      before = change.snapshot;
    }
  }

  /** A match starts from the snapshot of a new input, so one that was used before, as in a lobby, goes back to that. */
  startAfresh(): void {
    const input = this.#input;
    const { paused, definitions, tickRate } = input;
    if (!sameSnapshot(input.snapshot, this.#format.idle())) handOver(createReader(definitions, { tickRate }), input);
    if (paused) input.pause();
    this.discard();
    const { dropped } = this;
    this.#backlog.before = input.snapshot.slice();
    this.#queue = new JitterBuffer(this.#format, input, this.#backlog);
    this.#queue.dropped = dropped;
  }
}

/** Whether a key or a button changed. A pad's stick presses lanes all the time, and they can wait for the next packet. */
function isUrgent({ slots }: Format, before: Uint8Array, now: Uint8Array): boolean {
  for (const { nibble, lanes, at, size, definition } of slots) {
    const isTilted = definition.type.directions && size && (readInt(before, at, size) || readInt(now, at, size));
    for (let lane = nibble; !isTilted && lane < nibble + lanes; lane++) {
      if (readLane(before, lane) !== readLane(now, lane)) return true;
    }
  }
  return false;
}
