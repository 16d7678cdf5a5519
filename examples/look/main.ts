import { createInput, pendingMotion } from 'tickwise';
import { getSettings, keepBindings } from 'tickwise/bindings';
import { browser, pointerLock, rumble, run } from 'tickwise/dom';
import { inspect } from 'tickwise/inspector';
import { controlsMenu, touchControls } from 'tickwise/ui';
import { fillPrompts, find, inspectorParent, offerFullscreen, setText, showCard } from '../shared/page.js';
import { actions } from './actions.js';
import { create, step } from './sim.js';
import { cameraOf, draw } from './view.js';

const canvas = find<HTMLCanvasElement>('canvas');
const smooth = find<HTMLInputElement>('#smooth');
const source = browser(canvas);
const input = createInput(actions, { source, tickRate: location.search === '?rate=15' ? 15 : 60 });
const { look, fire } = input.actions;
const INVITATION = 'Click to look around';
let invitation = INVITATION;
const lock = pointerLock(source, {
  onChange() {
    invitation = INVITATION;
  },
  onRefused() {
    invitation = 'The browser said no. Wait a second and click again.';
  },
});

export const game = create();
export let camera = game.pose;
const pixels = { sent: 0, summed: 0 };

run(input, {
  tick() {
    step(game, input.actions, 1 / input.tickRate);
    if (fire.pressed) rumble(source, input.lastDevice, { duration: 80 });
    if (input.lastDevice?.kind !== 'touch') pixels.summed += look.x;
  },
  render(alpha) {
    const pending = pendingMotion(input, 'look');
    camera = cameraOf(game, alpha, smooth.checked ? pending : { x: 0, y: 0 });
    draw(canvas, game, camera);
    // Keys and pads play with no lock, so for them the invitation moves out of the way.
    const playing = input.lastDevice?.kind === 'pad' || input.lastDevice?.kind === 'keyboard';
    showCard(!lock.locked && !playing && 'start');
    find('#reminder').hidden = lock.locked || !playing;
    find('#drag-hint').hidden = game.pose.yaw !== 0;
    setText('#invitation', invitation);
    setText('#reminder', invitation);
    setText('#scale', mouseScale() === 1 ? '' : ` × ${+mouseScale().toFixed(2)}`);
    setText('#sent', `${Math.round(pixels.sent)} px`);
    setText('#summed', `${Math.round(pixels.summed)} px`);
    setText('#raw', lock.raw ? 'yes' : 'no');
  },
});

/** What the player's settings make of a pixel to the right. */
function mouseScale(): number {
  const { sensitivity = 1, invertX } = getSettings(input, 'look');
  return invertX ? -sensitivity : sensitivity;
}

// The page's own count of the mouse's events, to hold the sum against.
canvas.addEventListener('pointermove', (event) => {
  if (lock.locked) pixels.sent += event.movementX * mouseScale();
});

keepBindings(input, 'look-bindings');
find('nav').append(controlsMenu(input));
find('.console').append(touchControls(input, { left: ['walk'], right: ['fire'] }));
offerFullscreen(source);
fillPrompts(input);
inspect(input, { parent: inspectorParent(), open: false });
