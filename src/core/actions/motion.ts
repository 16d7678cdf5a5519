import { range, shape } from '../check/rules.js';
import type { MotionBinding, MotionSettings, Region } from '../controls/bindings.js';
import { checkControl } from '../controls/catalog.js';
import { expand, region } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind, type Vector } from '../kind.js';
import type { ActionState, SnapshotPair, Transfer } from '../reader/action-state.js';
import { MOTION_PARTS, movedBetween, readInt, writeInt } from '../snapshot/bits.js';
import { isMove } from '../source/control.js';
import { gainOf, MOTION_RULES } from './tilt.js';

/** How far it moved during this tick: in pixels, for the wheel and a pinch in notches, and for a twist in degrees. */
export interface Motion {
  readonly x: number;
  readonly y: number;
}

export interface MotionOptions<Context extends string = string> extends MotionSettings, ActionOptions<Context> {}

class MotionState implements Motion, ActionState {
  x = 0;
  y = 0;

  readonly #at: number;

  constructor(at: number) {
    this.#at = at;
  }

  advance(snapshots: SnapshotPair): boolean {
    const from = snapshots.gap ? snapshots.now : snapshots.before;
    this.x = movedBetween(from, snapshots.now, this.#at) / MOTION_PARTS;
    this.y = movedBetween(from, snapshots.now, this.#at + 4) / MOTION_PARTS;
    return this.x !== 0 || this.y !== 0;
  }

  transfer(transfer: Transfer): void {
    this.x = transfer((this.x * MOTION_PARTS) | 0) / MOTION_PARTS;
    this.y = transfer((this.y * MOTION_PARTS) | 0) / MOTION_PARTS;
  }
}

/** Adds the whole parts of `exact`, for x and y, to the totals at `at`. The rest stays there for the next time. */
function addToTotals(snapshot: Uint8Array, at: number, exact: Float64Array): void {
  for (let i = 0; i < 2; i++) {
    const whole = Math.round(exact[i]);
    exact[i] = exact[i] - whole || 0;
    writeInt(snapshot, at + 4 * i, 4, (readInt(snapshot, at + 4 * i, 4) + whole) | 0);
  }
}

export const MOTION: Kind = {
  name: 'motion',
  shape: 'motion',
  lanes: 0,
  size: () => 8,
  tuning: MOTION_RULES,
  takes: 'motion',
  routes(binding) {
    const rules = { ...MOTION_RULES, region };
    const long = expand<MotionSettings & { control: string; region?: Region }>(binding, rules, 'control');
    const control = checkControl(long.control, (info) => info.motion, 'motion control');
    return [{ control, held: [], region: long.region, shape: long }];
  },
  map({ slot }, tools) {
    const remainder = new Float64Array(2);
    return {
      hear(link, change) {
        if (!isMove(change) || !tools.reaches(link)) return;
        const { last } = link.state;
        for (let i = 0; i < 2; i++) remainder[i] += (i ? last.dy : last.dx) * gainOf(link, i) * MOTION_PARTS;
        addToTotals(tools.edit(slot), slot.at, remainder);
      },
    };
  },
  encoding: {
    rule: () => shape({ x: range(-8e6, 8e6), y: range(-8e6, 8e6) }),
    write(snapshot, slot, { x = 0, y = 0 }: Vector = {}, remainder) {
      remainder[0] += x * MOTION_PARTS;
      remainder[1] += y * MOTION_PARTS;
      addToTotals(snapshot, slot.at, remainder);
    },
    invent: ({ tilt, choose }) => ({ x: tilt() * choose([1, 200]), y: tilt() * choose([1, 200]) }),
  },
  read: (slot) => new MotionState(slot.at),
  pulses: ['x', 'y'],
};

/** An action that adds up movement: the mouse, the wheel, a dragged finger, or a pinch or twist of two. */
export function motion<Context extends string = never>(
  bindings: readonly MotionBinding[],
  options?: MotionOptions<Context>,
): Definition<Motion, MotionBinding, MotionSettings, NoInfer<Context>, never> {
  return define(MOTION, bindings, options);
}
