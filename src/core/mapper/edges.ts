import { CANCEL, DOWN, PRESS_FLIP, RELEASE_FLIP, RESET_FLIP, readLane, writeLane } from '../snapshot/bits.js';
import type { Writable } from '../source/control.js';
import type { TickSpan } from '../source/tick-span.js';
import type { Edge, Lane, MapperTools, QueuedEvent } from '../toolkit.js';
import { HOLD, PRESS, RELEASE, RESET, UNHOLD } from '../toolkit.js';

/** A spun wheel gives notches faster than a game wants them, so few may wait. */
const WHEEL_LIMIT = 4;

/** A press joins the queue, and leaves it into a snapshot, by a reset or by age. A dropped one never joins it. */
export type PressStage = 'waiting' | 'delivered' | 'forgotten' | 'expired' | 'dropped';

interface Owner extends Pick<MapperTools, 'edit'> {
  readonly maxWaiting: number;
  report(stage: PressStage, lane: Lane, press?: Edge): void;
}

/** The presses and releases that wait for a tick, of all lanes, in arrival order. */
export class Edges {
  count = 0;
  /** `due` says that a tick has already included the edge, so that any later tick may take it. */
  readonly #list: (Writable<Edge> & { due: boolean })[] = [];
  readonly #owner: Owner;
  #pass = 0;

  constructor(owner: Owner) {
    this.#owner = owner;
  }

  hold(lane: Lane, type: number, event?: QueuedEvent): boolean {
    const first = !lane.holders;
    if (lane.exclusive && !first) return false;
    if (type === HOLD) {
      if (first) this.#push(lane, HOLD, event);
    } else if (lane.queue.waiting < this.#limitOf(lane, event)) {
      lane.queue.waiting++;
      lane.waiting++;
      lane.silent = false;
      this.#owner.report('waiting', lane, this.#push(lane, PRESS, event));
    } else {
      this.#owner.report('dropped', lane);
      // A dropped drag cannot be merged into the one before it, which would then end in the wrong place.
      if (lane.exclusive) return false;
      // The key is really down, and the button must end up so too. Without the last release the two presses merge.
      if (first && !this.#retract(lane, RELEASE)) {
        lane.silent = true;
        this.#push(lane, HOLD, event);
      }
    }
    lane.holders++;
    return true;
  }

  lift(lane: Lane, type: number, event?: QueuedEvent): void {
    if (--lane.holders) return;
    if (!this.#retract(lane, HOLD)) this.#push(lane, lane.silent && type === RELEASE ? UNHOLD : type, event);
    lane.silent = false;
  }

  /** Forgets what waits, and cancels the lane. No control may hold it. */
  reset(lane: Lane): void {
    while (this.#retract(lane));
    this.#push(lane, RESET);
  }

  /** Drops the old edges that wait ahead of the lane's first new press, and says whether it had any. */
  expire(lane: Lane, isOld: (edge: Edge) => boolean): boolean {
    let found = false;
    for (let i = 0; i < this.count; i++) {
      const edge = this.#list[i];
      if (edge.lane !== lane) continue;
      if (edge.type === PRESS && !isOld(edge)) break;
      if (found) this.#remove(i--, 'expired');
      else if (isOld(edge)) {
        // One edge stays, to cancel what the last tick showed.
        this.#leave(edge, 'expired');
        edge.type = RESET;
        found = true;
      }
    }
    return found;
  }

  /** Writes one tick's worth. */
  deliver(tick: TickSpan): void {
    const list = this.#list;
    const pass = ++this.#pass;
    let kept = 0;
    let anyReset = false;
    for (let i = 0; i < this.count; i++) {
      const edge = list[i];
      const { lane, type } = edge;
      const { slot, queue, gates } = lane;
      const due = edge.due || tick.includes(edge);
      const released = lane.releasedIn === pass;
      const blocked =
        type === PRESS ? queue.pressedIn === pass || (released && lane.exclusive) : type >= RELEASE && released;
      // A blocked press still uses up its queue's turn, or a later press in a shared queue would overtake it. So does
      // a key that is picked up toward right or down, which would win over a tap of the opposite direction.
      if (due && (type === PRESS || (type === HOLD && lane.nibble > slot.nibble))) queue.pressedIn = pass;
      let waits = !due || blocked || lane.heldBackIn === pass;
      for (let gate = 0; !waits && gate < gates.length; gate++) waits = !!gates[gate].holds?.(edge, tick, pass);
      if (waits) {
        for (let gate = 0; due && gate < gates.length; gate++) gates[gate].waited?.(edge, pass);
        lane.heldBackIn = pass;
        edge.due = due;
        list[i] = list[kept];
        list[kept++] = edge;
        continue;
      }

      const bytes = this.#owner.edit(slot);
      let bits = readLane(bytes, lane.nibble);
      lane.wasDown = !!(bits & DOWN);
      if (type === RESET && !anyReset) {
        anyReset = true;
        bytes[0] ^= RESET_FLIP;
      }
      if (type === PRESS) {
        bits = (bits | DOWN) ^ PRESS_FLIP;
        if (slot.options.subTick) bytes[slot.at] = tick.momentOf(edge);
        this.#leave(edge, 'delivered');
      } else if (type < RELEASE) {
        bits = type === HOLD ? bits | DOWN : bits & ~DOWN;
      } else if (bits & DOWN) {
        bits = ((bits & ~(DOWN | CANCEL)) ^ RELEASE_FLIP) | (type === RELEASE ? 0 : CANCEL);
        lane.releasedIn = pass;
      } else {
        // A reset with nothing to release must still reach the reader, which may hold a buffered press.
        bits ^= CANCEL;
      }
      writeLane(bytes, lane.nibble, bits);
      for (let gate = 0; gate < gates.length; gate++) gates[gate].passed(edge, tick, pass);
    }
    this.count = kept;
  }

  #limitOf(lane: Lane, event?: QueuedEvent): number {
    const limit = (lane.slot.options.maxWaiting as number) ?? this.#owner.maxWaiting;
    const info = event?.state.control.info;
    return info?.instant && info.device === 'mouse' ? Math.min(limit, WHEEL_LIMIT) : limit;
  }

  #push(lane: Lane, type: number, event?: QueuedEvent): Edge {
    this.#list[this.count] ??= { lane, type, time: -Infinity, control: undefined, x: 0, y: 0, due: false };
    const edge = this.#list[this.count++];
    edge.lane = lane;
    edge.type = type;
    edge.due = false;
    edge.time = event ? event.time : -Infinity;
    edge.control = event?.state.control;
    edge.x = event ? event.x : 0;
    edge.y = event ? event.y : 0;
    return edge;
  }

  /** Takes back the lane's newest edge, if it is of `type` or none is named. */
  #retract(lane: Lane, type?: number): boolean {
    let index = this.count - 1;
    while (index >= 0 && this.#list[index].lane !== lane) index--;
    if (index < 0 || (type !== undefined && this.#list[index].type !== type)) return false;
    this.#remove(index, 'forgotten');
    return true;
  }

  #remove(index: number, stage: PressStage): void {
    const edge = this.#list[index];
    this.#list.copyWithin(index, index + 1, this.count--)[this.count] = edge;
    this.#leave(edge, stage);
  }

  #leave(edge: Edge, stage: PressStage): void {
    if (edge.type !== PRESS) return;
    edge.lane.queue.waiting--;
    edge.lane.waiting--;
    this.#owner.report(stage, edge.lane, edge);
  }
}
