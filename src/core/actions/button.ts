import { flag, oneOf, range, text } from '../check/rules.js';
import type { ButtonBinding, Checked } from '../controls/bindings.js';
import { buttonRoute } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import {
  ABORTED,
  type ActionState,
  countOn,
  FORGET,
  PRESSED,
  RELEASED,
  readEdges,
  type SnapshotPair,
  type Transfer,
} from '../reader/action-state.js';
import { type Duration, duration, toTicks } from '../reader/duration.js';
import { cut, type Repeat, type RepeatOptions, repeat, repeatsAt, toRepeat } from '../reader/repeat.js';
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
  /** Starts the repeat delay again, or holds the next repeat back for only `wait`. */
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

export class ButtonState implements Button, ActionState {
  down = false;
  pressed = false;
  released = false;
  cancelled = false;
  state: Button['state'] = 'up';
  downTicks = 0;
  steps = 0;
  subTick = 0;

  readonly #nibble: number;
  /** Where its sub-tick byte is, or 0. */
  readonly #momentAt: number;
  #edges = 0;
  /** On how many ticks, this one included, `consume()` can still take the last press. */
  #buffered = 0;
  /** Ticks since the repeat delay began. */
  #charge = 0;
  #buffer = 0;
  #repeat: Repeat;

  constructor(slot: Slot) {
    this.#nibble = slot.nibble;
    this.#momentAt = slot.size && slot.at;
  }

  consume(): boolean {
    const found = this.#buffered > 0;
    this.#buffered = 0;
    return found;
  }

  cutCharge(wait?: Duration): void {
    if (this.down) this.#charge = cut(this.#repeat, this.#charge, wait);
  }

  advance(snapshots: SnapshotPair): boolean {
    const wasDown = this.down;
    const edges = readEdges(snapshots, this.#nibble);
    this.#show(edges, snapshots.now);
    const { down, pressed } = this;
    const steady = wasDown && down && !this.released;
    this.downTicks = steady ? countOn(this.downTicks) : +down;
    this.#charge = steady && !pressed ? countOn(this.#charge) : 0;
    this.steps = Math.max(+pressed, down && (steady || pressed) ? repeatsAt(this.#repeat, this.#charge) : 0);
    this.#buffered = pressed ? this.#buffer + 1 : edges & FORGET ? 0 : Math.max(0, this.#buffered - 1);
    return edges + this.#buffered > 0;
  }

  #show(edges: number, snapshot: Uint8Array): void {
    this.#edges = edges & ~FORGET;
    this.down = !!(edges & DOWN);
    this.pressed = !!(edges & PRESSED);
    this.released = !!(edges & RELEASED);
    this.cancelled = !!(edges & ABORTED);
    this.state = this.pressed ? 'pressed' : this.down ? 'held' : this.released ? 'released' : 'up';
    if (this.#momentAt) this.subTick = this.pressed ? snapshot[this.#momentAt] / 256 : 0;
  }

  transfer(transfer: Transfer, last: Uint8Array): void {
    this.#show(transfer(this.#edges), last);
    this.downTicks = transfer(this.downTicks);
    this.steps = transfer(this.steps);
    this.#buffered = transfer(this.#buffered);
    this.#charge = transfer(this.#charge);
  }

  tune(options: ButtonOptions, tickRate: number): unknown {
    this.#buffer = toTicks(options.buffer ?? 0, tickRate);
    this.#repeat = toRepeat(options.repeat, tickRate);
    return [this.#buffer, this.#repeat];
  }
}

export const BUTTON: Kind = {
  name: 'button',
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
  read: (slot) => new ButtonState(slot),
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
