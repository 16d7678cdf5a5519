import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { crc32 } from 'node:zlib';
import { button, createInput, createLoop, elapsed } from 'tickwise';
import { trace } from 'tickwise/inspector';
import { loadRecording, play, record, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/replay/check/moves.js';
import { createPeers, createServer } from './online.js';
import { ACTIONS, createStorm } from './storm.js';

const EVENTS = Number(process.env.CHAOS_EVENTS ?? 50_000);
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

/**
 * The game, which also plays on a server. Beside it are witnesses that are never paused or rebound, so they must see
 * every press: an input on fixed ticks, one on a variable timestep, and two peers.
 */
function createGame(storm) {
  const source = storm.sources;
  const input = createInput(ACTIONS, { source, tickRate: 120 });
  const witness = createInput({ any: button(WITNESSED) }, { source, tickRate: 120 });
  const variable = createInput({ any: button(WITNESSED), dt: elapsed({ max: 1000 }) }, { source });
  const game = { input, witness, variable, witnessed: 0, updated: { presses: 0, ms: 0 }, looked: 0, servedLook: 0 };
  game.match = createPeers(storm, WITNESSED);
  game.server = createServer(storm, input, (actions) => {
    for (const name of BUTTONS) if (actions[name].pressed) game.served.push(name);
    game.servedLook += actions.look.x;
  });
  game.update = (ms) => {
    variable.update(ms);
    game.updated.presses += variable.actions.any.pressed;
    game.updated.ms += variable.actions.dt.ms;
  };
  function tick() {
    for (const name of BUTTONS) if (input.actions[name].pressed) game.shown.push(`${name} ${game.states.length}`);
    const { grab } = input.actions;
    if (grab.pressed && grab.released && grab.down) throw new Error('Two drags share a tick');
    game.states.push(crc32(input.save()));
    game.looked += input.actions.look.x;
    if (game.states.length % 4 === 0) game.server.send();
  }
  game.loops = [
    createLoop(game.server.sender, { tick }),
    createLoop(witness, { timing: 'exact', tick: () => (game.witnessed += witness.actions.any.pressed) }),
  ];
  return game;
}

function expectNothingStuck({ input, witness, server }) {
  const { jump, fire, pick, steer, walk, look, grab, hand, zoom } = input.actions;
  const levels = [jump, fire, pick, grab, witness.actions.any].map((action) => +action.down);
  expect([...levels, steer.value, walk.x, walk.y, look.x, look.y, zoom.y]).toEqual(Array(11).fill(0));
  const rest = { ...hand };
  server.sender.tick();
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

function expectServerToAgree({ input, server: { receiver }, shown, served, looked, servedLook }) {
  expect(served.join()).toBe(shown.map((press) => press.split(' ')[0]).join());
  expect([receiver.dropped, servedLook]).toEqual([0, looked]);
  const levelsOf = ({ jump, fire, pick, grab, steer, walk, hand, cursor, aim, seat }) => [
    [jump, fire, pick, grab].map(({ down }) => down),
    [steer.value, walk.x, walk.y, hand.x, hand.y, cursor.x, cursor.y, ...aim.data, seat.present],
  ];
  expect(levelsOf(receiver.reader.actions)).toEqual(levelsOf(input.actions));
}

function expectPeersToAgree({ peers, inputs, desyncs, simulation, reloaded }, made, droppedBefore) {
  const kept = inputs.map(({ dropped }, seat) => made - (dropped - droppedBefore[seat]) - peers[seat].dropped);
  const [ours, theirs] = peers.map(({ confirmed }) => confirmed.world.presses);
  // What a page had not delivered goes with it.
  expect([ours, theirs]).toEqual(Array(2).fill([kept[0], reloaded ? Math.min(kept[1], ours[1]) : kept[1]]));
  expect(desyncs).toEqual([]);
  for (const peer of peers) expect(verify(loadRecording(peer.save()), simulation).ok).toBe(true);
}

function expectReplayToMatch({ states }, file) {
  const player = play(loadRecording(file), ACTIONS);
  const replayed = [];
  while (player.tick()) replayed.push(crc32(player.readers[0].save()));
  expect(replayed.join()).toBe(states.join());
}

test(`${EVENTS} events of chaos: nothing sticks, is lost, replays wrongly or piles up`, { timeout: 0 }, () => {
  const storm = createStorm(createRandom(Number(process.env.CHAOS_SEED ?? 1)));
  const game = createGame(storm);
  const fates = new Set();
  let made = 0;
  let settled;

  while (storm.events < EVENTS) {
    Object.assign(game, { states: [], shown: [], served: [] });
    game.match.restart();
    const droppedBefore = game.match.inputs.map(({ dropped }) => dropped);
    storm.presses = [];
    const [recorder, tracer] = [record(game.input), trace(game.input, { limit: 100_000, now: () => storm.clock.now })];
    for (let i = 0; i < 1500; i++) storm.happen(game);
    storm.calm(game);
    recorder.stop();
    tracer.stop();

    expectNothingStuck(game);
    const madeNow = storm.presses.filter((control) => WITNESSED.includes(control)).length;
    made += madeNow;
    expect(game.witnessed + game.witness.dropped).toBe(made);
    expect(game.updated.presses + game.variable.dropped).toBe(made);
    expect(game.updated.ms).toBeCloseTo(storm.clock.now, 1);
    expectServerToAgree(game);
    expectPeersToAgree(game.match, madeNow, droppedBefore);
    expectEveryPressAccountedFor(game, storm.presses, tracer.presses);
    expectReplayToMatch(game, recorder.save());
    for (const { fate } of tracer.presses) fates.add(fate);
    if (storm.events > EVENTS / 4) settled ??= memoryInUse();
  }

  expect([...fates]).toEqual(expect.arrayContaining(['delivered', 'unbound', 'paused', 'dropped']));
  expect(game.match.resyncs).toBeGreaterThan(3);
  expect(memoryInUse() - settled).toBeLessThan(2_000_000);
});
