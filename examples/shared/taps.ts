import type { ButtonBinding } from 'tickwise';

/** Bindings for a tap or a click on one part of the canvas, given in fractions. */
export function taps(region: readonly [x: number, y: number, width: number, height: number]): ButtonBinding[] {
  return [
    { control: 'Touch', region },
    { control: 'MouseLeft', region },
  ];
}
