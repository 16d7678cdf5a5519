import { flag, oneOf, range, text } from '../check/rules.js';
import type { ButtonBinding, Checked } from '../controls/bindings.js';
import { buttonRoute } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import {
  ABORTED,
  type ActionState,
  FORGET,
  PRESSED,
  RELEASED,
  readEdges,
  type SnapshotPair,
  type Transfer,
} from '../reader/action-state.js';
import { countOn, type Duration, duration, type TimeBase, toCount } from '../reader/duration.js';
import { Repeat, type RepeatOptions, repeat } from '../reader/repeat.js';
import { DOWN, type LaneValue, stepLane } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';

export interface Button {
  /** Down at the end of this tick. */
  readonly down: boolean;
  /** True on exactly one tick for each press. */
  readonly pressed: boolean;
  readonly released: boolean;
  /** This tick's release is not the player's: focus was lost, a pad was unplugged, the game was paused. */
  readonly cancelled: boolean;
  /** One word for a `switch`. A tap inside one tick reads `'pressed'`, and then `'up'`. */
  readonly state: 'up' | 'pressed' | 'held' | 'released';
  /** For how many ticks it has been down, this one included. */
  readonly downTicks: number;
  /** 1 on the press, and then the repeats that fall on this tick. */
  readonly steps: number;
  /** With the `subTick` option: how far into its tick this tick's press came, from 0 to 255/256. Otherwise 0. */
  readonly subTick: number;
  /** True once for a press made on this tick, or within the `buffer`. */
  consume(): boolean;
  /** Starts the repeat delay (DAS) again, or holds the next repeat back for only `wait`. */
  cutCharge(wait?: Duration): void;
}

export interface ButtonSettings {
  /** For how long `consume()` still finds a press. */
  readonly buffer?: Duration;
  readonly repeat?: RepeatOptions | false;
  /** One press holds the button down and the next lets it go. */
  readonly toggle?: boolean;
  /** How many presses may wait for a tick. Default: the input's, which is 64. */
  readonly maxWaiting?: number;
}

export interface ButtonOptions<Context extends string = string> extends ButtonSettings, ActionOptions<Context> {
  /** Buttons with the same name here give one press per tick between them, in arrival order. */
  readonly queue?: string;
  /** Adds a byte to the snapshot, for `subTick`. */
  readonly subTick?: boolean;
}

export const maxWaiting = range(1, 4096, true);

function showEdges(button: ButtonState, edges: number): void {
  button.down = !!(edges & DOWN);
  button.pressed = !!(edges & PRESSED);
  button.released = !!(edges & RELEASED);
  button.cancelled = !!(edges & ABORTED);
  button.state = button.pressed ? 'pressed' : button.down ? 'held' : button.released ? 'released' : 'up';
}

type ButtonTuning = readonly [buffer: number, repeat: Repeat];

export const tuneButton = (options: ButtonSettings, base: TimeBase): ButtonTuning => [
  toCount(options.buffer ?? 0, base, 1),
  new Repeat(options.repeat, base),
];

/** A server holds many thousands of these, so it has few fields and no private method, which would cost one. */
export class ButtonState implements Button, ActionState {
  down = false;
  pressed = false;
  released = false;
  cancelled = false;
  state: Button['state'] = 'up';
  downTicks = 0;
  steps = 0;
  subTick = 0;

  #tuning!: ButtonTuning;
  /** For how long, this tick included, `consume()` can still take the last press. */
  #buffered = 0;
  #charge = 0;

  consume(): boolean {
    const found = this.#buffered > 0;
    this.#buffered = 0;
    return found;
  }

  cutCharge(wait?: Duration): void {
    if (this.down) this.#charge = this.#tuning[1].cut(this.#charge, wait);
  }

  advance(snapshots: SnapshotPair, { nibble }: Slot): boolean {
    const { step } = snapshots;
    const timing = this.#tuning[1];
    const wasDown = this.down;
    const edges = readEdges(snapshots, nibble);
    showEdges(this, edges);
    const { down, pressed } = this;
    const steady = wasDown && down && !this.released;
    this.downTicks = steady ? countOn(this.downTicks, step && 1) : +down;
    this.#charge = steady && !pressed ? timing.chargeOn(this.#charge, step) : 0;
    this.steps = Math.max(+pressed, down && (steady || pressed) ? timing.stepsAt(this.#charge, step) : 0);
    this.#buffered = pressed ? this.#tuning[0] + 1 : edges & FORGET ? 0 : Math.max(0, this.#buffered - (step || 1));
    return edges + this.#buffered > 0;
  }

  isMerelyHeld(): boolean {
    return this.state === 'held' && !this.#buffered && !this.#tuning[1].isOn;
  }

  hold(): void {
    this.downTicks = countOn(this.downTicks, 1);
    this.#charge = countOn(this.#charge, 1);
  }

  transfer(transfer: Transfer): void {
    const edges = +this.down * DOWN + +this.pressed * PRESSED + +this.released * RELEASED + +this.cancelled * ABORTED;
    showEdges(this, transfer(edges));
    this.downTicks = transfer(this.downTicks);
    this.steps = transfer(this.steps);
    this.#buffered = transfer(this.#buffered);
    this.#charge = transfer(this.#charge);
  }

  show(snapshot: Uint8Array, { options, at }: Slot): void {
    this.subTick = this.pressed && options.subTick ? snapshot[at] / 256 : 0;
  }

  obey(tuning: unknown): void {
    this.#tuning = tuning as ButtonTuning;
  }
}

export const BUTTON: Kind = {
  name: 'button',
  shape: 'button',
  lanes: 1,
  size: (options) => +!!options.subTick,
  settings: { buffer: duration, repeat },
  tuning: { toggle: flag, maxWaiting },
  fixed: { queue: text, subTick: flag },
  takes: 'button',
  routes: (binding) => [buttonRoute(binding, 0)],
  encoding: {
    rule: () => oneOf([true, false, 'tap', 'cancel']),
    write: (snapshot, slot, value: LaneValue) => stepLane(snapshot, slot.nibble, value),
    invent: (dice) => dice.choose([true, true, true, 'tap', 'tap', 'cancel']),
  },
  read: () => new ButtonState(),
  tune: tuneButton,
  levels: ['down'],
  pulses: ['pressed', 'released', 'cancelled', 'steps', 'subTick'],
};

/** An action that is up or down. */
export function button<const Bindings extends readonly ButtonBinding[], Context extends string = never>(
  bindings: Bindings & Checked<Bindings>,
  options?: ButtonOptions<Context>,
): Definition<Button, ButtonBinding, ButtonSettings, NoInfer<Context>, never> {
  return define(BUTTON, bindings, options);
}
