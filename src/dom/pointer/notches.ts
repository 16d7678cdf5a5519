import type { Page } from '../page.js';

/** After this long at rest, in milliseconds, the next event may be from another wheel, or at another zoom. */
const REST = 500;

/** Returns what turns one axis of a wheel event into notches. */
export function measureNotches({ window, apple }: Page): (event: WheelEvent, delta: number, legacy: number) => number {
  /** The `wheelDelta` of one notch in the turn that is under way. */
  let notch = 120;
  let lastTime = -Infinity;
  let lastRatio = 0;

  /**
   * Chromium divides `wheelDelta` by the page zoom, so a notch is not always 120. A page cannot read its zoom, only
   * `devicePixelRatio`, which is the zoom times the display's scale. The first event of a scroll is nearly always one
   * notch, so its size is believed if some plausible display scale explains it.
   */
  function sizeOfNotch(legacy: number, ratio: number): number {
    // Displays are scaled in quarters, from 1 up. Zoomed out to a half or less, a notch looks like several.
    const quarters = Math.round((legacy * ratio) / 30);
    const explained =
      legacy < 190
        ? quarters > 3 && Math.abs((quarters * 30) / ratio - legacy) < 1.1
        : Math.abs((legacy * window.outerWidth) / window.innerWidth - 120) < 4;
    return explained || legacy === 120 ? legacy : 120 / Math.min(1, ratio);
  }

  // A notch is 120 pixels in Chromium, 114 in Firefox and 68 in WebKit, but its `wheelDelta` is 120 in all three.
  return ({ deltaMode, timeStamp }, delta, wheelDelta) => {
    if (!delta) return 0;
    const pixels = Math.abs(delta);
    const legacy = Math.abs(wheelDelta);
    const ratio = window.devicePixelRatio;
    // A trackpad's `wheelDelta` is three times its pixels, so it can be a multiple of 120 by chance.
    const trackpad = legacy === 3 * pixels;
    if (timeStamp - lastTime > REST || ratio !== lastRatio) notch = trackpad ? 120 : sizeOfNotch(legacy, ratio);
    lastTime = timeStamp;
    lastRatio = ratio;
    const whole = Math.round(legacy / notch);
    // A zoomed `wheelDelta` is cut to an integer.
    if (notch !== 120 && whole && Math.abs(legacy - whole * notch) < whole + 0.1) return Math.sign(delta) * whole;
    if (legacy && legacy % 120 === 0 && !(apple && trackpad)) return (Math.sign(delta) * legacy) / 120;
    if (deltaMode) return deltaMode === 1 ? delta / 3 : delta;
    return pixels < 50 ? delta / 100 : Math.sign(delta) * Math.round(pixels / 100);
  };
}
