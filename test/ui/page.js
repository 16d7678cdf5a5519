import * as core from 'tickwise';
import * as bindings from 'tickwise/bindings';
import { browser, createPause } from 'tickwise/dom';
import * as ui from 'tickwise/ui';

const { ARROWS, WASD, axis, button, createInput, motion, stick } = core;

// The game's element holds the controls, which is the hard case: their events pass through it.
const main = document.querySelector('main');
const source = browser(main);

const taps = (region) => ['Touch', 'MouseLeft'].map((control) => ({ control, region }));

const GAMES = {
  plain: () => ({
    jump: button(['Space', 'PadSouth'], { buffer: 100 }),
    dash: button(['ShiftLeft', 'PadRightBumper']),
    fire: button(['MouseLeft', 'KeyF', 'PadRightTrigger']),
    move: stick([WASD, ARROWS, 'PadLeftStick']),
  }),
  axes: () => ({
    throttle: axis([{ negative: ['KeyS'], positive: ['KeyW'] }]),
    brake: axis([{ positive: ['KeyB'] }]),
  }),
  halves: () => ({
    left: button(['KeyA', ...taps([0, 0, 0.5, 1])]),
    right: button(['KeyD', ...taps([0.5, 0, 0.5, 1])]),
    edges: button([0, 0.9].map((x) => ({ control: 'MouseMiddle', region: [x, 0, 0.1, 1] }))),
  }),
  contexts: () => ({
    shift: axis([{ negative: ['ArrowLeft', 'PadLeft'], positive: ['ArrowRight', 'PadRight'] }], {
      repeat: { delay: { ticks: 12 }, interval: 33 },
      context: 'play',
    }),
    hardDrop: button(['Space', 'PadUp'], { context: 'play', toggle: false }),
    look: motion(['MouseMove'], { sensitivity: 0.002, context: 'play' }),
    confirm: button(['Enter', 'PadSouth'], { context: 'menu' }),
    poke: button(['Touch']),
  }),
};

/** Starts a game, given by name or as its actions. */
function start(game = 'plain', options = {}) {
  const input = createInput(typeof game === 'string' ? GAMES[game]() : game, {
    source,
    maxStall: Infinity,
    ...options,
  });
  const counts = { pressed: [], cancelled: [] };

  /** Ticks until nothing waits, and returns what the game has seen so far. */
  window.seen = () => {
    const actions = Object.entries(input.actions);
    for (let i = 0; i < 8; i++) {
      input.tick();
      for (const [name, action] of actions) {
        for (const edge of ['pressed', 'cancelled']) if (action[edge]) counts[edge].push(name);
      }
    }
    const down = actions.flatMap(([name, action]) => (action.down ? name : []));
    return { ...counts, down, x: input.actions.move?.x ?? input.actions.shift?.value, y: input.actions.move?.y };
  };
  window.input = input;
  return input;
}

const pads = [];
navigator.getGamepads = () => pads;

function plug(id, mapping = 'standard', held = []) {
  const buttons = Array.from({ length: 17 }, (_, index) => ({ value: +held.includes(index), pressed: false }));
  pads.push({ id, mapping, index: pads.length, connected: true, buttons, axes: [0, 0, 0, 0] });
  window.dispatchEvent(new Event('gamepadconnected'));
}

function unplug(index) {
  pads[index] = null;
  window.dispatchEvent(new Event('gamepaddisconnected'));
}

/** Sets a button, or an axis given as `['axis', index]`, and has the source look at once. */
function setPad(control, value) {
  const pad = pads.at(-1);
  if (Array.isArray(control)) pad.axes[control[1]] = value;
  else pad.buttons[control].value = value;
  window.dispatchEvent(new Event('gamepadconnected'));
}

Object.assign(window, core, bindings, ui, { browser, createPause, main, source, start, plug, unplug, setPad });
