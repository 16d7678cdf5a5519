import { CANCEL, DOWN, PRESS_FLIP, RELEASE_FLIP, RESET_FLIP, readLane, writeLane } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';

export const PRESS = 0;
/** Down with no press: a control that was picked up, or whose press was dropped. */
export const HOLD = 1;
/** Up with no release: the end of a dropped press. */
const UNHOLD = 2;
export const RELEASE = 3;
export const ABORT = 4;
const RESET = 5;

/** Lanes that share one give one press per tick between them. */
export interface Queue {
  waiting: number;
  pressedIn: number;
}

/** A button, or one direction of an axis or stick. */
export interface Lane {
  readonly slot: Slot;
  readonly nibble: number;
  readonly queue: Queue;
  /** How many of its presses wait. */
  waiting: number;
  /** How many controls hold it down. */
  holders: number;
  /** It is down by a press that was dropped. */
  silent: boolean;
  /** The last event that pressed it. */
  pressedBy: number;
  /** The last passes in which it was released, and in which one of its edges had to wait. */
  releasedIn: number;
  heldBackIn: number;
}

export const createLane = (slot: Slot, nibble: number, queue: Queue): Lane => ({
  slot,
  nibble,
  queue,
  waiting: 0,
  holders: 0,
  silent: false,
  pressedBy: 0,
  releasedIn: 0,
  heldBackIn: 0,
});

/** The presses and releases that wait for a tick, of all lanes, in arrival order. */
export interface Edges {
  count: number;
  /** A control takes hold of the lane, by `PRESS` or `HOLD`. `moment` is the part of the tick gone by, in 256ths. */
  hold(lane: Lane, edge: number, limit?: number, moment?: number): void;
  /** A control lets go of the lane, by `RELEASE` or `ABORT`. */
  lift(lane: Lane, edge: number): void;
  /** Forgets what waits, and cancels the lane. No control may hold it. */
  reset(lane: Lane): void;
  /** Writes one tick's worth. */
  deliver(): void;
}

export function createEdges(edit: (slot: Slot) => Uint8Array, status: { dropped: number }, maxWaiting: number): Edges {
  const lanes: Lane[] = [];
  // The edge, with a press's moment above its three bits.
  const codes: number[] = [];
  let pass = 0;

  function push(lane: Lane, code: number): void {
    lanes[edges.count] = lane;
    codes[edges.count++] = code;
  }

  /** Takes back the lane's newest edge, if it is `edge` or none is named. */
  function retract(lane: Lane, edge?: number): boolean {
    const index = edges.count ? lanes.lastIndexOf(lane, edges.count - 1) : -1;
    if (index < 0 || (edge !== undefined && codes[index] !== edge)) return false;
    lanes.copyWithin(index, index + 1, edges.count);
    codes.copyWithin(index, index + 1, edges.count--);
    return true;
  }

  const edges: Edges = {
    count: 0,
    hold(lane, edge, limit = Infinity, moment = 0) {
      const first = !lane.holders++;
      if (edge === HOLD) {
        if (first) push(lane, HOLD);
      } else if (lane.queue.waiting < Math.min(limit, (lane.slot.options.maxWaiting as number) ?? maxWaiting)) {
        lane.queue.waiting++;
        lane.waiting++;
        lane.silent = false;
        push(lane, moment << 3);
      } else {
        status.dropped++;
        // The lane must still end as the device does, so a dropped press prolongs the one before it.
        if (!first || retract(lane, RELEASE)) return;
        lane.silent = true;
        push(lane, HOLD);
      }
    },
    lift(lane, edge) {
      if (--lane.holders) return;
      if (!retract(lane, HOLD)) push(lane, lane.silent && edge === RELEASE ? UNHOLD : edge);
      lane.silent = false;
    },
    reset(lane) {
      while (retract(lane));
      lane.queue.waiting -= lane.waiting;
      lane.waiting = 0;
      push(lane, RESET);
    },
    deliver() {
      let kept = 0;
      let anyReset = false;
      pass++;
      for (let i = 0; i < edges.count; i++) {
        const lane = lanes[i];
        const { slot, queue } = lane;
        const edge = codes[i] & 7;
        const blocked = edge === PRESS ? queue.pressedIn === pass : edge >= RELEASE && lane.releasedIn === pass;
        // Even a press that must wait uses up the turn, so that none behind it in a shared queue goes first.
        if (edge === PRESS) queue.pressedIn = pass;
        if (blocked || lane.heldBackIn === pass) {
          lane.heldBackIn = pass;
          lanes[kept] = lane;
          codes[kept++] = edge;
          continue;
        }

        const draft = edit(slot);
        let bits = readLane(draft, lane.nibble);
        if (edge === RESET && !anyReset) {
          anyReset = true;
          draft[0] ^= RESET_FLIP;
        }
        if (edge === PRESS) {
          bits = (bits | DOWN) ^ PRESS_FLIP;
          queue.waiting--;
          lane.waiting--;
          if (slot.options.subTick) draft[slot.at] = codes[i] >> 3;
        } else if (edge < RELEASE) {
          bits = edge === HOLD ? bits | DOWN : bits & ~DOWN;
        } else if (bits & DOWN) {
          bits = ((bits & ~(DOWN | CANCEL)) ^ RELEASE_FLIP) | (edge === RELEASE ? 0 : CANCEL);
          lane.releasedIn = pass;
        } else {
          // A reset with nothing to release must still reach the reader, which may hold a buffered press.
          bits ^= CANCEL;
        }
        writeLane(draft, lane.nibble, bits);
      }
      edges.count = kept;
    },
  };
  return edges;
}
