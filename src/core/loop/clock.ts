/** A loop's account of time. It is all fields, because passing or returning a fraction can allocate. */
export interface Clock {
  /** Ticks per second. */
  rate: number;
  /** The latest frame time. */
  now: number;
  /** How many ticks `now` is past the end of the last tick. It is negative after a tick that ran early. */
  owed: number;
  /** How far the next tick is along once this frame's ticks have run. */
  alpha: number;
  /** The clock was set back since the last tick, so the events that wait have stamps far in its future. */
  setBack: boolean;
  /** The mean length of the last `samples` frames, in milliseconds. */
  frameLength: number;
  samples: number;
  framesSinceTick: number;
}

/** In ticks. A time that misses a tick's border by a rounding error is on it. */
export const HAIR = 1e-7;
/** In milliseconds. Two frame times that each jitter by 1 can be 2 closer than they should be. */
const JITTER = 2.5;
/** In milliseconds. A shorter step back is frame times out of order, and counting it again would speed the game up. */
const SET_BACK = 250;
/** The frame length is a mean over this many frames or ticks, whichever last longer. */
const WINDOW = 16;

export const createClock = (rate: number): Clock => ({
  rate,
  now: 0,
  owed: 0,
  alpha: 0,
  setBack: false,
  frameLength: 0,
  samples: 0,
  framesSinceTick: 0,
});

/** Counts the time since the last frame, at the present rate, and returns how many ticks to run. */
export function advance(clock: Clock, now: number, mayRunEarly: boolean): number {
  if (now < clock.now - SET_BACK) {
    clock.now = now;
    clock.setBack = true;
  }
  const step = 1000 / clock.rate;
  const passed = Math.max(0, now - clock.now);
  clock.now = Math.max(now, clock.now);
  clock.owed += passed / step;

  // A stall or another display starts the mean afresh.
  const steady = Math.abs(passed - clock.frameLength) < 2 * JITTER;
  clock.samples = steady ? Math.min(clock.samples + 1, WINDOW * Math.max(1, step / (clock.frameLength || step))) : 1;
  clock.frameLength += (passed - clock.frameLength) / clock.samples;
  clock.framesSinceTick++;

  const due = Math.max(Math.floor(clock.owed + HAIR), mayRunEarly ? ticksOnBeat(clock) : 0);
  clock.alpha = Math.max(0, clock.owed - due);
  const most = Math.max(1, clock.rate >> 2);
  clock.owed -= Math.max(0, due - most);
  return Math.min(due, most);
}

/**
 * A display at a whole ratio to the game puts frames right on the borders of ticks, where jitter would run a tick now
 * in this frame and now in the next. So if the frames since the last tick make up one beat, going by their mean
 * length, this frame runs the beat's ticks, even a little early. Returns 0 at any other frame or ratio.
 */
function ticksOnBeat(clock: Clock): number {
  const frame = (clock.frameLength * clock.rate) / 1000;
  const jitter = (JITTER * clock.rate) / 1000;
  const worth = clock.framesSinceTick * frame;
  const whole = Math.round(frame) || 1;
  // No display is exact, and a mean of few frames still has their jitter in it.
  const shorter = Math.min(1, frame);
  const tolerance = Math.min(shorter / 2, shorter / 8 + (jitter * clock.framesSinceTick) / clock.samples);
  return Math.abs(worth - whole) < tolerance && whole - clock.owed < jitter - HAIR ? whole : 0;
}
