import { WHEEL_BUTTONS } from '../../core/source/wheel.js';
import type { Modifiers } from '../keys/modifiers.js';
import type { Page } from '../page.js';
import { point } from './position.js';

type LegacyWheelEvent = WheelEvent & { readonly wheelDeltaX: number; readonly wheelDeltaY: number };

export function watchWheel(page: Page, modifiers: Modifiers): void {
  const { sink, mouse } = page;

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
    const time = page.begin(event);
    modifiers.sync(event, time);
    point(page, mouse, event, time);
    const across = toNotches(deltaMode, deltaX, wheelDeltaX);
    // macOS turns the wheel sideways under Shift, which a player holds to sprint.
    const turned = page.apple && event.shiftKey && !deltaY;
    const dx = turned ? 0 : across;
    const dy = turned ? across : toNotches(deltaMode, deltaY, wheelDeltaY);
    const shortcut = ctrlKey || event.metaKey;
    const claimed =
      (dx && page.claim(event, mouse, WHEEL_BUTTONS[0][+(dx > 0)], shortcut)) ||
      (dy && page.claim(event, mouse, WHEEL_BUTTONS[1][+(dy > 0)], shortcut)) ||
      page.claim(event, mouse, 'Wheel', shortcut);
    // Under Control this is the browser's zoom, unless a chord binds it. With no Control key down it is a trackpad's pinch.
    if (claimed || !ctrlKey || modifiers.controlIsDown()) sink.move(mouse, 'Wheel', dx, dy, time);
  });
}
