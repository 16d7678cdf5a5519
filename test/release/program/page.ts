// A program written against 0.1.0, for all that needs a page. It must compile and run as it is, for ever.
import { createInput } from 'tickwise';
import { watchLayout } from 'tickwise/bindings';
import { browser, mapPad, pointerLock, rumble, run, watchPads } from 'tickwise/dom';
import { inspect } from 'tickwise/inspector';
import { gameSource, sceneInput } from 'tickwise/phaser';
import { actionPrompt, controlsMenu, defineElements, touchControls } from 'tickwise/ui';
import { actions } from './game.js';

const canvas = document.body.appendChild(document.createElement('canvas'));
const source = browser(canvas, { preventDefault: true, keys: 'window', pollRate: 125, swipeDistance: 30 });
const input = createInput(actions, { source, contexts: ['play'] });
export const seen = { jumps: 0, sceneJumps: 0, frames: 0, menu: [] as string[] };

const menu = controlsMenu(input, {
  actions: ['jump', 'walk', 'pick'],
  locked: ['pick'],
  together: [['play', 'menu']],
  settings: { walk: ['deadZone'] },
  openWith: ['F2'],
  button: false,
  names: { jump: 'Leap', 'walk.up': 'Ahead', play: 'Playing' },
  localize: () => undefined,
});
for (const type of ['open', 'close']) menu.addEventListener(type, () => seen.menu.push(`${type} ${menu.open}`));
document.body.append(
  menu,
  actionPrompt(input, 'walk', { direction: 'up', text: 'Walk with {control}' }),
  touchControls(input, {
    left: [
      { stick: 'walk', floating: true },
      { dpad: { x: 'steer' }, diagonals: false },
    ],
    right: ['jump'],
    show: 'always',
  }),
);

defineElements();
document.body.insertAdjacentHTML(
  'beforeend',
  '<tickwise-prompt id="markup" action="jump" text="Jump with {control}"></tickwise-prompt>',
);
for (const prompt of document.querySelectorAll('tickwise-prompt')) prompt.input ??= input;
document.createElement('tickwise-menu').openWith = ['Escape'];
document.createElement('tickwise-touch').show = 'never';

/** As much of Phaser as the released types ask for. */
function emitter() {
  const listeners = new Set<[string, (time: number) => void]>();
  return {
    on: (event: string, listener: (time: number) => void) => listeners.add([event, listener]),
    off() {},
    emit(event: string) {
      for (const [name, listener] of listeners) if (name === event) listener(performance.now());
    },
  };
}
const RUNNING = 5;
const game = { canvas, events: emitter(), isPaused: false };
const scene = { sys: { game, events: emitter(), settings: { status: RUNNING } } };
sceneInput(scene, actions, {
  source: gameSource(game, { preventDefault: false }),
  step: 'frame',
  contexts: ['play'],
  tick: ({ jump }) => {
    if (jump.pressed) seen.sceneJumps++;
  },
});

const running = run(input, {
  timing: 'eager',
  tick() {
    if (input.actions.jump.pressed) seen.jumps++;
  },
  render() {
    seen.frames++;
    scene.sys.events.emit('update');
  },
});
const lock = pointerLock(source, { raw: true, onClick: false, onChange() {}, onRefused() {} });
const undo = [
  watchPads(source, (pad) => console.log(pad.index, pad.standard)),
  mapPad(source, { id: 'Arcade stick', controls: { PadSouth: 'PadButton2', PadLeftX: 'PadAxis0' } }),
  watchLayout(new Map(), () => {}),
  inspect(input, { open: false, parent: document.body }),
];

export async function finish() {
  const shook = await rumble(source, source.keyboard, { duration: 10, strong: 1, weak: 0 });
  running.pause();
  const { paused } = running;
  running.resume();
  running.stop();
  lock.exit();
  lock.dispose();
  for (const stop of undo) stop();
  return {
    shook,
    paused,
    locked: lock.locked,
    kinds: [source.keyboard, source.mouse, source.touch].map(({ kind }) => kind),
  };
}
