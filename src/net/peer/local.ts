import type { Input } from '../../core/input/input.js';
import { sameSnapshot } from '../../core/snapshot/same.js';
import type { Admission } from '../changed-tick.js';
import type { Format } from '../format.js';
import type { Backlog } from '../queue/backlog.js';
import { JitterBuffer } from '../queue/jitter-buffer.js';
import type { InputLog } from './log.js';

const QUEUE_CAPACITY = 1024;

/**
 * The local player. A gamepad is read only on a tick, so the input keeps ticking while the peer is stalled. What piles
 * up meanwhile is played afterwards, as a server's jitter buffer would play it.
 */
export class LocalPlayer {
  readonly #format: Format;
  readonly #backlog: Backlog;
  readonly #queue: JitterBuffer;

  constructor(input: Input, format: Format, backlog: Backlog) {
    this.#format = format;
    this.#backlog = backlog;
    this.#queue = new JitterBuffer(format, input, input.snapshot);
  }

  get depth(): number {
    return this.#backlog.newest - this.#queue.position;
  }

  get dropped(): number {
    return this.#queue.dropped;
  }

  /** Nearly every waiting tick has an edge, as when `bytes` change on each, so skipping cannot work off the lag. */
  get jammed(): boolean {
    const { changes, depth } = this.#queue;
    return depth > 0 && changes.length > 0.9 * depth && changes.every(({ edge }) => edge);
  }

  /** Adds one tick to the player's log, and says whether the others should hear of it at once. */
  play(log: InputLog, admission?: Admission): boolean {
    const queue = this.#queue;
    this.#refill();
    queue.play(Infinity);
    const { snapshot, settings } = queue;
    const before = log.snapshot;
    if (settings || admission || !sameSnapshot(before, snapshot)) {
      log.push({ tick: log.tick + 1, snapshot: snapshot.slice(), settings, admission });
    } else log.tick++;
    return !!admission || this.#format.isUrgent(before, snapshot);
  }

  /** Adds the first tick after an empty seat. A reader takes no press from that one, so it only says what is held. */
  enter(log: InputLog): void {
    log.push({ tick: log.tick + 1, snapshot: this.#queue.snapshot.slice() });
  }

  /** Drops all that waits, and counts its presses. */
  discard(): void {
    while (this.depth) {
      this.#refill();
      this.#queue.drop(this.#queue.newest);
    }
  }

  /** Counts the presses in `log` after `tick`, which the match will never have. */
  countLost(log: InputLog, tick: number): void {
    let { before } = log;
    for (const change of log.changes) {
      if (change.tick > tick) this.#queue.dropped += this.#format.countPresses(before, change.snapshot);
      before = change.snapshot;
    }
  }

  /** Goes on from `snapshot`, which has nothing to do with the last one. */
  restart(snapshot: Uint8Array): void {
    this.discard();
    this.#backlog.before = snapshot.slice();
    this.#queue.restart(snapshot);
  }

  #refill(): void {
    const backlog = this.#backlog;
    const queue = this.#queue;
    while (backlog.changes.length && queue.changes.length < QUEUE_CAPACITY) {
      const [change] = backlog.changes;
      backlog.take(change.tick);
      queue.push(change);
    }
    if (!backlog.changes.length) backlog.take(backlog.newest);
    queue.newest = backlog.taken;
  }
}
