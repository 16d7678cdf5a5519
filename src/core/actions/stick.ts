import { anything, range, shape } from '../check/rules.js';
import type { Checked, StickBinding, StickShape } from '../controls/bindings.js';
import { checkControl } from '../controls/catalog.js';
import { expand, type Route, wholeControl } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind, type Vector } from '../kind.js';
import type { ActionState, SnapshotPair, Transfer } from '../reader/action-state.js';
import { type Opposing, opposing, Pair } from '../reader/opposing.js';
import { FULL_TILT, readInt, writeTilt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import { createTilt, directionRoutes, STICK_RULES } from './tilt.js';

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

class StickState implements Stick, ActionState {
  x = 0;
  y = 0;

  readonly #nibble: number;
  readonly #at: number;
  readonly #across = new Pair();
  readonly #along = new Pair();
  /** False while both pairs are at rest. A server then need not fetch them from memory for a stick that only tilts. */
  #keysBusy = false;

  constructor(slot: Slot) {
    this.#nibble = slot.nibble;
    this.#at = slot.at;
  }

  advance(snapshots: SnapshotPair): boolean {
    const { before, now } = snapshots;
    let changed = this.#keysBusy;
    for (let at = this.#nibble >> 1; at < this.#at; at++) changed ||= before[at] !== now[at];
    if (changed) {
      const across = this.#across.advance(snapshots, this.#nibble);
      this.#keysBusy = this.#along.advance(snapshots, this.#nibble + 2) || across;
    }
    this.#show(now);
    return this.#keysBusy;
  }

  #show(snapshot: Uint8Array): void {
    // A key counts as full tilt, so it beats any analog binding.
    const keys = this.#keysBusy && (this.#across.winner || this.#along.winner);
    const x = keys ? this.#across.winner * FULL_TILT : readInt(snapshot, this.#at, 2);
    const y = keys ? this.#along.winner * FULL_TILT : readInt(snapshot, this.#at + 2, 2);
    const length = overlength(x, y);
    this.x = x / length;
    this.y = y / length;
  }

  transfer(transfer: Transfer, last: Uint8Array): void {
    this.#across.transfer(transfer);
    this.#along.transfer(transfer);
    this.#keysBusy = true;
    this.#show(last);
  }

  tune(options: StickOptions): unknown {
    this.#across.mode = this.#along.mode = options.opposing ?? 'last';
    return this.#across.mode;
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

export const STICK: Kind = {
  name: 'stick',
  shape: 'stick',
  lanes: 4,
  size: () => 4,
  settings: { opposing },
  tuning: STICK_RULES,
  directions: STICK_DIRECTIONS,
  takes: 'stick',
  routes: stickRoutes,
  picksUp: true,
  followsDevice: true,
  map(action, tools) {
    const { slot } = action;
    const tilt = createTilt(action, tools);
    function refresh(): void {
      tilt.measure();
      writeTilt(tools.edit(slot), slot, tilt);
    }
    return { hear: (link) => link.lane || refresh(), refresh };
  },
  encoding: {
    rule: () => shape({ x: range(-1, 1), y: range(-1, 1) }),
    write: (snapshot, slot, { x = 0, y = 0 }: Vector = {}) => writeTilt(snapshot, slot, { x, y }),
    invent: ({ tilt, choose }) => ({ x: choose([0, tilt()]), y: choose([0, tilt()]) }),
  },
  read: (slot) => new StickState(slot),
  levels: ['x', 'y'],
};

/** An action that points in any direction. */
export function stick<const Bindings extends readonly StickBinding[], Context extends string = never>(
  bindings: Bindings & Checked<Bindings>,
  options?: StickOptions<Context>,
): Definition<Stick, StickBinding, StickSettings, NoInfer<Context>, never> {
  return define(STICK, bindings, options);
}
