import { anything, flag, oneOf } from '../check/rules.js';
import type { AxisBinding, AxisShape, Checked } from '../controls/bindings.js';
import { AXES } from '../controls/names.js';
import { expand, type Route } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import { AXIS_RULES, createTilt, directionRoutes } from '../mapper/analog.js';
import { ABORT, HOLD, PRESS, RELEASE } from '../mapper/edges.js';
import { type Mapped, type MapperTools, PRESS_AT, RELEASE_AT } from '../mapper/parts.js';
import { type Cell, countOn, type Frame, PRESSED, type Transfer } from '../reader/cell.js';
import type { Duration } from '../reader/duration.js';
import { type Opposing, opposing, Pair, STEADY } from '../reader/opposing.js';
import { cut, type Repeat, type RepeatOptions, repeat, repeatsAt, toRepeat } from '../reader/repeat.js';
import { DOWN, FULL_TILT, readInt, writeTilt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import { CANCELLED } from '../source/hub.js';

export interface Axis {
  /** From -1 to 1. */
  readonly value: number;
  /** ±1 on a press, and then the repeats that fall on this tick. */
  readonly steps: number;
  /** Starts the repeat delay again, or holds the next repeat back for only `wait`. */
  cutCharge(wait?: Duration): void;
}

export interface AxisSettings extends AxisShape {
  readonly repeat?: RepeatOptions | false;
  /** Default `'last'`. */
  readonly opposing?: Opposing;
  /** A held direction goes on charging while the other one wins, so it takes over with no new delay. */
  readonly keepCharge?: boolean;
}

export interface AxisOptions<Context extends string = string> extends AxisSettings, ActionOptions<Context> {}

const recharge = (charge: number, edges: number): number =>
  edges & STEADY && !(edges & PRESSED) ? countOn(charge) : 0;

class AxisCell implements Axis, Cell {
  value = 0;
  steps = 0;

  readonly #nibble: number;
  readonly #at: number;
  readonly #pair = new Pair();
  #negativeCharge = 0;
  #positiveCharge = 0;
  #repeat: Repeat;
  #keepCharge = false;

  constructor(slot: Slot) {
    this.#nibble = slot.nibble;
    this.#at = slot.at;
  }

  cutCharge(wait?: Duration): void {
    const { negative, positive } = this.#pair;
    if (negative & DOWN) this.#negativeCharge = cut(this.#repeat, this.#negativeCharge, wait);
    if (positive & DOWN) this.#positiveCharge = cut(this.#repeat, this.#positiveCharge, wait);
  }

  advance(frame: Frame): boolean {
    const pair = this.#pair;
    const previous = pair.winner;
    const busy = pair.advance(frame, this.#nibble);
    const { winner } = pair;
    const edges = winner && (winner < 0 ? pair.negative : pair.positive);
    const takesOver = winner !== previous && !!(edges & STEADY);
    const restart = takesOver && !this.#keepCharge;
    this.#negativeCharge = restart && winner < 0 ? 0 : recharge(this.#negativeCharge, pair.negative);
    this.#positiveCharge = restart && winner > 0 ? 0 : recharge(this.#positiveCharge, pair.positive);

    // A direction that was picked up is neither steady nor pressed, and takes no step.
    const repeating = edges & DOWN && edges & (STEADY | PRESSED);
    const repeats = repeating ? repeatsAt(this.#repeat, winner < 0 ? this.#negativeCharge : this.#positiveCharge) : 0;
    this.steps = (winner * Math.max(edges & PRESSED || takesOver ? 1 : 0, repeats)) | 0;
    this.#show(frame.now);
    return busy;
  }

  /** An analog control holds a lane too, and then its tilt says how far. */
  #show(snapshot: Uint8Array): void {
    const tilt = Math.max(-FULL_TILT, readInt(snapshot, this.#at, 2));
    const { winner } = this.#pair;
    this.value = (winner && tilt * winner <= 0 ? winner * FULL_TILT : tilt) / FULL_TILT;
  }

  transfer(transfer: Transfer, last: Uint8Array): void {
    this.#pair.transfer(transfer);
    this.steps = transfer(this.steps);
    this.#negativeCharge = transfer(this.#negativeCharge);
    this.#positiveCharge = transfer(this.#positiveCharge);
    this.#show(last);
  }

  tune(options: AxisOptions, tickRate: number): unknown {
    this.#pair.mode = options.opposing ?? 'last';
    this.#repeat = toRepeat(options.repeat, tickRate);
    this.#keepCharge = !!options.keepCharge;
    return [this.#pair.mode, this.#repeat, this.#keepCharge];
  }
}

function routes(binding: unknown): Route[] {
  const rules = { ...AXIS_RULES, negative: anything, positive: anything };
  const shape = expand<AxisShape & { control?: string }>(binding, rules);
  const directions = directionRoutes(shape, ['negative', 'positive']);
  const { control } = shape;
  if (control === undefined) return directions;
  oneOf([...AXES, 'PadLeftTrigger', 'PadRightTrigger'])(control, 'axis control');
  return [...directions, { control, held: [], sign: 1, toward: 1, signed: true, shape }];
}

function map(action: Mapped, tools: MapperTools): Mapped['update'] {
  const { slot, lanes } = action;
  const tilt = createTilt(action, tools);
  /** The lane that the tilt holds, so that a stick steps through a menu as keys do, or -1. */
  let holding = -1;

  return (change) => {
    tilt.measure();
    const toward = tilt.x > 0 ? 1 : 0;
    const keysWith = lanes[toward].holders - +(holding === toward);
    const keysAgainst = lanes[1 - toward].holders - +(holding === 1 - toward);
    const far = holding === toward ? tilt.raw > RELEASE_AT : tilt.raw >= PRESS_AT;
    const next = far && !keysAgainst ? toward : -1;
    if (next !== holding) {
      if (holding >= 0) tools.edges.lift(lanes[holding], change === CANCELLED ? ABORT : RELEASE);
      if (next >= 0) tools.edges.hold(lanes[next], change === CANCELLED ? HOLD : PRESS);
      holding = next;
    }
    // A key is as strong as a control can be.
    if (keysWith + keysAgainst) tilt.x = 0;
    writeTilt(tools.edit(slot), slot, tilt);
  };
}

const AXIS: Kind = {
  name: 'axis',
  lanes: 2,
  size: () => 2,
  settings: { repeat, opposing, keepCharge: flag },
  tuning: AXIS_RULES,
  picksUp: true,
  routes,
  map,
  read: (slot) => new AxisCell(slot),
};

/** An action that runs from -1 to 1. */
export function axis<const Bindings extends readonly AxisBinding[], Context extends string = never>(
  bindings: Bindings & Checked<Bindings>,
  options?: AxisOptions<Context>,
): Definition<Axis, AxisBinding, AxisSettings, NoInfer<Context>, never> {
  return define(AXIS, bindings, options);
}
