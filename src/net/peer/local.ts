import type { Input } from '../../core/input/input.js';
import { sameSnapshot } from '../../core/snapshot/same.js';
import type { ChangedTick } from '../changed-tick.js';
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

  /** Adds one tick to the player's log, and says whether it has an edge. */
  play(log: InputLog): boolean {
    const queue = this.#queue;
    this.#refill();
    queue.play(Infinity);
    const { snapshot, settings } = queue;
    const before = log.snapshot;
    if (settings || !sameSnapshot(before, snapshot))
      log.push({ tick: log.tick + 1, snapshot: snapshot.slice(), settings });
    else log.tick++;
    return this.#format.lanesDiffer(before, snapshot);
  }

  #refill(): void {
    const backlog = this.#backlog;
    const queue = this.#queue;
    while (backlog.changes.length && queue.changes.length < QUEUE_CAPACITY) {
      const [change] = backlog.changes;
      backlog.take(change.tick);
      queue.push(change);
      this.#loosen(queue.changes);
    }
    if (!backlog.changes.length) backlog.take(backlog.newest);
    queue.newest = backlog.taken;
  }

  /**
   * A change of `bytes` is never skipped, as it may be a command. But with a value that changes on every tick, such as
   * an aim, the queue could never catch up, and each stall would add input lag for good. So the middle of such a run
   * may be skipped.
   */
  #loosen(changes: readonly ChangedTick[]): void {
    if (changes.length < 3) return;
    const [first, middle, last] = changes.slice(-3);
    const format = this.#format;
    const run = last.tick - first.tick === 2 && format.hasEdge(middle.snapshot, last.snapshot);
    const plain =
      !middle.settings && middle.dropped === undefined && !format.lanesDiffer(first.snapshot, middle.snapshot);
    if (run && plain && !format.lanesDiffer(middle.snapshot, last.snapshot)) middle.edge = false;
  }
}
