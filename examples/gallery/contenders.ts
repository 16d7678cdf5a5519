import { button, createInput, type Input, manual } from 'tickwise';

/** One way to get a key to a fixed-step game. */
export interface Contender {
  keydown(time: number): void;
  keyup(time: number): void;
  /** Called once on each tick: whether the game sees a press. */
  pressed(): boolean;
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
  };
}

/** Sets a flag on keydown, and clears it at the end of the frame. */
export function frameFlag(): Contender {
  let flag = false;
  return { keydown: () => (flag = true), keyup() {}, pressed: () => flag, endFrame: () => (flag = false) };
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
  };
}

export function tickwise(tickRate: number): Contender & { input: Input } {
  const source = manual();
  const input = createInput({ tap: button(['Space']) }, { tickRate, source });
  return {
    input,
    keydown: (time) => source.press('Space', time),
    keyup: (time) => source.release('Space', time),
    pressed: () => input.actions.tap.pressed,
  };
}
