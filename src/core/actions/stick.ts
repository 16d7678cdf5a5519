import { anything, range, shape } from '../check/rules.js';
import type { Checked, StickBinding, StickShape } from '../controls/bindings.js';
import { checkControl } from '../controls/catalog.js';
import { expand, type Route, wholeControl } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind, type Vector } from '../kind.js';
import type { ActionState, SnapshotPair, Transfer } from '../reader/action-state.js';
import { type Opposing, opposing, Pair } from '../reader/opposing.js';
import { ANALOG_LANES, DOWN, FULL_TILT, readInt, writeInt, writeTilt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import type { Change } from '../source/control.js';
import { sideAfter } from '../source/press.js';
import type { BoundAction, Link, MapperTools, Mapping } from '../toolkit.js';
import { createTilt, directionRoutes, STICK_RULES } from './tilt.js';
import { TiltHolder } from './tilt-lanes.js';

/** A direction of length at most 1, with y down. */
export interface Stick {
  readonly x: number;
  readonly y: number;
}

export interface StickSettings extends StickShape {
  /** Which of two opposite keys wins (SOCD). Default `'last'`. Right and down are the positive directions. */
  readonly opposing?: Opposing;
}

export interface StickOptions<Context extends string = string> extends StickSettings, ActionOptions<Context> {}

/**
 * What to divide by so that diagonals are no faster: the vector's length rounded up, or full tilt if that is more. It
 * uses Newton's method on integers, because `Math.sqrt` may differ between JavaScript engines.
 */
function overlength(x: number, y: number): number {
  const square = x * x + y * y;
  if (square <= FULL_TILT * FULL_TILT) return FULL_TILT;
  // One step up from full lands just above the root.
  let root = (FULL_TILT + square / FULL_TILT + 2) >> 1;
  while (root * root > square) root = (root + Math.floor(square / root)) >> 1;
  return root * root < square ? root + 1 : root;
}

/** A key, and a flick that is over, count as full tilt. An analog control that holds the lane gives its own. */
function levelOf({ winner, negative, positive }: Pair, tilt: number): number {
  const isHeld = (winner < 0 ? negative : positive) & DOWN;
  return !winner || (isHeld && tilt * winner > 0) ? tilt : winner * FULL_TILT;
}

class StickState implements Stick, ActionState {
  x = 0;
  y = 0;

  readonly #across = new Pair();
  readonly #along = new Pair();
  /** False while both pairs are at rest. A server then need not fetch them from memory for a stick that only tilts. */
  #keysBusy = false;

  advance(snapshots: SnapshotPair, slot: Slot): boolean {
    const { before, now } = snapshots;
    let changed = this.#keysBusy;
    for (let at = slot.nibble >> 1; at < slot.at; at++) changed ||= before[at] !== now[at];
    if (changed) {
      const across = this.#across.advance(snapshots, slot.nibble);
      this.#keysBusy = this.#along.advance(snapshots, slot.nibble + 2) || across;
    }
    return this.#keysBusy;
  }

  show(snapshot: Uint8Array, { at }: Slot): void {
    let x = readInt(snapshot, at, 2);
    let y = readInt(snapshot, at + 2, 2);
    if (this.#keysBusy && (this.#across.winner || this.#along.winner)) {
      // Before analog controls pressed lanes, a lane meant a key, which beat any tilt.
      const analog = snapshot[0] & ANALOG_LANES;
      x = levelOf(this.#across, analog && x);
      y = levelOf(this.#along, analog && y);
    }
    const length = overlength(x, y);
    this.x = x / length;
    this.y = y / length;
  }

  transfer(transfer: Transfer): void {
    this.#across.transfer(transfer);
    this.#along.transfer(transfer);
    this.#keysBusy = true;
  }

  obey(mode: Opposing): void {
    this.#across.mode = this.#along.mode = mode;
  }
}

export const STICK_DIRECTIONS = ['left', 'right', 'up', 'down'] as const;

export function stickRoutes(binding: unknown): Route[] {
  const rules = { ...STICK_RULES, left: anything, right: anything, up: anything, down: anything };
  const long = expand<StickShape & { control?: string }>(binding, rules);
  const whole = wholeControl(long.control, 'stick', STICK_DIRECTIONS);
  const axes = (whole?.axes ?? []).map(
    (name, i): Route => ({
      control: checkControl(name, Boolean),
      held: [],
      toward: 2 * i + 1,
      signed: true,
      shape: long,
    }),
  );
  return [...directionRoutes(long, STICK_DIRECTIONS), ...axes];
}

function map(action: BoundAction, tools: MapperTools): Mapping {
  const { slot } = action;
  const tilt = createTilt(action, tools);
  const holders = [new TiltHolder(action, tools), new TiltHolder(action, tools)];

  function update(link?: Link, change?: Change): void {
    tilt.measure();
    const bytes = tools.edit(slot);
    // A key beats any analog binding.
    let keys = 0;
    for (let lane = 0; lane < 4; lane++) keys += holders[lane >> 1].keysOn(lane);
    if (keys) bytes.fill(0, slot.at, slot.at + slot.size);
    else writeTilt(bytes, slot, tilt);
    if (link && !tilt.isWhole(link)) return;

    for (let axis = 0; axis < 2; axis++) {
      const holder = holders[axis];
      const level = keys ? 0 : axis ? tilt.levelY : tilt.levelX;
      const side = sideAfter(holder.lane < 0 ? 0 : (holder.lane & 1) * 2 - 1, level);
      holder.moveTo(side ? 2 * axis + +(side > 0) : -1, link, change);
      if (side) bytes[0] |= ANALOG_LANES;
      // A lane that is down with a tilt of 0 reads as a key, so a tiny tilt must not be rounded to 0.
      if (!readInt(bytes, slot.at + 2 * axis, 2))
        writeInt(bytes, slot.at + 2 * axis, 2, sideAfter(Math.sign(level), level));
    }
  }
  return { hear: update, refresh: update };
}

export const STICK: Kind = {
  name: 'stick',
  shape: 'stick',
  lanes: 4,
  size: () => 4,
  settings: { opposing },
  tuning: STICK_RULES,
  directions: STICK_DIRECTIONS,
  lanesPerQueue: 2,
  takes: 'stick',
  routes: stickRoutes,
  picksUp: true,
  followsDevice: true,
  map,
  encoding: {
    rule: () => shape({ x: range(-1, 1), y: range(-1, 1) }),
    write: (snapshot, slot, { x = 0, y = 0 }: Vector = {}) => writeTilt(snapshot, slot, { x, y }),
    invent: ({ tilt, choose }) => ({ x: choose([0, tilt()]), y: choose([0, tilt()]) }),
  },
  read: () => new StickState(),
  tune: (options: StickSettings) => options.opposing ?? 'last',
  levels: ['x', 'y'],
};

/** An action that points in any direction. */
export function stick<const Bindings extends readonly StickBinding[], Context extends string = never>(
  bindings: Bindings & Checked<Bindings>,
  options?: StickOptions<Context>,
): Definition<Stick, StickBinding, StickSettings, NoInfer<Context>, never> {
  return define(STICK, bindings, options);
}
