/** In milliseconds: how old a rough reading may be. */
const SHELF_LIFE = 50;

/**
 * The page's clock, for a source. One call of `performance.now()` costs several idle ticks and makes garbage, so the
 * ticks that have no input share a reading until a timer ends it.
 */
export function createPageClock(): { now(exact: boolean): number; forget(): void } {
  let reading = 0;
  /** In Chromium, looking up this global takes twice as long as asking it the time. */
  let clock: Performance;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function forget(): void {
    clearTimeout(timer);
    timer = undefined;
  }

  return {
    now(exact) {
      if (timer === undefined) clock = performance;
      if (exact || timer === undefined) reading = clock.now();
      timer ??= setTimeout(forget, SHELF_LIFE);
      return reading;
    },
    forget,
  };
}
