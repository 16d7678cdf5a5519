import { ARROWS, axis, button, createInput, manual, motion, pointer, stick, WASD } from 'tickwise';

export const ACTIONS = {
  jump: button(['Space', 'PadSouth']),
  fire: button(['KeyF', 'MouseLeft', 'PadRightTrigger']),
  move: stick([WASD, ARROWS, 'PadLeftStick']),
  zoom: axis([{ negative: ['KeyQ'], positive: ['KeyE'], sensitivity: 0.5 }], { repeat: { delay: 200, interval: 50 } }),
  look: motion(['MouseMove']),
  aim: pointer(),
};

export function game(actions = ACTIONS, options = {}) {
  const source = manual();
  const input = createInput(actions, { source, ...options });

  /** Runs ticks until nothing waits, and lists the buttons that they pressed. */
  function pressed() {
    return Array.from({ length: 8 }).flatMap(() => {
      input.tick();
      return Object.keys(input.actions).filter((name) => input.actions[name].pressed);
    });
  }

  function tap(control) {
    source.press(control);
    source.release(control);
    return pressed();
  }
  return { source, input, pressed, tap };
}
