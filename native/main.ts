// Lane Dodger in an SDL window. Its actions and its simulation are the browser's, unchanged.
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { button, createInput, createLoop } from 'tickwise';
import { type Recorder, record } from 'tickwise/replay';
import { actions, TICK_RATE } from '../examples/lane-dodger/actions.js';
import * as sim from '../examples/lane-dodger/sim.js';
import { openWindow, sdl } from './sdl.js';
import { windowSource } from './source.js';
import { draw } from './view.js';

const { values: options } = parseArgs({ options: { seed: { type: 'string' }, record: { type: 'string' } } });
// One road a day, the same as in the browser.
const road = Number(options.seed ?? Date.now() / 86_400_000);
if (!Number.isFinite(road)) throw new Error(`--seed takes a number, not ${options.seed}.`);
const seed = road | 0;

let open = true;
const close = (): void => {
  open = false;
};
process.on('SIGINT', close);

const window = openWindow('Lane Dodger', 420, 640);
const { source, pump } = windowSource(window, {
  onFocus: (focused) => (focused ? loop.resume() : loop.pause()),
  onClose: close,
});
const input = createInput(actions, { source, tickRate: TICK_RATE, contexts: ['title'] });
const shell = createInput({ quit: button(['KeyQ', 'PadStart']) }, { source });

let game = sim.create({ seed });
let recorder: Recorder | undefined;
let ticksSinceCrash = 0;

function start(): void {
  game = sim.create({ seed });
  ticksSinceCrash = 0;
  recorder = record(input, { data: { seed }, checksum: () => sim.checksum(game) });
}

function finish(): void {
  if (!recorder || recorder.stopped) return;
  recorder.stop();
  if (options.record) writeFileSync(options.record, recorder.save());
  console.log(`Scored ${game.score} in ${game.tick} ticks.`);
}

const loop = createLoop(input, {
  tick() {
    if (input.actions.start.pressed) start();
    else if (recorder) {
      sim.step(game, input.actions);
      if (game.over) finish();
    }
    // A moment passes before the next run can start, or the last hurried tap would start it.
    const idle = !recorder || (game.over && ++ticksSinceCrash > TICK_RATE / 2);
    input.setContexts([idle ? 'title' : 'road']);
  },
});

function hint(): string {
  if (loop.paused) return 'paused';
  return input.contexts.includes('title') ? 'Space starts, Q quits' : 'arrows steer';
}

while (open) {
  const now = performance.now();
  pump(now);
  draw(window, game, loop.frame(now));
  sdl.setTitle(window.handle, `Lane Dodger: ${hint()}`);
  shell.tick();
  if (shell.actions.quit.pressed) close();
  // Drawing waits for the display where it can. Elsewhere this keeps the loop from taking a whole core.
  await sleep(4);
}
finish();
input.dispose();
shell.dispose();
sdl.quit();
