import { configure, createInput } from 'tickwise';
import { getSettings, keepBindings } from 'tickwise/bindings';
import { browser, createPause, type Pause, run } from 'tickwise/dom';
import { inspect } from 'tickwise/inspector';
import { type Recorder, record } from 'tickwise/replay';
import { controlsMenu, touchControls } from 'tickwise/ui';
import {
  addChoices,
  chooseSeed,
  fillPrompts,
  find,
  inspectorParent,
  onTapBeside,
  setText,
  shareKeys,
  showCard,
} from '../shared/page.js';
import { createSounds } from '../shared/sounds.js';
import { CHUNK_EVERY, createTheatre } from '../shared/theatre.js';
import { actions, TICK_RATE } from './actions.js';
import * as sim from './sim.js';
import { draw } from './view.js';

const canvas = find<HTMLCanvasElement>('canvas');
const source = browser(canvas);
const input = createInput(actions, { source, tickRate: TICK_RATE, contexts: ['menu'] });
const sounds = createSounds({
  shift: [220, 200, 0.03],
  turn: [330, 440, 0.06],
  lock: [140, 60, 0.12],
  clear: [440, 1760, 0.3],
});

let recorder: Recorder | undefined;
/** There is one only while a game lasts, since the other screens have nothing to pause. */
let pause: Pause | undefined;
let ticksSinceEnd = 0;
// Exported so that tests can look.
export let game = sim.create({ seed: 0 });

function start(): void {
  const data = { seed: chooseSeed(Math.random() * 2 ** 31), rules: sim.RULES };
  game = sim.create(data);
  ticksSinceEnd = 0;
  // The recording also keeps each change of the sliders, so a replay repeats as the game did.
  recorder = record(input, { data, chunkEvery: CHUNK_EVERY, checksum: () => sim.checksum(game) });
  theatre.offer(recorder);
  pause = createPause(input, { action: 'pause', onChange: () => showCard(cardToShow()) });
  showCard(false);
  input.setContexts(['play']);
}

function end(): void {
  recorder?.stop();
  pause?.dispose();
  game.over = true;
  input.setContexts(['menu']);
}

/** A moment passes before the next game can start, or the last hurried drop would start it. */
const mayStart = (): boolean => !recorder || ticksSinceEnd > TICK_RATE / 2;

function cardToShow(): string | false {
  if (theatre.watching) return false;
  if (!recorder) return 'title';
  if (pause?.paused) return 'paused';
  return mayStart() && 'over';
}

const loop = run(input, {
  tick() {
    if (recorder && !game.over) {
      sim.step(game, input.actions);
      sounds.play(game.events);
      if (game.over) end();
    } else {
      ticksSinceEnd++;
      if (mayStart() && input.actions.confirm.pressed) start();
    }
  },
  render() {
    showCard(cardToShow());
    touch.hidden = input.contexts.includes('menu');
    setText('#score', game.score);
    showHandling();
    if (!theatre.watching) draw(canvas, game);
  },
});

const theatre = createTheatre({
  name: 'blocks',
  source,
  sim: () => sim,
  draw: (game) => draw(canvas, game),
  onToggle(watching) {
    pause?.set(true);
    if (watching) loop.pause();
    else loop.resume();
  },
});

keepBindings(input, 'blocks-bindings');
const menu = controlsMenu(input, {
  actions: ['shift', 'turnLeft', 'turnRight', 'softDrop', 'hardDrop', 'hold', 'pause'],
  names: {
    shift: 'Move',
    'shift.negative': 'Move left',
    'shift.positive': 'Move right',
    'softDrop.positive': 'Soft drop',
  },
  settings: { shift: ['deadZone'], softDrop: [] },
});
find('nav').append(menu);
const touch = touchControls(input, {
  left: [{ dpad: { x: 'shift', y: 'softDrop' }, diagonals: false }],
  right: ['turnRight', 'hardDrop', 'hold'],
  topLeft: ['pause'],
  names: { turnRight: 'Turn', hardDrop: 'Drop' },
});
find('.console').append(touch);
const resume = () => pause?.set(false);
addChoices('paused', source, { Resume: resume, Controls: () => menu.show(), 'End game': end }, resume);
addChoices('over', source, { 'Play again': start, 'Watch replay': theatre.watch });
onTapBeside(() => !loop.paused && mayStart() && start());
fillPrompts(input);
inspect(input, { parent: inspectorParent(), open: false });

// `configure` changes a setting of the live input, and `keepBindings` stores it with the bindings.
const sliders = { delay: find<HTMLInputElement>('#delay'), interval: find<HTMLInputElement>('#interval') };

/** Called on every frame, since Reset all and another tab change the settings too. */
function showHandling(): void {
  for (const [name, value] of Object.entries(getSettings(input, 'shift').repeat ?? {})) {
    find<HTMLInputElement>(`#${name}`).value = `${value}`;
    setText(`#${name}-text`, `${value} ms`);
  }
}

sliders.delay.oninput = sliders.interval.oninput = () => {
  const repeat = { delay: sliders.delay.valueAsNumber, interval: sliders.interval.valueAsNumber };
  configure(input, 'shift', { repeat });
};
for (const slider of Object.values(sliders)) shareKeys(slider);
