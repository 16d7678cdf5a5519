import { CANCEL, DOWN, PRESS_FLIP, RELEASE_FLIP, RESET_FLIP, readLane, writeLane } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import type { Writable } from '../source/control.js';
import type { TickSpan } from '../source/tick-span.js';
import {
  type Edge,
  HOLD,
  type Lane,
  type MapperTools,
  PRESS,
  type Queue,
  type QueuedEvent,
  RELEASE,
  RESET,
  UNHOLD,
} from '../toolkit.js';
import type { Draft } from './draft.js';

/** A spun wheel gives notches faster than a game wants them, so few may wait. */
const WHEEL_LIMIT = 4;

export const createLane = (slot: Slot, nibble: number, queue: Queue, exclusive: boolean): Lane => ({
  slot,
  nibble,
  queue,
  exclusive,
  gates: [],
  wasDown: false,
  waiting: 0,
  holders: 0,
  silent: false,
  pressedBy: 0,
  releasedIn: 0,
  heldBackIn: 0,
});

/** A press joins the queue, and leaves it into a snapshot, by a reset or by age. A dropped one never joins it. */
export type PressStage = 'waiting' | 'delivered' | 'forgotten' | 'expired' | 'dropped';

/** The presses and releases that wait for a tick, of all lanes, in arrival order. */
export interface Edges extends Pick<MapperTools, 'hold' | 'lift'> {
  readonly count: number;
  /** Forgets what waits, and cancels the lane. No control may hold it. */
  reset(lane: Lane): void;
  /** Drops the old edges that wait ahead of the lane's first new press, and says whether it had any. */
  expire(lane: Lane, isOld: (edge: Edge) => boolean): boolean;
  /** Writes one tick's worth. */
  deliver(tick: TickSpan): void;
}

export function createEdges(
  draft: Draft,
  maxWaiting: number,
  report: (stage: PressStage, lane: Lane, press?: Edge) => void,
  shared: MapperTools['shared'],
): Edges {
  /** `due` says that a tick has already included the edge, so that any later tick may take it. */
  const list: (Writable<Edge> & { due: boolean })[] = [];
  let pass = 0;

  function push(lane: Lane, type: number, event?: QueuedEvent): Edge {
    if (edges.count === list.length)
      list.push({ lane, type, time: -Infinity, control: undefined, x: 0, y: 0, due: false });
    const edge = list[edges.count++];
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
  function retract(lane: Lane, type?: number): boolean {
    let index = edges.count - 1;
    while (index >= 0 && list[index].lane !== lane) index--;
    if (index < 0 || (type !== undefined && list[index].type !== type)) return false;
    remove(index, 'forgotten');
    return true;
  }

  function remove(index: number, stage: PressStage): void {
    const edge = list[index];
    list.copyWithin(index, index + 1, edges.count--)[edges.count] = edge;
    if (edge.type === PRESS) leave(edge, stage);
  }

  function isGated(edge: Edge, tick: TickSpan): boolean {
    const { gates } = edge.lane;
    for (let i = 0; i < gates.length; i++) if (gates[i].holds?.(edge, tick, pass)) return true;
    return false;
  }

  function leave(press: Edge, stage: PressStage): void {
    press.lane.queue.waiting--;
    press.lane.waiting--;
    report(stage, press.lane, press);
  }

  function limitOf({ slot }: Lane, event?: QueuedEvent): number {
    const limit = (slot.options.maxWaiting as number) ?? maxWaiting;
    const info = event?.state.control.info;
    return info?.instant && info.device === 'mouse' ? Math.min(limit, WHEEL_LIMIT) : limit;
  }

  const edges: Writable<Edges> = {
    count: 0,
    hold(lane, type, event) {
      const first = !lane.holders;
      if (lane.exclusive && !first) return false;
      if (type === HOLD) {
        if (first) push(lane, HOLD, event);
      } else if (lane.queue.waiting < limitOf(lane, event)) {
        lane.queue.waiting++;
        lane.waiting++;
        lane.silent = false;
        report('waiting', lane, push(lane, PRESS, event));
      } else {
        report('dropped', lane);
        // A dropped drag cannot be merged into the one before it, which would then end in the wrong place.
        if (lane.exclusive) return false;
        // The key is really down, and the button must end up so too. Remove the last release, which merges the two
        // presses.
        if (first && !retract(lane, RELEASE)) {
          lane.silent = true;
          push(lane, HOLD, event);
        }
      }
      lane.holders++;
      return true;
    },
    lift(lane, type, event) {
      if (--lane.holders) return;
      if (!retract(lane, HOLD)) push(lane, lane.silent && type === RELEASE ? UNHOLD : type, event);
      lane.silent = false;
    },
    reset(lane) {
      while (retract(lane));
      push(lane, RESET);
    },
    expire(lane, isOld) {
      let first: Writable<Edge> | undefined;
      for (let i = 0; i < edges.count; i++) {
        const edge = list[i];
        if (edge.lane !== lane) continue;
        if (edge.type === PRESS && !isOld(edge)) break;
        if (first) remove(i--, 'expired');
        else if (isOld(edge)) {
          // One edge stays, to cancel what the last tick showed.
          if (edge.type === PRESS) leave(edge, 'expired');
          edge.type = RESET;
          first = edge;
        }
      }
      return !!first;
    },
    deliver(tick) {
      let kept = 0;
      let anyReset = false;
      pass++;
      for (let i = 0; i < edges.count; i++) {
        const edge = list[i];
        const { lane, type } = edge;
        const { slot, queue } = lane;
        const due = edge.due || tick.includes(edge);
        const released = lane.releasedIn === pass;
        const blocked =
          type === PRESS ? queue.pressedIn === pass || (released && lane.exclusive) : type >= RELEASE && released;
        // A blocked press still uses up its queue's turn, or a later press in a shared queue would overtake it. So does
        // a key that is picked up toward right or down, which would win over a tap of the opposite direction.
        if (due && (type === PRESS || (type === HOLD && lane.nibble > slot.nibble))) queue.pressedIn = pass;
        if (!due || blocked || lane.heldBackIn === pass || isGated(edge, tick)) {
          lane.heldBackIn = pass;
          edge.due = due;
          list[i] = list[kept];
          list[kept++] = edge;
          continue;
        }

        const bytes = draft.edit(slot);
        let bits = readLane(bytes, lane.nibble);
        lane.wasDown = !!(bits & DOWN);
        if (type === RESET && !anyReset) {
          anyReset = true;
          bytes[0] ^= RESET_FLIP;
        }
        if (type === PRESS) {
          bits = (bits | DOWN) ^ PRESS_FLIP;
          if (slot.options.subTick) bytes[slot.at] = tick.momentOf(edge);
          leave(edge, 'delivered');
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
        for (let gate = 0; gate < lane.gates.length; gate++) lane.gates[gate].passed(edge, tick, pass);
        shared.pointing?.written(edge);
      }
      edges.count = kept;
    },
  };
  return edges;
}
