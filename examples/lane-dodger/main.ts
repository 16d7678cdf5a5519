import { createControls, keepBindings } from 'tickwise/bindings';
import { browser, createPause, listen, type Pause, run } from 'tickwise/dom';
import { inspect } from 'tickwise/inspector';
import { loadRecording, type Recorder, record, simulate } from 'tickwise/replay';
import { controlsMenu, touchControls } from 'tickwise/ui';
import {
  addChoices,
  chooseSeed,
  fillPrompts,
  find,
  inspectorParent,
  onTapBeside,
  setText,
  showCard,
} from '../shared/page.js';
import { createSounds } from '../shared/sounds.js';
import { CHUNK_EVERY, createTheatre } from '../shared/theatre.js';
import { actions, shellActions, TICK_RATE } from './actions.js';
import { type Ghost, keepIfBest, loadBestRun } from './ghost.js';
import * as firstSim from './sim.js';
import * as firstView from './view.js';

// Variables, because a hot reload replaces them: see the end of this file.
let sim = firstSim;
let view = firstView;

const canvas = find<HTMLCanvasElement>('canvas');
const source = browser(canvas);
const controls = createControls({ ...actions, ...shellActions }, { source });
const input = controls.input(actions, { tickRate: TICK_RATE, contexts: ['title'] });
const sounds = createSounds({ steer: [330, 440, 0.07], coin: [880, 1760, 0.15], crash: [180, 30, 0.5, 'sawtooth'] });

// One road a day, so that the ghost of the best run meets the same barriers.
const seed = chooseSeed(Date.now() / 86_400_000);
let best = loadBestRun(sim, seed);
let recorder: Recorder | undefined;
/** There is one only while a run lasts, since the other screens have nothing to pause. */
let pause: Pause | undefined;
let ticksSinceCrash = 0;
// Exported so that tests can look.
export let game = sim.create({ seed });
export let ghost: Ghost | undefined;

function start(): void {
  game = sim.create({ seed });
  ghost = best?.ghost();
  ticksSinceCrash = 0;
  recorder = record(input, { data: { seed }, chunkEvery: CHUNK_EVERY, checksum: () => sim.checksum(game) });
  theatre.offer(recorder);
  pause = createPause(controls, { action: 'pause', onChange: () => showCard(cardToShow()) });
  showCard(false);
  input.setContexts(['road']);
}

function finish(): void {
  if (!recorder || recorder.stopped) return;
  pause?.dispose();
  recorder.stop();
  best = keepIfBest(recorder.save(), sim, best);
}

function quit(): void {
  theatre.close();
  finish();
  game = sim.create({ seed });
  recorder = ghost = undefined;
}

/** A moment passes before the next run can start, or the last hurried tap would start it. */
const isIdle = (): boolean => !recorder || ticksSinceCrash > TICK_RATE / 2;

function cardToShow(): string | false {
  if (theatre.watching) return false;
  if (pause?.paused) return 'paused';
  return isIdle() && (recorder ? 'over' : 'title');
}

const loop = run(input, {
  tick() {
    if (input.actions.start.pressed) start();
    else if (recorder) {
      sim.step(game, input.actions);
      ghost?.tick();
      sounds.play(game.events);
      if (game.over) finish();
    }
    ticksSinceCrash = game.over ? ticksSinceCrash + 1 : 0;
    input.setContexts([isIdle() ? 'title' : 'road']);
  },
  render(alpha) {
    showCard(cardToShow());
    touch.hidden = isIdle();
    setText('#score', game.score);
    if (!theatre.watching) view.draw(canvas, { game, ghost, best: best?.score }, alpha);
  },
});

listen(controls.input(shellActions), { mute: sounds.toggleMute, quit });

const theatre = createTheatre({
  name: 'lane-dodger',
  source,
  sim: () => sim,
  draw: (game, alpha) => view.draw(canvas, { game }, alpha),
  onToggle(watching) {
    pause?.set(true);
    if (watching) loop.pause();
    else loop.resume();
  },
});

keepBindings(controls, 'lane-dodger-bindings');
const menu = controlsMenu(controls);
find('nav').append(menu);
const touch = touchControls(controls, {
  left: ['left'],
  right: ['right'],
  topLeft: ['pause'],
  names: { left: '◀', right: '▶' },
});
find('.console').append(touch);
const resume = () => pause?.set(false);
addChoices('paused', source, { Resume: resume, Controls: () => menu.show(), Quit: quit }, resume);
addChoices('over', source, { 'Race your ghost': start, 'Watch replay': theatre.watch });
onTapBeside(() => !loop.paused && isIdle() && start());
fillPrompts(controls);
inspect(input, { parent: inspectorParent(), open: false });

// Under `npm start`, saving sim.ts plays the current run again on the new rules, up to the same tick. The input and
// the loop stay as they are. Any other file reloads the page.
import.meta.hot?.accept(['./sim.ts', './view.ts'], ([newSim, newView]) => {
  if (newView) view = newView as unknown as typeof view;
  if (!newSim) return;
  sim = newSim as unknown as typeof sim;
  best = loadBestRun(sim, seed);
  ghost = undefined;
  if (!recorder) return;
  const again = simulate(loadRecording(recorder.save()), sim);
  again.seek(again.length);
  game = again.world;
});
