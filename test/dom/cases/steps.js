export const down = (code, more) => ({ event: 'keydown', code, ...more });
export const up = (code, more) => ({ event: 'keyup', code, ...more });
export const mouse = (type, button, buttons, more) => ({ event: `pointer${type}`, button, buttons, ...more });
export const finger = (type, pointerId, more) => ({
  event: `pointer${type}`,
  pointerType: 'touch',
  pointerId,
  ...more,
});
export const wheel = (deltaY, more) => ({ event: 'wheel', deltaY, ...more });
export const pad = (state) => ({ pads: [state] });
export const BLUR = { event: 'blur' };
export const FOCUS = { event: 'focus' };

export const NOTHING = { presses: 0, releases: 0, down: false };
export const HELD = { presses: 1, releases: 0, down: true };
export const CANCELLED = { presses: 1, releases: 1, cancels: 1, down: false };
export const taps = (count) => ({ presses: count, releases: count, cancels: 0, down: false });
/** What the case's first and second control must show. */
export const see = (a, b) => ({ expect: b ? { a, b } : { a } });

export const META = { metaKey: true };
export const CTRL = { ctrlKey: true };
export const SHIFT = { shiftKey: true };

/** One case for each of the platforms, with a button on each of the one or two controls. */
export const on = (platforms, name, [a, b], ...steps) =>
  platforms.split(' ').map((platform) => ({
    name: `${name} (${platform})`,
    platform,
    buttons: b ? { a: [a], b: [b] } : { a: [a] },
    steps,
  }));

export const PEN = { pointerType: 'pen', pointerId: 5 };
