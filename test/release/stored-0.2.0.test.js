import { readdirSync, readFileSync } from 'node:fs';
import { createReader, elapsed, manual } from 'tickwise';
import { createControls, getBindings, getSettings, keepBindings } from 'tickwise/bindings';
import { judge, loadRecording, simulate, verify } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';
import { ACTIONS, BINDABLE, gameOf, readAll } from './games.js';

const FOLDER = new URL('fixtures/0.2.0/', import.meta.url);
const fileOf = (name) => readFileSync(new URL(`${name}.tickwise`, FOLDER));
const jsonOf = (name) => JSON.parse(readFileSync(new URL(`${name}.json`, FOLDER), 'utf8'));
const bytesOf = (text) => Uint8Array.from(Buffer.from(text, 'hex'));
const RECORDINGS = readdirSync(FOLDER).flatMap((file) => file.match(/.*(?=\.tickwise$)/) ?? []);

describe.each(RECORDINGS)('the recording "%s" of 0.2.0', (name) => {
  const then = jsonOf(name);
  const game = gameOf(then.game);

  test('gives the values that the game read live, and its world', () => {
    const stepped = [];
    const step = (world, ...players) => {
      stepped.push([playback?.position, players.map(readAll).join(' | ')]);
      game.step(world, ...players);
    };
    let playback;
    playback = simulate(loadRecording(fileOf(name)), { ...game, step });
    stepped.length = 0;
    playback.seek(Infinity);
    for (const [position, values] of stepped) expect(values, `tick ${position}`).toBe(then.ticks[position - 1][1]);
    expect(playback.world).toEqual(then.world);
  });

  test.skipIf(name === 'no-checksum')('verifies', () => {
    expect(verify(loadRecording(fileOf(name)), game)).toMatchObject({ ok: true, ticks: then.ticks.length });
  });
});

describe.each(Object.keys(ACTIONS).filter((name) => name !== 'small'))('%s, as in 0.2.0', (name) => {
  const { ticks, saves, world } = jsonOf(name);
  const game = gameOf(name);

  test('judge gives the world that the player reached', () => {
    const options = { tickRate: 60, maxTicks: 36_000, skipsPausedTicks: true };
    expect(judge(fileOf(name), game, options)).toEqual({ ok: true, world, ticks: ticks.length });
  });

  test('each save restores, and the snapshots after it read the same', () => {
    const isPaused = (tick) => (tick >= 60 && tick < 72) || (tick >= 110 && tick < 113);
    for (const [from, save] of Object.entries(saves)) {
      // Unlike a recording, a save does not hold the options that it was made with.
      const reader = createReader(game.actions.dt ? { ...game.actions, dt: elapsed({ max: 1000 }) } : game.actions);
      reader.restore(bytesOf(save));
      const resumed = { steps: ticks.filter((_, tick) => tick <= from && !isPaused(tick)).length, sum: 0 };
      for (let tick = +from + 1; tick < ticks.length; tick++) {
        reader.apply(bytesOf(ticks[tick][0]));
        expect(readAll(reader.actions), `tick ${tick}, from ${from}`).toBe(ticks[tick][1]);
        if (!isPaused(tick)) game.step(resumed, reader.actions);
      }
    }
  });
});

test('players who shared a storage key in 0.2.0 each get what was saved under their device', () => {
  const then = jsonOf('stored-bindings');
  const stored = new Map(Object.entries(then.storage));
  const storage = { getItem: (key) => stored.get(key) ?? null, setItem: (key, text) => stored.set(key, text) };
  const problems = [];
  const players = then.players.map(({ device }) => {
    const source = manual(device);
    const controls = createControls(BINDABLE, { source, devices: source.devices });
    keepBindings(controls, 'game', { storage, onProblem: (problem) => problems.push(problem) });
    return controls;
  });
  for (const [i, { bindings, settings }] of then.players.entries()) {
    for (const [target, list] of bindings) expect(getBindings(players[i], target)).toEqual(list);
    for (const [action, values] of settings) expect(getSettings(players[i], action)).toMatchObject(values);
  }
  expect(problems).toEqual([]);
  expect(Object.fromEntries(stored)).toEqual(then.storage);
});
