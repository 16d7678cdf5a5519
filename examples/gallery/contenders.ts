import { button, createInput, type Input, isWaiting, manual } from 'tickwise';

/** How many presses Tickwise lets wait. Its default of 64 suits a game, but here a tick may be slower than a tap. */
export const MAX_WAITING = 4096;

/** One way to get a key to a fixed-step game. */
export interface Contender {
  keydown(time: number): void;
  keyup(time: number): void;
  /** Called once on each tick: whether the game sees a press. */
  pressed(): boolean;
  /** Whether it holds a press that a later tick may see. */
  waiting(): boolean;
  /** How many presses it has reported as dropped. */
  dropped?(): number;
  endFrame?(): void;
}

/** Keeps whether the key is down, and compares that with the last tick. */
export function polling(): Contender {
  let down = false;
  let wasDown = false;
  return {
    keydown: () => (down = true),
    keyup: () => (down = false),
    pressed() {
      const pressed = down && !wasDown;
      wasDown = down;
      return pressed;
    },
    waiting: () => down && !wasDown,
  };
}

/** Sets a flag on keydown, and clears it at the end of the frame. */
export function frameFlag(): Contender {
  let flag = false;
  return {
    keydown: () => (flag = true),
    keyup() {},
    pressed: () => flag,
    waiting: () => flag,
    endFrame: () => (flag = false),
  };
}

/** Sets a flag on keydown, and clears it when a tick has read it. */
export function tickFlag(): Contender {
  let flag = false;
  return {
    keydown: () => (flag = true),
    keyup() {},
    pressed() {
      const pressed = flag;
      flag = false;
      return pressed;
    },
    waiting: () => flag,
  };
}

export function tickwise(tickRate: number): Contender & { input: Input } {
  const source = manual();
  const input = createInput({ tap: button(['Space']) }, { tickRate, source, maxWaiting: MAX_WAITING });
  return {
    input,
    keydown: (time) => source.press('Space', time),
    keyup: (time) => source.release('Space', time),
    pressed: () => input.actions.tap.pressed,
    waiting: () => isWaiting(input, 'tap'),
    dropped: () => input.dropped,
  };
}
