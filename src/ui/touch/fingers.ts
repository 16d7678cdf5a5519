import type { Push } from './presser.js';
import type { WidgetPlan } from './widgets.js';

/** A widget that is on the screen. */
export interface ShownWidget {
  readonly plan: WidgetPlan;
  readonly element: Element;
}

/** A thumb drifts, so a button stays pressed up to this many radii from its centre: the corners of its box. */
const REACH = 1.42;
/** A stick is at full tilt when its knob is this part of the base's radius out. */
export const TRAVEL = 0.6;
/** The dead zone in the middle of a d-pad, in radii. */
const DPAD_DEAD_ZONE = 0.2;

/** From the middle of `box`, in its radii. */
const offset = ({ left, top, width, height }: DOMRect, { clientX, clientY }: PointerEvent): [number, number] => [
  ((clientX - left) * 2) / width - 1,
  ((clientY - top) * 2) / height - 1,
];

/** How far a tilt pushes left, right, up and down. */
const pushesOf = (x: number, y: number): number[] => [-x, x, -y, y].map((amount) => Math.max(0, amount));

export class Finger {
  /** The widget on which it landed, and where that was then. */
  readonly home: ShownWidget;
  readonly box: DOMRect;
  /** Where a floating stick has moved its middle, in radii. */
  readonly middle: readonly [x: number, y: number];
  /** The widget that it presses now. A finger on a button may slide to another, or off all of them. */
  on: ShownWidget | undefined;
  /** How far it pushes each target of that widget, from 0 to 1. */
  amounts = [1];

  constructor(home: ShownWidget, event: PointerEvent) {
    this.home = this.on = home;
    this.box = home.element.getBoundingClientRect();
    this.middle = home.plan.floating ? offset(this.box, event) : [0, 0];
  }

  slide(event: PointerEvent, widgets: readonly ShownWidget[]): void {
    const { kind, diagonals } = this.home.plan;
    const [x, y] = offset(this.box, event).map((part, axis) => part - this.middle[axis]);
    const length = Math.hypot(x, y);
    if (kind === 'button') {
      const distance = ({ element }: ShownWidget): number =>
        Math.hypot(...offset(element.getBoundingClientRect(), event));
      const near = widgets.filter((widget) => widget.plan.kind === 'button' && distance(widget) <= REACH);
      this.on = near.sort((a, b) => distance(a) - distance(b))[0];
    } else if (kind === 'stick') {
      // Its button lets go nearer the middle than it presses, so a trembling thumb presses once.
      const holds = length / TRAVEL > (this.amounts[4] ? 0.25 : 0.35);
      this.amounts = [...pushesOf(x / Math.max(TRAVEL, length), y / Math.max(TRAVEL, length)), +holds];
    } else {
      // A diagonal is 30 degrees wide and a straight direction 60, because a thumb meant straight is often off.
      const least = diagonals ? length / 2 : Math.max(Math.abs(x), Math.abs(y));
      const signOf = (part: number): number =>
        length > DPAD_DEAD_ZONE && Math.abs(part) >= least ? Math.sign(part) : 0;
      this.amounts = pushesOf(signOf(x), diagonals || !signOf(x) ? signOf(y) : 0);
    }
  }

  get pushes(): Push[] {
    const { targets = [], kind } = this.on?.plan ?? {};
    return targets.flatMap((target, at) =>
      target ? { ...target, amount: this.amounts[at], analog: kind === 'stick' } : [],
    );
  }
}
