import { range, shape } from '../check/rules.js';
import type { MotionBinding, MotionSettings, Region } from '../controls/bindings.js';
import { checkControl, findControl } from '../controls/catalog.js';
import { expand, type Route, region } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind, type Vector } from '../kind.js';
import type { ActionState, SnapshotPair, Transfer } from '../reader/action-state.js';
import { MOTION_PARTS, movedBetween, readInt, writeInt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import { isMove, type Writable } from '../source/control.js';
import type { BoundAction, MapperTools, Mapping } from '../toolkit.js';
import { stickRoutes } from './stick.js';
import { createTilt, gainOf, MOTION_RULES } from './tilt.js';

/** How far it moved during this tick: in pixels, for the wheel and a pinch in notches, and for a twist in degrees. */
export interface Motion {
  readonly x: number;
  readonly y: number;
}

interface LookSettings extends MotionSettings {
  /** How far a stick at full tilt moves it in a second, before `sensitivity`. Default 800. */
  readonly speed?: number;
}

export interface MotionOptions<Context extends string = string> extends LookSettings, ActionOptions<Context> {}

class MotionState implements Motion, ActionState {
  x = 0;
  y = 0;

  advance(snapshots: SnapshotPair, { at }: Slot): boolean {
    const from = snapshots.gap ? snapshots.now : snapshots.before;
    this.x = movedBetween(from, snapshots.now, at) / MOTION_PARTS;
    this.y = movedBetween(from, snapshots.now, at + 4) / MOTION_PARTS;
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

function routes(binding: unknown): Route[] {
  if (findControl((binding as { control: string })?.control ?? binding)?.stick) return stickRoutes(binding);
  const long = expand<MotionSettings & { control: string; region?: Region }>(
    binding,
    { ...MOTION_RULES, region },
    'control',
  );
  const control = checkControl(long.control, (info) => info.motion || info.stick, 'motion control');
  return [{ control, held: [], region: long.region, shape: long }];
}

function map(action: BoundAction, tools: MapperTools): Mapping {
  const { slot } = action;
  const remainder = new Float64Array(2);
  const tilt = createTilt(action, tools, Infinity);

  function refresh(): void {
    tilt.measure();
    mapping.moving = tilt.x !== 0 || tilt.y !== 0;
  }

  const mapping: Writable<Mapping> = {
    moving: false,
    refresh,
    hear(link, change) {
      if (link.route.toward !== undefined) return refresh();
      if (!isMove(change) || !tools.precedence.reaches(link)) return;
      const { last } = link.state;
      for (let i = 0; i < 2; i++) remainder[i] += (i ? last.dy : last.dx) * gainOf(link, i) * MOTION_PARTS;
      addToTotals(tools.edit(slot), slot.at, remainder);
    },
    tick(span) {
      if (!mapping.moving) return;
      const step = (((slot.options as MotionOptions).speed ?? 800) * span.length * MOTION_PARTS) / 1000;
      remainder[0] += tilt.x * step;
      remainder[1] += tilt.y * step;
      addToTotals(tools.edit(slot), slot.at, remainder);
    },
  };
  return mapping;
}

export const MOTION: Kind = {
  name: 'motion',
  shape: 'motion',
  lanes: 0,
  size: () => 8,
  tuning: { ...MOTION_RULES, speed: range(0, 100_000) },
  takes: 'motion',
  routes,
  map,
  encoding: {
    rule: () => shape({ x: range(-8e6, 8e6), y: range(-8e6, 8e6) }),
    write(snapshot, slot, { x = 0, y = 0 }: Vector = {}, remainder) {
      remainder[0] += x * MOTION_PARTS;
      remainder[1] += y * MOTION_PARTS;
      addToTotals(snapshot, slot.at, remainder);
    },
    invent: ({ tilt, choose }) => ({ x: tilt() * choose([1, 200]), y: tilt() * choose([1, 200]) }),
  },
  read: () => new MotionState(),
  pulses: ['x', 'y'],
};

/** An action that adds up movement: the mouse, the wheel, a dragged finger, a pinch or twist of two, or a stick. */
export function motion<Context extends string = never>(
  bindings: readonly MotionBinding[],
  options?: MotionOptions<Context>,
): Definition<Motion, MotionBinding, LookSettings, NoInfer<Context>, never> {
  return define(MOTION, bindings, options);
}
