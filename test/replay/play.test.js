import { axis, button, bytes, combos, configure, createLoop } from 'tickwise';
import { loadRecording, play, record, simulate } from 'tickwise/replay';
import { describe, expect, test, vi } from 'vitest';
import { createRandom } from '../../src/replay/check/moves.ts';
import { thrownBy } from '../support/thrown.js';
import * as game from './game.js';
import { busyInput, everyKind, playGame, seen } from './support.js';

const { file, worlds } = playGame(1000, { chunkEvery: { ticks: 97 } });
const recording = loadRecording(file);

test('tick() is false at the end, and changes nothing from then on', () => {
  const player = play(recording, game.actions);
  for (let tick = 0; tick < 1000; tick++) expect(player.tick()).toBe(true);
  const last = player.readers[0].save();
  expect(player.ended).toBe(false);
  expect([player.tick(), player.tick(), player.ended, player.position]).toEqual([false, false, true, 1000]);
  expect(player.readers[0].save()).toEqual(last);
  player.seek(0);
  expect([player.ended, player.tick()]).toEqual([false, true]);
});

test('a tool plays a file with no game at hand', () => {
  const [bare, bound] = [recording.definitions, game.actions].map((actions) => play(recording, actions));
  while (bare.tick() && bound.tick()) expect(seen(bare.actions)).toBe(seen(bound.actions));
  expect(bare.position).toBe(1000);
});

describe('other actions', () => {
  const all = loadRecording(record(busyInput(everyKind, 1).input).save());
  const { bow, ...withoutBow } = everyKind;
  test.each([
    [withoutBow, '"bow" is in the recording but not in the game'],
    [{ ...everyKind, fire: bow }, '"fire" is in the game but not in the recording'],
    [{ ...everyKind, move: axis([]) }, '"move" is stick() in the recording but axis() in the game'],
    [{ ...everyKind, angle: bytes(3) }, 'length of "angle" is 2 in the recording but 3 in the game'],
    [{ ...everyKind, jump: button([]) }, 'subTick of "jump" is true in the recording but not set in the game'],
    [{ ...everyKind, special: combos({ dive: ['up', 'jump'] }, { directions: 'move' }) }, 'moves of "special"'],
  ])('are refused by name (%#)', (actions, message) => {
    const error = thrownBy(() => play(all, actions));
    expect([error.code, error.message]).toEqual(['mismatch', expect.stringContaining(message)]);
  });

  test('are the same ones under other bindings, queues, contexts and order', () => {
    const jump = button(['KeyJ'], { subTick: true, queue: 'other', context: 'play' });
    expect(play(all, { bow, ...withoutBow, jump }).tick()).toBe(false);
  });

  test('a file that was not loaded is refused in words', () => {
    expect(() => play(file, game.actions)).toThrow('"Uint8Array" is not what loadRecording() returns');
  });
});

describe('seek', () => {
  test('brings the readers to any tick, across chunks and changes of settings', () => {
    const { input, tick } = busyInput(everyKind, 4);
    const recorder = record(input, { chunkEvery: { ticks: 50 } });
    const look = (reader) => [reader.save(), reader.fingerprint];
    const states = [look(input)];
    for (let ticks = 1; ticks <= 400; ticks++) {
      if (ticks % 130 === 0) configure(input, 'jump', { buffer: ticks });
      tick();
      states.push(look(input));
    }
    const player = play(loadRecording(recorder.save()), everyKind);
    for (const position of [400, 0, 50, 49, 51, 130, 129, 399, 260, 1, 400]) {
      player.seek(position);
      expect(look(player.readers[0])).toEqual(states[position]);
    }
  });

  test.each([
    ['from the start', game],
    ['from keyframes', { ...game, save: (world) => world }],
  ])('brings the world to any tick %s, with its consumed presses', (_, simulation) => {
    const playback = simulate(recording, simulation);
    const random = createRandom(1);
    for (let i = 0; i < 200; i++) {
      playback.seek(random() * 1100 - 50);
      if (i % 2) playback.tick();
      expect(playback.world).toEqual(worlds[playback.position]);
    }
  });

  test('with keyframes runs only a second of the game, and restores a world of classes', () => {
    class World {
      fields = game.create({ seed: 7 });
    }
    const step = vi.fn((world, actions) => game.step(world.fields, actions));
    const save = (world) => world.fields;
    const restore = (fields) => Object.assign(new World(), { fields });
    const playback = simulate(recording, { actions: game.actions, create: () => new World(), step, save, restore });
    playback.seek(1000);
    step.mockClear();
    playback.seek(310);
    playback.seek(905);
    expect(step).toHaveBeenCalledTimes(15);
    expect(playback.world).toBeInstanceOf(World);
    expect(playback.world.fields).toEqual(worlds[905]);
  });

  test('stops at the ends, and refuses what is no number', () => {
    const player = play(recording, game.actions);
    player.seek(Infinity);
    expect(player.position).toBe(1000);
    player.seek(-1);
    expect(player.position).toBe(0);
    expect(() => player.seek(Number.NaN)).toThrow('Bad position');
    expect(() => player.seek('5')).toThrow('Bad position');
  });
});

describe('in a loop', () => {
  function drive(playback) {
    const loop = createLoop(playback, { tick() {}, timing: 'exact' });
    let now = 0;
    function wait(seconds) {
      loop.frame(now);
      for (let frame = 0; frame < seconds * 50; frame++) {
        now += 20;
        loop.frame(now);
      }
    }
    return { loop, wait };
  }

  test.each([0.25, 1, 8])('it plays at %d times the speed', (speed) => {
    const playback = simulate(recording, game);
    playback.speed = speed;
    drive(playback).wait(2);
    expect(playback.world).toEqual(worlds[120 * speed]);
  });

  test('it changes speed, pauses, steps, and stands still at the end', () => {
    const playback = simulate(recording, game);
    const { loop, wait } = drive(playback);
    wait(1);
    playback.speed = 2;
    wait(1);
    loop.pause();
    wait(1);
    playback.tick();
    expect([playback.paused, playback.position]).toEqual([true, 181]);
    loop.resume();
    wait(10);
    expect([playback.ended, playback.world]).toEqual([true, worlds[1000]]);
    expect(() => Object.assign(playback, { speed: 0 })).toThrow('Bad speed');
  });
});
