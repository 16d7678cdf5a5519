import { anything, flag, range } from '../check/rules.js';
import type { AxisBinding, AxisShape, Checked } from '../controls/bindings.js';
import { expand, type Route, wholeControl } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import { type ActionState, PRESSED, type SnapshotPair, type Transfer } from '../reader/action-state.js';
import type { Duration } from '../reader/duration.js';
import { type Opposing, opposing, Pair, STEADY } from '../reader/opposing.js';
import { Repeat, type RepeatOptions, repeat } from '../reader/repeat.js';
import { DOWN, FULL_TILT, readInt, readTilt, stepLane, writeInt, writeTilt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import type { Change } from '../source/control.js';
import { sideAfter } from '../source/press.js';
import type { BoundAction, Link, MapperTools, Mapping } from '../toolkit.js';
import { AXIS_RULES, createTilt, directionRoutes } from './tilt.js';
import { TiltHolder } from './tilt-lanes.js';

export interface Axis {
  /** From -1 to 1. */
  readonly value: number;
  /** ±1 on a press, and then the repeats that fall on this tick. */
  readonly steps: number;
  /** Starts the repeat delay (DAS) again. With `wait`, it delays the next repeat by only that much (DAS cut delay). */
  cutCharge(wait?: Duration): void;
}

export interface AxisSettings extends AxisShape {
  readonly repeat?: RepeatOptions | false;
  /** Which direction wins when both are held (SOCD). Default `'last'`. */
  readonly opposing?: Opposing;
  /** Hold left and tap right: with this, left's repeat delay (DAS) keeps running, so it repeats at once afterwards. */
  readonly keepCharge?: boolean;
}

export interface AxisOptions<Context extends string = string> extends AxisSettings, ActionOptions<Context> {}

type AxisTuning = readonly [opposing: Opposing, repeat: Repeat, keepCharge: boolean];

class AxisState implements Axis, ActionState {
  value = 0;
  steps = 0;

  readonly #pair = new Pair();
  #negativeCharge = 0;
  #positiveCharge = 0;
  #repeat!: Repeat;
  #keepCharge = false;

  cutCharge(wait?: Duration): void {
    const { negative, positive } = this.#pair;
    if (negative & DOWN) this.#negativeCharge = this.#repeat.cut(this.#negativeCharge, wait);
    if (positive & DOWN) this.#positiveCharge = this.#repeat.cut(this.#positiveCharge, wait);
  }

  advance(snapshots: SnapshotPair, { nibble }: Slot): boolean {
    const { step } = snapshots;
    const pair = this.#pair;
    const previous = pair.winner;
    const busy = pair.advance(snapshots, nibble);
    const { winner } = pair;
    const edges = winner && (winner < 0 ? pair.negative : pair.positive);
    const takesOver = winner !== previous && !!(edges & STEADY);
    const restart = takesOver && !this.#keepCharge;
    this.#negativeCharge = restart && winner < 0 ? 0 : this.#recharge(this.#negativeCharge, pair.negative, step);
    this.#positiveCharge = restart && winner > 0 ? 0 : this.#recharge(this.#positiveCharge, pair.positive, step);

    // A key that was already held when a pause ended is neither steady nor pressed, so it gives no step.
    const charge = winner < 0 ? this.#negativeCharge : this.#positiveCharge;
    const repeats = edges & DOWN && edges & (STEADY | PRESSED) && this.#repeat.stepsAt(charge, step);
    this.steps = (winner * Math.max(edges & PRESSED || takesOver ? 1 : 0, repeats)) | 0;
    return busy;
  }

  #recharge(charge: number, edges: number, step: number): number {
    return edges & STEADY && !(edges & PRESSED) ? this.#repeat.chargeOn(charge, step) : 0;
  }

  transfer(transfer: Transfer): void {
    this.#pair.transfer(transfer);
    this.steps = transfer(this.steps);
    this.#negativeCharge = transfer(this.#negativeCharge);
    this.#positiveCharge = transfer(this.#positiveCharge);
  }

  /** A key reads as -1 or 1. An analog control sets a lane too, but then the stored tilt gives the value. */
  show(snapshot: Uint8Array, { at }: Slot): void {
    const tilt = readTilt(snapshot, at);
    const { winner } = this.#pair;
    this.value = (winner && tilt * winner <= 0 ? winner * FULL_TILT : tilt) / FULL_TILT;
  }

  obey(tuning: AxisTuning): void {
    [this.#pair.mode, this.#repeat, this.#keepCharge] = tuning;
  }
}

const DIRECTIONS = ['negative', 'positive'] as const;

function routes(binding: unknown): Route[] {
  const rules = { ...AXIS_RULES, negative: anything, positive: anything };
  const shape = expand<AxisShape & { control?: string }>(binding, rules);
  const control = wholeControl(shape.control, 'axis', DIRECTIONS);
  return [
    ...directionRoutes(shape, DIRECTIONS),
    ...(control ? [{ control, held: [], toward: 1, signed: true, shape }] : []),
  ];
}

function map(action: BoundAction, tools: MapperTools): Mapping {
  const { slot } = action;
  const tilt = createTilt(action, tools);
  const holder = new TiltHolder(action, tools);

  function update(link?: Link, change?: Change): void {
    tilt.measure();
    const toward = tilt.x > 0 ? 1 : 0;
    const level = Math.abs(tilt.levelX);
    const keysAgainst = holder.keysOn(1 - toward);
    holder.moveTo(sideAfter(+(holder.lane === toward), level) && !keysAgainst ? toward : -1, link, change);
    const bytes = tools.edit(slot);
    writeTilt(bytes, slot, tilt);
    // A lane that is down with a tilt of 0 reads as a key, at full strength. So a tiny tilt must not be rounded to 0.
    if (holder.keysOn(toward) + keysAgainst) writeInt(bytes, slot.at, 2, 0);
    else if (sideAfter(1, level) && !readInt(bytes, slot.at, 2)) writeInt(bytes, slot.at, 2, toward * 2 - 1);
  }

  return { hear: update, refresh: update };
}

export const AXIS: Kind = {
  name: 'axis',
  shape: 'axis',
  lanes: 2,
  size: () => 2,
  settings: { repeat, opposing, keepCharge: flag },
  tuning: AXIS_RULES,
  directions: DIRECTIONS,
  lanesPerQueue: 2,
  takes: 'axis',
  routes,
  picksUp: true,
  followsDevice: true,
  map,
  encoding: {
    rule: () => range(-1, 1),
    write(snapshot, slot, value: number = 0) {
      const side = sideAfter(0, value);
      stepLane(snapshot, slot.nibble, side < 0);
      stepLane(snapshot, slot.nibble + 1, side > 0);
      writeTilt(snapshot, slot, { x: value, y: 0 });
    },
    invent: (dice) => dice.tilt(),
  },
  read: () => new AxisState(),
  tune: ({ opposing = 'last', repeat, keepCharge }: AxisSettings, base): AxisTuning => [
    opposing,
    new Repeat(repeat, base),
    !!keepCharge,
  ],
  levels: ['value'],
  pulses: ['steps'],
};

/** An action that runs from -1 to 1. */
export function axis<const Bindings extends readonly AxisBinding[], Context extends string = never>(
  bindings: Bindings & Checked<Bindings>,
  options?: AxisOptions<Context>,
): Definition<Axis, AxisBinding, AxisSettings, NoInfer<Context>, never> {
  return define(AXIS, bindings, options);
}
