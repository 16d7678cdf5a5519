import type { ButtonBinding, Checked } from '../controls/bindings.js';
import type { Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import { FORGET, readEdges, type SnapshotPair, type Transfer } from '../reader/action-state.js';
import { countOn, type Duration, duration, type TimeBase, toCount } from '../reader/duration.js';
import { type GestureTiming, type Spacing, toMilliseconds } from '../reader/spacing.js';
import type { Slot } from '../snapshot/slot.js';
import type { TickSpan } from '../source/tick-span.js';
import { ABORT, type BoundAction, type Edge, type MapperTools, type Mapping, PRESS, RELEASE } from '../toolkit.js';
import { BUTTON, type Button, type ButtonOptions, type ButtonSettings, ButtonState, tuneButton } from './button.js';
import { isPinch } from './pinch.js';
import { SpacingGate } from './spacing-gate.js';

/** A button that also knows how it was pressed. A cancel completes no gesture. */
export interface Gesture extends Button {
  /** From 0 on the press to 1 when it has been down for `hold`. 0 while up. */
  readonly holdProgress: number;
  /** True on the one tick on which `holdProgress` reaches 1. */
  readonly holdCompleted: boolean;
  /** True on a release that comes within `tap` of its press. */
  readonly tapped: boolean;
  /** True on a press that comes within `doubleTap` of the end of a tap. */
  readonly doubleTapped: boolean;
  /** On the tick of a release, how many ticks after the press it came. Otherwise 0. */
  readonly heldTicks: number;
}

export interface GestureSettings extends ButtonSettings {
  /** Default 500 ms. */
  readonly hold?: Duration;
  /** Default 200 ms. */
  readonly tap?: Duration;
  /** Default 250 ms. */
  readonly doubleTap?: Duration;
}

export interface GestureOptions<Context extends string = string> extends GestureSettings, ButtonOptions<Context> {}

const timing = ({ hold = 500, tap = 200, doubleTap = 250 }: GestureSettings): GestureTiming => ({
  hold,
  tap,
  doubleTap,
});

type GestureTuning = readonly [button: unknown, hold: number, tap: number, doubleTap: number];

function tune(options: GestureSettings, base: TimeBase): GestureTuning {
  const { hold, tap, doubleTap } = timing(options);
  return [tuneButton(options, base), toCount(hold, base, -1), toCount(tap, base, 1), toCount(doubleTap, base, 1)];
}

class GestureState extends ButtonState implements Gesture {
  holdProgress = 0;
  holdCompleted = false;
  tapped = false;
  doubleTapped = false;
  heldTicks = 0;

  readonly #realTime: boolean;
  /** The time since the tick on which it went down. */
  #heldFor = 0;
  /** For how long, this tick included, a press would still be a double tap. */
  #window = 0;
  /** The current press can be the first of a double tap. The second of one cannot, nor can a hold with no press. */
  #first = false;
  /** The button is down, and its hold has not yet completed. */
  #holding = false;
  #hold = 0;
  #tap = 0;
  #doubleTap = 0;

  constructor(base: TimeBase) {
    super();
    this.#realTime = base.realTime;
  }

  override advance(snapshots: SnapshotPair, slot: Slot): boolean {
    const before = this.downTicks;
    const length = before && countOn(this.#heldFor, snapshots.step);
    const busy = super.advance(snapshots, slot);
    const { down, pressed, released } = this;
    this.#window = readEdges(snapshots, slot.nibble) & FORGET ? 0 : Math.max(0, this.#window - snapshots.step);
    this.tapped = this.doubleTapped = false;
    this.heldTicks = 0;

    // With both edges on one tick, the level at its end says which came first.
    if (released && down) this.#release(before, length);
    if (pressed && (!before || (released && down))) this.#press();
    if (released && !down) this.#release(before, length);

    this.#heldFor = this.downTicks > 1 ? length : 0;
    this.holdCompleted = this.#holding && down && this.#heldFor >= this.#hold;
    if (this.holdCompleted || !down) this.#holding = false;
    this.#showProgress();
    return busy || this.#window > 0;
  }

  override isMerelyHeld(): boolean {
    return false;
  }

  #press(): void {
    this.doubleTapped = this.#window > 0 && (this.down || !this.cancelled);
    this.#first = !this.doubleTapped;
    this.#holding = true;
    this.#window = 0;
  }

  #release(ticks: number, length: number): void {
    if (!this.cancelled) {
      this.heldTicks = ticks;
      this.tapped = length <= this.#tap;
    }
    this.#window = this.tapped && this.#first ? this.#doubleTap + 1 : 0;
    this.#first = this.#holding = false;
  }

  #showProgress(): void {
    this.holdProgress = this.down ? (this.#heldFor < this.#hold ? this.#heldFor / this.#hold : 1) : 0;
  }

  override transfer(transfer: Transfer): void {
    super.transfer(transfer);
    this.holdCompleted = !!transfer(+this.holdCompleted);
    this.tapped = !!transfer(+this.tapped);
    this.doubleTapped = !!transfer(+this.doubleTapped);
    this.heldTicks = transfer(this.heldTicks);
    this.#window = transfer(this.#window);
    this.#first = !!transfer(+this.#first);
    this.#holding = !!transfer(+this.#holding);
    this.#heldFor = Math.max(0, this.#realTime ? transfer(this.#heldFor) : this.downTicks - 1);
    this.#showProgress();
  }

  override obey(tuning: GestureTuning): void {
    super.obey(tuning[0]);
    [, this.#hold, this.#tap, this.#doubleTap] = tuning;
  }
}

function map({ slot, lanes: [lane] }: BoundAction, tools: MapperTools): Mapping {
  const spacing = new SpacingGate(tools, 1);
  let limits = timing(slot.options as GestureSettings);
  let last: Spacing | undefined;

  /** A slow frame of a variable step can have both the moment at which a hold completes and the release after it. */
  function cutsHoldShort(edge: Edge, span: TickSpan): boolean {
    if (!tools.realTime || edge.type !== RELEASE || !last) return false;
    const hold = toMilliseconds(limits.hold, tools.tickLength);
    return edge.time - last.made > hold + tools.tickLength && span.played - span.length - last.played < hold;
  }

  lane.gates.push({
    holds: (edge, span) => spacing.holds(edge, span) || cutsHoldShort(edge, span),
    passed(edge, span) {
      const isPress = edge.type === PRESS;
      if (isPress && lane.wasDown) return;
      last = spacing.note(edge, span);
      last.keepGesture(isPress, limits);
    },
  });
  return {
    hear(link, change) {
      // A finger that pans or pinches is no tap or hold, and nor is another that the player put down with it.
      if (change !== 'strayed' && !isPinch(change, tools)) return;
      const { links } = link.action;
      for (let i = 0; link.holding && i < links.length; i++) {
        if (links[i] !== link && links[i].route.control === link.route.control)
          tools.router.letGo(links[i], ABORT, link.state.last);
      }
      tools.router.letGo(link, ABORT, link.state.last);
    },
    refresh() {
      limits = timing(slot.options as GestureSettings);
    },
  };
}

export const GESTURE: Kind = {
  ...BUTTON,
  name: 'gesture',
  settings: { ...BUTTON.settings, hold: duration, tap: duration, doubleTap: duration },
  timing: (options) => timing(options as GestureSettings),
  map,
  read: (_slot, _others, base) => new GestureState(base),
  tune,
  pulses: [...(BUTTON.pulses ?? []), 'tapped', 'doubleTapped', 'holdCompleted'],
};

/** A `button` that also reads holds, taps and double taps. */
export function gesture<const Bindings extends readonly ButtonBinding[], Context extends string = never>(
  bindings: Bindings & Checked<Bindings>,
  options?: GestureOptions<Context>,
): Definition<Gesture, ButtonBinding, GestureSettings, NoInfer<Context>, never> {
  return define(GESTURE, bindings, options);
}
