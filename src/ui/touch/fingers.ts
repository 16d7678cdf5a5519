import type { Push } from './presser.js';
import type { WidgetPlan } from './widgets.js';

/** A widget as it lies on the screen. */
export interface PlacedWidget {
  readonly plan: WidgetPlan;
  readonly box: DOMRect;
}

export interface WidgetFinger {
  /** The widget on which it landed. */
  readonly home: PlacedWidget;
  /** The widget that it presses now. A finger on a button may slide to another, or off all of them. */
  on: WidgetPlan | undefined;
  /** How far a floating stick has moved from its place, in pixels. */
  readonly shiftX: number;
  readonly shiftY: number;
  /** The tilt, of length at most 1. */
  x: number;
  y: number;
  /** It has pushed its stick far enough to hold the stick's button. */
  holds?: boolean;
}

/** A thumb drifts, so a button stays pressed up to this many radii from its centre: the corners of its box. */
const REACH = 1.42;
/** A stick is at full tilt when its knob is this part of the base's radius out. */
export const TRAVEL = 0.6;
/** The dead zone in the middle of a d-pad, in radii. */
const DPAD_DEAD_ZONE = 0.2;

/** From the middle of `box`, in its radii. */
const offset = ({ left, top, width, height }: DOMRect, x: number, y: number): [number, number] => [
  ((x - left) * 2) / width - 1,
  ((y - top) * 2) / height - 1,
];

export function land(home: PlacedWidget, { clientX, clientY }: PointerEvent): WidgetFinger {
  const { box, plan } = home;
  const [x, y] = plan.floating ? offset(box, clientX, clientY) : [0, 0];
  return { home, on: plan, shiftX: (x * box.width) / 2, shiftY: (y * box.height) / 2, x: 0, y: 0 };
}

export function slide(finger: WidgetFinger, { clientX, clientY }: PointerEvent, widgets: () => PlacedWidget[]): void {
  const { plan, box } = finger.home;
  if (plan.kind === 'button') {
    const distance = ({ box }: PlacedWidget): number => Math.hypot(...offset(box, clientX, clientY));
    const near = widgets().filter((widget) => widget.plan.kind === 'button' && distance(widget) <= REACH);
    finger.on = near.sort((a, b) => distance(a) - distance(b))[0]?.plan;
    return;
  }
  const [x, y] = offset(box, clientX - finger.shiftX, clientY - finger.shiftY);
  const length = Math.hypot(x, y);
  if (plan.kind === 'stick') {
    finger.x = x / Math.max(TRAVEL, length);
    finger.y = y / Math.max(TRAVEL, length);
    // It lets go nearer the middle than it presses, so a trembling thumb presses once.
    finger.holds = length / TRAVEL > (finger.holds ? 0.25 : 0.35);
  } else {
    // A diagonal is 30 degrees wide and a straight direction 60, because a thumb meant straight is often off.
    const least = plan.diagonals ? length / 2 : Math.max(Math.abs(x), Math.abs(y));
    finger.x = length > DPAD_DEAD_ZONE && Math.abs(x) >= least ? Math.sign(x) : 0;
    finger.y = length > DPAD_DEAD_ZONE && Math.abs(y) >= least && (plan.diagonals || !finger.x) ? Math.sign(y) : 0;
  }
}

/** How far the finger pushes each target of its widget, from 0 to 1. */
export const amountsOf = ({ on, x, y, holds }: WidgetFinger): number[] =>
  on?.kind === 'button' ? [1] : [-x, x, -y, y, holds ? 1 : 0].map((amount) => Math.max(0, amount));

export const pushesOf = (finger: WidgetFinger): Push[] =>
  amountsOf(finger).flatMap((amount, index): Push[] => {
    const target = finger.on?.targets[index];
    return target ? [{ ...target, amount, analog: finger.on?.kind === 'stick' }] : [];
  });
