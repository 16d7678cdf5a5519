import { anything, oneOf } from '../check/rules.js';
import type { Checked, StickBinding, StickShape } from '../controls/bindings.js';
import { PAD_STICKS } from '../controls/names.js';
import { expand, type Route } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import { createTilt, directionRoutes, STICK_RULES } from '../mapper/analog.js';
import type { Cell, Frame, Transfer } from '../reader/cell.js';
import { type Opposing, opposing, Pair } from '../reader/opposing.js';
import { FULL_TILT, readInt, writeTilt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';

/** A direction of length at most 1, with y down. */
export interface Stick {
  readonly x: number;
  readonly y: number;
}

export interface StickSettings extends StickShape {
  /** Default `'last'`. Right and down are the positive directions. */
  readonly opposing?: Opposing;
}

export interface StickOptions<Context extends string = string> extends StickSettings, ActionOptions<Context> {}

/** The length of a tilt that is longer than full, rounded up. Newton's method, so that every engine agrees. */
function overlength(x: number, y: number): number {
  const square = x * x + y * y;
  if (square <= FULL_TILT * FULL_TILT) return FULL_TILT;
  // One step up from full lands just above the root.
  let root = (FULL_TILT + square / FULL_TILT + 2) >> 1;
  while (root * root > square) root = (root + Math.floor(square / root)) >> 1;
  return root * root < square ? root + 1 : root;
}

class StickCell implements Stick, Cell {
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

  advance(frame: Frame): boolean {
    const { before, now } = frame;
    let changed = this.#keysBusy;
    for (let at = this.#nibble >> 1; at < this.#at; at++) changed ||= before[at] !== now[at];
    if (changed) {
      const across = this.#across.advance(frame, this.#nibble);
      this.#keysBusy = this.#along.advance(frame, this.#nibble + 2) || across;
    }
    this.#show(now);
    return this.#keysBusy;
  }

  #show(snapshot: Uint8Array): void {
    // A key is as strong as a control can be.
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

function routes(binding: unknown): Route[] {
  const rules = { ...STICK_RULES, left: anything, right: anything, up: anything, down: anything };
  const shape = expand<StickShape & { control?: string }>(binding, rules);
  const directions = directionRoutes(shape, ['left', 'right', 'up', 'down']);
  const { control } = shape;
  if (control === undefined) return directions;
  oneOf(PAD_STICKS)(control, 'stick control');
  const axis = (letter: string, toward: number): Route => ({
    control: control.replace('Stick', letter),
    held: [],
    sign: 1,
    toward,
    signed: true,
    shape,
  });
  return [...directions, axis('X', 1), axis('Y', 3)];
}

const STICK: Kind = {
  name: 'stick',
  lanes: 4,
  size: () => 4,
  settings: { opposing },
  tuning: STICK_RULES,
  picksUp: true,
  routes,
  map(action, tools) {
    const { slot } = action;
    const tilt = createTilt(action, tools);
    return (_, link) => {
      if (link?.lane) return;
      tilt.measure();
      writeTilt(tools.edit(slot), slot, tilt);
    };
  },
  read: (slot) => new StickCell(slot),
};

/** An action that points in any direction. */
export function stick<const Bindings extends readonly StickBinding[], Context extends string = never>(
  bindings: Bindings & Checked<Bindings>,
  options?: StickOptions<Context>,
): Definition<Stick, StickBinding, StickSettings, NoInfer<Context>, never> {
  return define(STICK, bindings, options);
}
