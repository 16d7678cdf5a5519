import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { crc32 } from 'node:zlib';
import { button, createInput, createLoop } from 'tickwise';
import { trace } from 'tickwise/inspector';
import { loadRecording, play, record } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/replay/check/moves.js';
import { ACTIONS, createStorm } from './storm.js';

const EVENTS = Number(process.env.CHAOS_EVENTS ?? 100_000);
const BUTTONS = ['jump', 'fire', 'pick', 'grab'];
const WITNESSED = ['Space', 'KeyZ', 'MouseRight', 'Touch', 'PadNorth'];

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
function memoryInUse() {
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The game, and beside it a witness: an input that is never paused or rebound, so it must see every press. */
function createGame(source) {
  const input = createInput(ACTIONS, { source, tickRate: 120 });
  const witness = createInput({ any: button(WITNESSED) }, { source, tickRate: 120 });
  const game = { input, witness, witnessed: 0, states: [], shown: [] };
  function tick() {
    for (const name of BUTTONS) if (input.actions[name].pressed) game.shown.push(`${name} ${game.states.length}`);
    const { grab } = input.actions;
    if (grab.pressed && grab.released && grab.down) throw new Error('Two drags share a tick');
    game.states.push(crc32(input.save()));
  }
  game.loops = [
    createLoop(input, { tick }),
    createLoop(witness, { timing: 'exact', tick: () => (game.witnessed += witness.actions.any.pressed) }),
  ];
  return game;
}

function expectNothingStuck({ input, witness }) {
  const { jump, fire, pick, steer, walk, look, grab, hand, zoom } = input.actions;
  const levels = [jump, fire, pick, grab, witness.actions.any].map((action) => +action.down);
  expect([...levels, steer.value, walk.x, walk.y, look.x, look.y, zoom.y]).toEqual(Array(11).fill(0));
  const rest = { ...hand };
  input.tick();
  expect({ ...hand }).toEqual(rest);
}

function expectEveryPressAccountedFor({ shown }, made, presses) {
  const digital = presses.map(({ control }) => control).filter((name) => !/Wheel|Stick|Trigger/.test(name));
  expect(digital.sort().join()).toBe(made.toSorted().join());
  const outcomes = presses.flatMap((press) => press.outcomes);
  expect(outcomes.filter(({ fate }) => fate === 'waiting')).toEqual([]);
  const delivered = outcomes.filter(({ fate, action }) => fate === 'delivered' && BUTTONS.includes(action));
  expect(delivered.map(({ action, tick }) => `${action} ${tick}`).sort()).toEqual(shown.sort());
}

function expectReplayToMatch({ states }, file) {
  const player = play(loadRecording(file), ACTIONS);
  const replayed = [];
  while (player.tick()) replayed.push(crc32(player.readers[0].save()));
  expect(replayed.join()).toBe(states.join());
}

test(`${EVENTS} events of chaos: nothing sticks, is lost, replays wrongly or piles up`, { timeout: 0 }, () => {
  const storm = createStorm(createRandom(Number(process.env.CHAOS_SEED ?? 1)));
  const game = createGame(storm.sources);
  const fates = new Set();
  let made = 0;
  let settled;

  while (storm.events < EVENTS) {
    Object.assign(game, { states: [], shown: [] });
    storm.presses = [];
    const [recorder, tracer] = [record(game.input), trace(game.input, { limit: 100_000, now: () => storm.now })];
    for (let i = 0; i < 1500; i++) storm.happen(game);
    storm.calm(game);
    recorder.stop();
    tracer.stop();

    expectNothingStuck(game);
    made += storm.presses.filter((control) => WITNESSED.includes(control)).length;
    expect(game.witnessed + game.witness.dropped).toBe(made);
    expectEveryPressAccountedFor(game, storm.presses, tracer.presses);
    expectReplayToMatch(game, recorder.save());
    for (const { fate } of tracer.presses) fates.add(fate);
    if (storm.events > EVENTS / 4) settled ??= memoryInUse();
  }

  expect([...fates]).toEqual(expect.arrayContaining(['delivered', 'unbound', 'paused', 'dropped']));
  expect(memoryInUse() - settled).toBeLessThan(2_000_000);
});
