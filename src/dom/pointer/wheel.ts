import { createWheel } from '../../core/source/wheel.js';
import type { Modifiers } from '../keys/modifiers.js';
import type { Page } from '../page.js';
import { place, point } from './position.js';

type LegacyWheelEvent = WheelEvent & { readonly wheelDeltaX: number; readonly wheelDeltaY: number };

export function watchWheel(page: Page, modifiers: Modifiers): void {
  const { hub, mouse } = page;
  const wheel = createWheel(hub, mouse);
  const { motion } = wheel;

  /** A notch is 120 pixels in Chromium, 114 in Firefox and 68 in WebKit, but its `wheelDelta` is 120 in all three. */
  function toNotches(mode: number, delta: number, wheelDelta: number): number {
    const pixels = Math.abs(delta);
    const legacy = Math.abs(wheelDelta);
    // A Mac's trackpad reports three times its pixels there, which may be 120 by chance.
    if (legacy && legacy % 120 === 0 && !(page.apple && legacy === 3 * pixels))
      return (Math.sign(delta) * legacy) / 120;
    if (mode) return mode === 1 ? delta / 3 : delta;
    return pixels < 50 ? delta / 100 : Math.sign(delta) * Math.round(pixels / 100);
  }

  page.on(page.element, ['wheel'], (event) => {
    // Firefox picks its unit by what is read first. With the deltas first it gives pixels, as the others do.
    const { deltaX, deltaY, deltaMode, wheelDeltaX, wheelDeltaY, ctrlKey } = event as LegacyWheelEvent;
    page.begin(event);
    modifiers.sync(event);
    place(motion, point(page, mouse, event));
    motion.dx = toNotches(deltaMode, deltaX, wheelDeltaX);
    motion.dy = toNotches(deltaMode, deltaY, wheelDeltaY);
    // macOS turns the wheel sideways under Shift, which a player holds to sprint.
    if (page.apple && event.shiftKey && !deltaY) {
      motion.dy = motion.dx;
      motion.dx = 0;
    }
    if (ctrlKey || event.metaKey) {
      // This is the browser's zoom, unless a chord binds it. With no Control key down it is a trackpad's pinch.
      const chord = page.claim(event, place(hub.get(mouse, motion.dy < 0 ? 'WheelUp' : 'WheelDown'), motion), true);
      if (chord || !ctrlKey || modifiers.controlIsDown()) wheel.turn();
    } else if (wheel.turn() && page.options.preventDefault !== false) {
      event.preventDefault();
    }
  });
}
