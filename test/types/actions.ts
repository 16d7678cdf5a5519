// Compiled, never run: each marked line must be a compile error, and every other line must not.
import {
  type Actions,
  ARROWS,
  axis,
  button,
  bytes,
  combos,
  configure,
  createInput,
  createLoop,
  createReader,
  createWriter,
  type Definitions,
  gesture,
  type Input,
  keyboard,
  manual,
  motion,
  pendingMotion,
  pointer,
  type Readable,
  stick,
  WASD,
} from 'tickwise';

const source = manual();
const definitions = {
  jump: button(['Space', 'PadSouth', 'Control+Shift+KeyS', { control: 'Touch', region: [0, 0, 0.5, 1] }]),
  pick: gesture(['Enter'], { context: 'menu', hold: { ticks: 3 } }),
  steer: axis(['PadLeftX', { negative: ['KeyA', 'Alt+KeyQ'], positive: ['KeyD'] }], { context: 'play' }),
  move: stick([WASD, ARROWS, { control: 'PadLeftStick', snap: 8 }]),
  look: motion(['MouseMove']),
  cursor: pointer(),
  aim: bytes(2),
  special: combos({ fireball: ['down', 'down-forward', 'forward+jump'] }, { directions: 'move' }),
};
const input = createInput(definitions, { source, contexts: ['play', 'menu'] });
const { jump, move, special, aim } = input.actions;

export const reads: [boolean, number, 'fireball' | undefined] = [jump.pressed, move.x, special.match(-1)];
export const actions: Actions<typeof definitions> = createReader(definitions).actions;
export const anyInput: Input = input;
export const anyReadable: Readable[] = [input, createReader(definitions)];
export const wrap = <Of extends Definitions>(given: Of): Input<Of> => createInput(given, { source });
export const key: boolean = createInput(keyboard(), { source }).actions.KeyW.down;
createLoop([input], { tick() {} });
input.write('aim', [1, 2]);
input.write(aim, [1, 2]);
input.rebind('jump', ['KeyJ', 'Control+KeyJ']);
input.rebind(jump, []);
input.rebind('move', [WASD]);
input.setContexts(['menu']);
configure(input, 'steer', { repeat: { delay: 100, interval: 0 } });
pendingMotion(input, 'look');
createWriter(definitions).write({ jump: 'tap', steer: -1, move: { x: 1 }, aim: [1, 2] });

// @ts-expect-error: no such action
input.actions.jmup;
// @ts-expect-error: a stick is not pressed
move.pressed;
// @ts-expect-error: a plain button has no gestures
jump.tapped;
// @ts-expect-error: actions are read, not set
jump.pressed = true;
// @ts-expect-error: no such control
button(['Spacebar']);
// @ts-expect-error: no such key in the chord
button(['Control+KeySS']);
// @ts-expect-error: no such modifier
button(['Ctrl+KeyS']);
// @ts-expect-error: no such key in a binding
button([{ control: 'Touch', regoin: [0, 0, 1, 1] }]);
// @ts-expect-error: an axis is no button
button(['PadLeftX']);
// @ts-expect-error: a key is no stick
stick(['KeyW']);
// @ts-expect-error: no such control in a direction
axis([{ negative: ['Left'], positive: [] }]);
// @ts-expect-error: no such option
button([], { bufer: 100 });
// @ts-expect-error: no such mode
axis([], { opposing: 'newest' });
// @ts-expect-error: no such context
input.setContexts(['meun']);
// @ts-expect-error: no such context
createInput({ a: button([], { context: 'play' }), b: button([]) }, { source, contexts: ['menu'] });
// @ts-expect-error: no action has a context
createInput({ a: button([]) }, { source }).setContexts(['menu']);
// @ts-expect-error: only bytes can be written
input.write('jump', [1]);
// @ts-expect-error: a button's binding on a stick
input.rebind('move', ['Space']);
// @ts-expect-error: a button has no dead zone
configure(input, 'jump', { deadZone: 0.1 });
// @ts-expect-error: a step names no action
createInput({ punch: button([]), special: combos({ jab: ['pnuch'] }) }, { source });
// @ts-expect-error: a button takes no number
createWriter(definitions).write({ jump: 1 });
// @ts-expect-error: no such control
source.press('a');
