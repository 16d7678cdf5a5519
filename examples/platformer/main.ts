import { createInput } from 'tickwise';
import { keepBindings } from 'tickwise/bindings';
import { browser, createPause, run } from 'tickwise/dom';
import { inspect } from 'tickwise/inspector';
import { controlsMenu, touchControls } from 'tickwise/ui';
import { addChoices, fillPrompts, find, inspectorParent, offerFullscreen, setText, showCard } from '../shared/page.js';
import { createSounds } from '../shared/sounds.js';
import { actions, TICK_RATE } from './actions.js';
import { create, step } from './sim.js';
import { draw, gemsText, timeText } from './view.js';

const canvas = find<HTMLCanvasElement>('canvas');
const source = browser(canvas);
const input = createInput(actions, { source, tickRate: TICK_RATE });
const sounds = createSounds({
  jump: [260, 520, 0.12],
  dash: [700, 150, 0.15, 'sawtooth'],
  shoot: [900, 300, 0.1],
  hit: [200, 800, 0.4, 'square'],
  gem: [880, 1760, 0.15],
  fall: [300, 50, 0.4],
  win: [440, 1760, 0.7],
});

let ticksSinceEnd = 0;
// Exported so that tests can look.
export let game = create();

const showScreen = (): void => showCard(pause.paused ? 'paused' : game.over && 'over');
const pause = createPause(input, { action: 'pause', onChange: showScreen });

run(input, {
  tick() {
    // A moment passes before the next run can start, or a jump at the flag would start it.
    ticksSinceEnd = game.over ? ticksSinceEnd + 1 : 0;
    if (ticksSinceEnd > TICK_RATE / 2 && input.actions.jump.consume()) game = create();
    step(game, input.actions);
    sounds.play(game.events);
  },
  render(alpha) {
    draw(canvas, game, alpha);
    showScreen();
    setText('#time', timeText(game));
    setText('#gems', gemsText(game));
    for (const [index, hint] of document.querySelectorAll('.hint').entries()) {
      hint.toggleAttribute('hidden', pause.paused || index !== game.checkpoint);
    }
  },
});

// All that a player expects around the game: bindings that last, a menu to change them, and controls for a phone.
keepBindings(input, 'platformer-bindings');
const menu = controlsMenu(input);
find('nav').append(menu);
find('.console').append(
  touchControls(input, {
    left: [{ dpad: { left: 'left', right: 'right' } }],
    right: ['jump', 'bow'],
    topRight: ['pause'],
  }),
);
const resume = () => pause.set(false);
function restart(): void {
  game = create();
  resume();
}
addChoices('paused', source, { Resume: resume, Controls: () => menu.show(), Restart: restart }, resume);
offerFullscreen(source);
fillPrompts(input);
inspect(input, { parent: inspectorParent(), open: false });
