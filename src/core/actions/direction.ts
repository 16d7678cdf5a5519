import { ofType, oneOf } from '../check/rules.js';
import type { Checked, StickBinding, StickShape } from '../controls/bindings.js';
import { DIRECTIONS, HAND_SWIPE } from '../controls/names.js';
import { type Route, routeTo } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import {
  type ActionState,
  FORGET,
  PRESSED,
  readEdges,
  type SnapshotPair,
  type Transfer,
} from '../reader/action-state.js';
import { type Duration, duration, toCount } from '../reader/duration.js';
import { History } from '../reader/history.js';
import { Repeat, type RepeatOptions, repeat } from '../reader/repeat.js';
import { DOWN, stepLane } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import type { Change } from '../source/control.js';
import { sideAfter } from '../source/press.js';
import type { BoundAction, Link, MapperTools, Mapping } from '../toolkit.js';
import { STICK_DIRECTIONS, stickRoutes } from './stick.js';
import { createTilt, STICK_RULES } from './tilt.js';
import { isByPlayer, TiltHolder } from './tilt-lanes.js';

type StickDirection = (typeof STICK_DIRECTIONS)[number];

/** One of four ways at a time, for a game on a grid. */
export interface FourWay {
  /** The direction of this tick's press or repeat, if it has one. */
  readonly value: StickDirection | undefined;
  /** The same as a step on a grid: -1, 0 or 1, with y down. */
  readonly x: number;
  readonly y: number;
  /** Uses up the oldest waiting direction that `accept` allows, and drops those before it. */
  take(accept?: (direction: StickDirection) => boolean): StickDirection | undefined;
}

export interface DirectionSettings extends Pick<StickShape, 'deadZone' | 'invertX' | 'invertY'> {
  /** The latest held direction repeats. */
  readonly repeat?: RepeatOptions | false;
  /** For how long a direction waits for `take`. Default 1000 ms. */
  readonly buffer?: Duration;
}

export interface DirectionOptions<Context extends string = string> extends DirectionSettings, ActionOptions<Context> {}

/** A stick's bindings, or `'Swipe'` for the four swipes. */
export type DirectionBinding = StickBinding | 'Swipe' | { readonly control: 'Swipe' };

/** More directions than fingers can make in a second. Past this the oldest stops waiting. */
const MOST_WAITING = 32;

class DirectionState implements FourWay, ActionState {
  value: StickDirection | undefined = undefined;
  x = 0;
  y = 0;

  /** The lanes that a press holds, and those that wait for `take`. */
  readonly #held = new History(4);
  readonly #waiting = new History(MOST_WAITING);
  #charge = 0;
  #repeat!: Repeat;
  #buffer = 0;

