import {
  axis,
  button,
  bytes,
  combos,
  createInput,
  createLoop,
  gesture,
  manual,
  motion,
  pointer,
  stick,
  WASD,
} from 'tickwise';
import { record, simulate } from 'tickwise/replay';
import { createRandom } from '../../src/replay/check/moves.ts';
import * as game from './game.js';

export const everyKind = {
  jump: button(['Space'], { buffer: 100, subTick: true, queue: 'one' }),
  bow: gesture(['KeyB'], { hold: 100 }),
  shift: axis([{ negative: ['ArrowLeft'], positive: ['ArrowRight'] }], { repeat: { delay: 150, interval: 20 } }),
  move: stick([WASD, 'PadLeftStick'], { opposing: 'first' }),
  look: motion(['MouseMove']),
  aim: pointer(),
  angle: bytes(2),
  special: combos({ dive: ['down', 'jump'] }, { directions: 'move' }),
};

const KEYS = ['Space', 'Space', 'KeyB', 'ArrowLeft', 'ArrowRight', 'KeyW', 'KeyA', 'KeyS', 'KeyD'];

/** An input, a `stir` that lets a seeded player loose on it, and a `tick` that stirs first. */
export function busyInput(actions, seed, tickRate = 60) {
  const source = manual();
  const input = createInput(actions, { source, tickRate });
  const random = createRandom(seed);
  function stir() {
    while (random() < 0.3) source.set(KEYS[Math.floor(random() * KEYS.length)], +(random() < 0.5));
    if (random() < 0.05) source.set('PadLeftX', random() * 2 - 1);
    if (random() < 0.1) source.move('MouseMove', random() * 40 - 20, random() * 40 - 20);
    if (random() < 0.05) source.point(random(), random());
    if (random() < 0.005) source.cancel();
    if (actions.angle && random() < 0.05) input.write('angle', [random() * 256, random() * 256]);
  }
  function tick() {
    stir();
    input.tick();
  }
  return { source, input, stir, tick };
}

/** Runs `onTick(1)` and so on, by 'a loop' or by 'hand'. Like a page, it goes on after an error, and gives them all. */
export function drive(driver, { input, stir }, ticks, onTick) {
  const thrown = [];
  let tick = 0;
  const loop = createLoop(input, { tick: () => onTick(tick) });
  loop.frame(0);
  for (tick = 1; tick <= ticks; tick++) {
    stir();
    try {
      if (driver === 'a loop') loop.frame((tick * 1000) / 60);
      else {
        for (const each of [input].flat()) each.tick();
        onTick(tick);
      }
    } catch (error) {
      thrown.push(error);
    }
  }
  return thrown;
}

export function worldAtEnd(recording, simulation) {
  const playback = simulate(recording, simulation);
  playback.seek(Infinity);
  return playback.world;
}

/** All that a game could read on this tick. */
export const seen = (actions) =>
  JSON.stringify(Object.entries(actions).map(([name, action]) => [name, action, action.match?.()]));

/** Plays the test game. `worlds[n]` is the world after n ticks. */
export function playGame(ticks, options = {}, seed = 7) {
  const { input, tick } = busyInput(game.actions, seed);
  const world = game.create({ seed });
  const worlds = [{ ...world }];
  const recorder = record(input, { data: { seed }, checksum: () => world, ...options });
  for (let i = 0; i < ticks; i++) {
    tick();
    game.step(world, input.actions);
    worlds.push({ ...world });
  }
  recorder.stop();
  return { file: recorder.save(), worlds };
}
