import { flag, range, shape } from '../check/rules.js';
import type { Checked, StickBinding, StickShape } from '../controls/bindings.js';
import { TOUCH_POINTER } from '../controls/names.js';
import { POINTER_ROUTES, type Route, routeTo } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import { FULL_TILT, readTilt, writeInt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import type { Writable } from '../source/control.js';
import { sideAfter } from '../source/press.js';
import type { BoundAction, MapperTools, Mapping } from '../toolkit.js';
import { inventPlace, type Pointer, PointerState, writePointer } from './pointer.js';
import { pointingOf } from './pointing.js';
import { STICK_DIRECTIONS, stickRoutes } from './stick.js';
import { createTilt, STICK_RULES } from './tilt.js';
import { isByPlayer } from './tilt-lanes.js';

/** The pointer, moved by a mouse, a pen, a finger or a stick: whichever moved last. */
export interface Cursor extends Pointer {
  /** It is on the element. False before any pointer is seen, after the mouse has left, and after a finger has lifted. */
  readonly over: boolean;
  /** One of its bindings moved it last, and not a mouse, pen or finger. */
  readonly steered: boolean;
  /** While `steered`: the way that the stick points or last pointed, of length 1, with y down. Otherwise 0. */
  readonly directionX: number;
  readonly directionY: number;
}

export interface CursorSettings extends StickShape {
  /** At full tilt, in widths of the element per second. Default 0.8. */
  readonly speed?: number;
  /** The element's width over its height, so that it goes as fast down as across. Default: as measured. */
  readonly aspect?: number;
}

export interface CursorOptions<Context extends string = string> extends CursorSettings, ActionOptions<Context> {}

/** One tick of a cursor, for a writer. What is left out stays as it was, but a new place is `over` by default. */
export type CursorValue = Partial<Omit<Cursor, 'steered'>>;

// After a pointer's four bytes.
const DIRECTION = 4;
const OVER = 8;

function writeState(snapshot: Uint8Array, { at }: Slot, value: CursorValue): void {
  if (value.over !== undefined) snapshot[at + OVER] = +value.over;
  for (let i = 0; i < 2; i++) {
    const part = i ? value.directionY : value.directionX;
    if (part !== undefined) writeInt(snapshot, at + DIRECTION + 2 * i, 2, (part * FULL_TILT + Math.sign(part) / 2) | 0);
  }
}

export class CursorState extends PointerState implements Cursor {
  over = false;
  steered = false;
  directionX = 0;
  directionY = 0;

  override show(snapshot: Uint8Array, slot: Slot): void {
    super.show(snapshot, slot);
    this.over = !!(snapshot[slot.at + OVER] & 1);
    this.directionX = readTilt(snapshot, slot.at + DIRECTION) / FULL_TILT;
    this.directionY = readTilt(snapshot, slot.at + DIRECTION + 2) / FULL_TILT;
    this.steered = this.directionX !== 0 || this.directionY !== 0;
  }
}

/** A stick's bindings. A key only steers here, at full tilt, and is never a press, so the cursor needs no lanes. */
function routes(binding: unknown): Route[] {
  const all = stickRoutes(binding);
  const shared = all.find((route) => route.shape)?.shape ?? { ...(binding as StickShape) };
  return all.map((route) => (route.shape ? route : { ...route, lane: undefined, toward: route.lane, shape: shared }));
}

/** How many taps may wait for a tick. */
const MOST_TAPS = 64;

function map(action: BoundAction, tools: MapperTools): Mapping {
  const { slot } = action;
  // A player who raises the sensitivity wants a faster cursor.
  const tilt = createTilt(action, tools, Infinity);
  const pointing = pointingOf(tools);
  const state = { over: false, directionX: 0, directionY: 0 };
  pointing.steerable = true;
  pointing.x = pointing.y = 0.5;
  /** What moves it on this tick. */
  const push = { x: 0, y: 0 };
  /** For x and y: the side to which it is pressed, and whether no tick has shown that press yet. */
  const sides = [0, 0];
  const unshown = [false, false];
  /** The lanes of presses that ended before a tick showed them. Each gets a tick of its own, at full tilt. */
  const taps: number[] = [];

  const isTilted = (): boolean => tilt.x !== 0 || tilt.y !== 0;

  function aim(): void {
    const length = Math.sqrt(push.x * push.x + push.y * push.y);
    state.directionX = push.x / length;
    state.directionY = push.y / length;
  }

  function update(byPlayer: boolean, mayTakeOver: boolean): void {
    for (let axis = 0; axis < 2; axis++) {
      const side = sideAfter(sides[axis], axis ? tilt.levelY : tilt.levelX);
      if (side === sides[axis]) continue;
      if (unshown[axis] && taps.length < MOST_TAPS) taps.push(2 * axis + +(sides[axis] > 0));
      else if (unshown[axis]) tools.input.dropped++;
      unshown[axis] = !!side && byPlayer;
      sides[axis] = side;
    }
    if (!action.active) taps.length = 0;
    mapping.moving = isTilted() || taps.length > 0;
    if (!isTilted() || !mayTakeOver) return;
    // A stick that is let go does not come back in a straight line, so it aims on taking over, and then once a tick.
    push.x = tilt.x;
    push.y = tilt.y;
    if (!pointing.steered) aim();
    pointing.steer();
  }

  pointing.followers.push({
    show(shown) {
      if (!pointing.steered) state.directionX = state.directionY = 0;
      state.over = shown.present && shown.x >= 0 && shown.x <= 1 && shown.y >= 0 && shown.y <= 1;
      writePointer(tools.edit(slot), slot, shown);
      writeState(tools.edit(slot), slot, state);
    },
  });

  const mapping: Writable<Mapping> = {
    moving: true,
    hear(link, change) {
      if (!link.route.shape || !tools.precedence.owns(link.state) || !tilt.isWhole(link)) return;
      tilt.measure();
      update(isByPlayer(change), true);
    },
    refresh() {
      const wasTilted = isTilted();
      tilt.measure();
      update(false, !wasTilted);
      tools.edit(slot);
    },
    tick(span) {
      const tap = taps.shift() ?? -1;
      push.x = tap === 0 || tap === 1 ? tap * 2 - 1 : tilt.x;
      push.y = tap > 1 ? tap * 2 - 5 : tilt.y;
      for (let axis = 0; axis < 2; axis++) unshown[axis] &&= tap >> 1 === axis;
      mapping.moving = isTilted() || taps.length > 0;
      if (!pointing.steered) return;
      const { speed = 0.8, aspect = pointing.aspect || 1 } = slot.options as CursorSettings;
      const step = (speed * span.length) / 1000;
      pointing.x = Math.min(1, Math.max(0, pointing.x + push.x * step));
      pointing.y = Math.min(1, Math.max(0, pointing.y + push.y * step * aspect));
      if (push.x || push.y) aim();
    },
    // After a hand-over a mouse has its own position, but a stick's cursor goes on from where the recording left it.
    adopt(last) {
      const recorded = new CursorState();
      recorded.show(last, slot);
      if (!recorded.steered) return;
      pointing.steer();
      pointing.x = recorded.x;
      pointing.y = recorded.y;
      state.directionX = recorded.directionX;
      state.directionY = recorded.directionY;
    },
  };
  return mapping;
}

export const CURSOR: Kind = {
  name: 'cursor',
  shape: 'pointer',
  lanes: 0,
  size: () => 9,
  tuning: { ...STICK_RULES, speed: range(0, 100), aspect: range(0.01, 100) },
  directions: STICK_DIRECTIONS,
  takes: 'stick',
  routes,
  builtIn: [...POINTER_ROUTES, routeTo(TOUCH_POINTER)],
  followsDevice: true,
  map,
  encoding: {
    rule: () =>
      shape({ x: range(0, 1), y: range(0, 1), over: flag, directionX: range(-1, 1), directionY: range(-1, 1) }),
    write(snapshot, slot, value: CursorValue = {}) {
      writePointer(snapshot, slot, value);
      writeState(snapshot, slot, (value.x ?? value.y) === undefined ? value : { ...value, over: value.over ?? true });
    },
    invent(dice) {
      const x = dice.tilt();
      const stick = { directionX: x, directionY: dice.choose([-1, 1]) * Math.sqrt(1 - x * x) };
      const mouse = { directionX: 0, directionY: 0, over: dice.random() < 0.8 };
      return { ...inventPlace(dice), ...dice.choose<CursorValue>([stick, mouse]) };
    },
  },
  read: () => new CursorState(),
  levels: ['x', 'y', 'over', 'directionX', 'directionY'],
};

/**
 * The pointer, with whether it is over the element. Its `bindings`, which are those of a `stick`, steer it as well, and
 * the input's `pointer()`, drags and regions go by the same place.
 */
export function cursor<const Bindings extends readonly StickBinding[], Context extends string = never>(
  bindings?: Bindings & Checked<Bindings>,
  options?: CursorOptions<Context>,
): Definition<Cursor, StickBinding, CursorSettings, NoInfer<Context>, never> {
  return define(CURSOR, bindings ?? [], options);
}