  take(accept?: (direction: StickDirection) => boolean): StickDirection | undefined {
    if (accept !== undefined) ofType('function')(accept, 'accept');
    for (let i = this.#waiting.count - 1; i >= 0; i--) {
      const way = STICK_DIRECTIONS[this.#waiting.entries[i] & 3];
      if (accept && !accept(way)) continue;
      this.#waiting.count = Math.min(i, this.#waiting.count);
      return way;
    }
    return undefined;
  }

  advance(snapshots: SnapshotPair, { nibble }: Slot): boolean {
    const { step } = snapshots;
    const held = this.#held;
    const waiting = this.#waiting;
    waiting.age(step, this.#buffer);
    const before = held.latest;
    let pressed = -1;
    for (let lane = 0; lane < 4; lane++) {
      const edges = readEdges(snapshots, nibble + lane);
      if (edges & FORGET) waiting.count = 0;
      if (edges & PRESSED) pressed = lane;
      if (edges & PRESSED || !(edges & DOWN)) held.remove(lane);
      if (edges & PRESSED && edges & DOWN) held.add(lane);
    }

    const { latest } = held;
    const isSteady = latest >= 0 && latest === before && pressed < 0;
    this.#charge = isSteady ? this.#repeat.chargeOn(this.#charge, step) : 0;
    const repeats = isSteady && this.#repeat.stepsAt(this.#charge, step) > 0;
    this.#point(repeats ? latest : pressed);
    // A slow game would go on taking repeats for a second after the release, so only one waits at a time.
    if (pressed >= 0) waiting.add(pressed);
    else if (repeats && waiting.latest !== latest) waiting.add(latest);
    return held.count + waiting.count > 0 || this.value !== undefined;
  }

  #point(lane: number): void {
    this.value = lane < 0 ? undefined : STICK_DIRECTIONS[lane];
    this.x = +(lane === 1) - +(lane === 0);
    this.y = +(lane === 3) - +(lane === 2);
  }

  transfer(transfer: Transfer): void {
    this.#point(Math.min(3, transfer(STICK_DIRECTIONS.indexOf(this.value as StickDirection))));
    this.#charge = transfer(this.#charge);
    this.#held.transfer(transfer);
    this.#waiting.transfer(transfer);
  }

  obey(tuning: readonly [repeat: Repeat, buffer: number]): void {
    [this.#repeat, this.#buffer] = tuning;
  }
}

function routes(binding: unknown): Route[] {
  if (((binding as { control?: unknown })?.control ?? binding) !== HAND_SWIPE) return stickRoutes(binding);
  const swipes = DIRECTIONS.map((way) =>
    routeTo(HAND_SWIPE + way, STICK_DIRECTIONS.indexOf(way.toLowerCase() as StickDirection)),
  );
  return [...swipes, routeTo(HAND_SWIPE)];
}

/** A stick that is rolled along its rim turns to a new direction once this much of its tilt is that way. */
const ROLLED = 0.85;

function map(action: BoundAction, tools: MapperTools): Mapping {
  const tilt = createTilt(action, tools);
  const holder = new TiltHolder(action, tools);
  /** The stick is out of its centre, so it has made its move or was found so. */
  let isOut = false;

  function update(link?: Link, change?: Change): void {
    if (link && (link.lane || !tilt.isWhole(link))) return;
    tilt.measure();
    const { levelX, levelY } = tilt;
    const isAcross = Math.abs(levelX) > Math.abs(levelY);
    const strongest = isAcross ? levelX : levelY;
    const lane = (isAcross ? 0 : 2) + +(strongest > 0);
    const wasOut = isOut;
    // A fast stick passes its centre between two polls.
    const swung = holder.lane === (lane ^ 1);
    isOut = !!sideAfter(+isOut, Math.sqrt(levelX * levelX + levelY * levelY));
    if (!isOut) holder.moveTo(-1, link, change);
    else if (isByPlayer(change) && (!wasOut || swung || (Math.abs(strongest) > ROLLED && holder.lane >= 0))) {
      holder.moveTo(lane, link, change);
    }
  }
  return { hear: update, refresh: update };
}

export const DIRECTION: Kind = {
  name: 'direction',
  shape: 'stick',
  lanes: 4,
  size: () => 0,
  settings: { repeat, buffer: duration },
  tuning: { deadZone: STICK_RULES.deadZone, invertX: STICK_RULES.invertX, invertY: STICK_RULES.invertY },
  directions: STICK_DIRECTIONS,
  lanesPerQueue: 4,
  takes: 'stick',
  routes,
  map,
  encoding: {
    rule: () => oneOf(STICK_DIRECTIONS),
    write(snapshot, slot, value?: StickDirection) {
      for (const [lane, way] of STICK_DIRECTIONS.entries())
        stepLane(snapshot, slot.nibble + lane, way === value && 'tap');
    },
    invent: (dice) => dice.choose(STICK_DIRECTIONS),
  },
  read: () => new DirectionState(),
  tune: ({ repeat, buffer = 1000 }: DirectionSettings, base) => [new Repeat(repeat, base), toCount(buffer, base, 1)],
  pulses: ['value'],
};

/** A four-way action. Each key press, swipe or flick of a stick gives one direction, on one tick, in order. */
export function direction<const Bindings extends readonly DirectionBinding[], Context extends string = never>(
  bindings: Bindings & Checked<Bindings>,
  options?: DirectionOptions<Context>,
): Definition<FourWay, DirectionBinding, DirectionSettings, NoInfer<Context>, never> {
  return define(DIRECTION, bindings, options);
}
