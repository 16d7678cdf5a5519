import { button, configure, createInput, createReader, createWriter, keyboard, manual } from 'tickwise';
import { loadRecording, play, record, simulate, verify } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/replay/check/moves.ts';
import { thrownBy } from '../support/thrown.js';
import * as game from './game.js';
import { busyInput, everyKind, playGame, seen } from './support.js';

function replayed(file, actions, look = (player) => seen(player.actions)) {
  const player = play(loadRecording(file), actions);
  const ticks = [];
  while (player.tick()) ticks.push(look(player));
  return ticks;
}

function live(count, tick, look) {
  return Array.from({ length: count }, (_, index) => {
    tick(index);
    return look();
  });
}

describe('a recording', () => {
  test.each([0, 1, 59, 60, 61, 4000])('of %i ticks shows every kind of action as it was live', (count) => {
    const { input, tick } = busyInput(everyKind, count);
    const recorder = record(input, count < 100 ? { chunkEvery: 1000 } : undefined);
    const ticks = live(count, tick, () => seen(input.actions));
    expect(recorder.length).toBe(count);
    expect(loadRecording(recorder.save()).length).toBe(count);
    expect(replayed(recorder.save(), everyKind)).toEqual(ticks);
  });

  test('from mid-game goes on with holds, charges and combos', () => {
    for (let seed = 0; seed < 30; seed++) {
      const { input, tick } = busyInput(everyKind, seed);
      live(50, tick, () => {});
      const recorder = record(input);
      const ticks = live(30, tick, () => seen(input.actions));
      expect(replayed(recorder.save(), everyKind)).toEqual(ticks);
    }
  });

  test.each([true, false])('knows whether the press before it was consumed after record(): %s', (consumed) => {
    const source = manual();
    const input = createInput(game.actions, { source });
    source.press('Space');
    input.tick();
    const recorder = record(input);
    recorder.save();
    if (consumed) input.actions.jump.consume();
    input.tick();
    expect(replayed(recorder.save(), game.actions, ({ actions }) => actions.jump.consume())).toEqual([!consumed]);
  });

  test('plays with the stored settings and their changes, whatever the definitions say', () => {
    const { input, tick } = busyInput(everyKind, 3);
    configure(input, 'bow', { hold: 50 });
    const recorder = record(input);
    const changes = {
      100: () => configure(input, 'shift', { repeat: { delay: 0, interval: 0 }, opposing: 'neutral' }),
      200: () => configure(input, 'shift', { repeat: false }),
      201: () => configure(input, 'bow', { hold: undefined }),
      300: () => input.rebind('jump', ['KeyB']),
    };
    const look = (reader) => seen(reader.actions) + reader.fingerprint;
    const ticks = live(
      400,
      (index) => tick(changes[index]?.()),
      () => look(input),
    );
    const other = { ...everyKind, jump: button([], { buffer: 900, repeat: { delay: 0, interval: 0 }, subTick: true }) };
    expect(replayed(recorder.save(), other, (player) => look(player.readers[0]))).toEqual(ticks);
  });

  test('holds several players, each with settings of its own', () => {
    const seats = [1, 2, 3].map((seed) => busyInput(everyKind, seed));
    const inputs = seats.map((seat) => seat.input);
    const recorder = record(inputs);
    function tick(index) {
      for (const seat of index % 2 ? seats : [...seats].reverse()) {
        if (index === 90 && seat === seats[1]) configure(seat.input, 'shift', { repeat: false });
        seat.tick();
      }
    }
    const look = (readers) => readers.map((reader) => seen(reader.actions) + reader.fingerprint);
    const ticks = live(300, tick, () => look(inputs));
    expect(loadRecording(recorder.save()).players).toBe(3);
    expect(replayed(recorder.save(), everyKind, (player) => look(player.readers))).toEqual(ticks);
  });

  test('of a reader keeps any bytes, and ticks with no player', () => {
    const reader = createReader(everyKind);
    const { length } = createWriter(everyKind).write();
    const random = createRandom(5);
    const recorder = record(reader);
    const apply = () => reader.apply(Uint8Array.from({ length }, () => random() * 256));
    const ticks = live(2000, apply, () => seen(reader.actions));
    expect(replayed(recorder.save(), everyKind)).toEqual(ticks);
  });

  test('keeps data and state that JSON would spoil', () => {
    const state = {
      board: Uint8Array.of(1, 2),
      speeds: Float64Array.of(-0, Number.NaN, 0.1),
      best: Infinity,
      owners: new Map([['a', new Set([1])]]),
      gaps: [undefined, null],
      odd: { $: 'Map', value: 1 },
      text: '名前 🎮',
    };
    const recording = loadRecording(record(createReader(game.actions), { data: state, state: () => state }).save());
    expect(recording.data).toStrictEqual(state);
    recording.state.board.fill(9);
    expect(recording.state).toStrictEqual(state);
  });

  test('keeps a large state that does not compress', () => {
    const random = createRandom(1);
    const state = Uint8Array.from({ length: 500_000 }, () => random() * 256);
    const file = record(createReader(game.actions), { state: () => state }).save();
    expect(Buffer.compare(loadRecording(file).state, state)).toBe(0);
  });

  test('takes names that objects have already', () => {
    const actions = Object.fromEntries(['__proto__', 'constructor', '0'].map((name) => [name, button(['Space'])]));
    const { input, tick } = busyInput(actions, 1);
    const recorder = record(input);
    const ticks = live(50, tick, () => seen(input.actions));
    expect(replayed(recorder.save(), actions)).toEqual(ticks);
  });

  test.each([8, 100])('of an hour at 120 Hz and 3 presses a second on %i keys is at most 64 KiB', (count) => {
    const actions = Object.fromEntries(Object.entries(keyboard()).slice(0, count));
    const keys = Object.keys(actions);
    const source = manual();
    const input = createInput(actions, { source, tickRate: 120 });
    const recorder = record(input);
    const random = createRandom(count);
    const releases = new Map();
    let presses = 0;
    for (let tick = 0; tick < 432_000; tick++) {
      for (const [key, at] of releases) if (at === tick && releases.delete(key)) source.release(key);
      if (random() < 3.1 / 120) {
        const free = keys.filter((key) => !releases.has(key));
        const key = free[Math.floor(random() * free.length)];
        source.press(key);
        releases.set(key, tick + 4 + Math.floor(random() * 40));
        presses++;
      }
      input.tick();
    }
    expect(presses).toBeGreaterThanOrEqual(10_800);
    expect(recorder.save().length).toBeLessThanOrEqual(65_536);
  });
});

describe('a recorder', () => {
  test('is not disturbed by save(), and takes nothing after stop()', () => {
    const { input, tick } = busyInput(everyKind, 1);
    const [saved, quiet] = [record(input), record(input)];
    live(100, tick, () => saved.save());
    quiet.stop();
    quiet.stop();
    const file = saved.save();
    tick();
    expect(quiet.save()).toEqual(file);
    expect([saved.stopped, saved.length, quiet.stopped, quiet.length]).toEqual([false, 101, true, 100]);
  });

  test('streams pieces that join into the file, and a closed tab loses only the open chunk', () => {
    const pieces = [];
    const { file } = playGame(250, { chunkEvery: { ticks: 100 }, onChunk: (piece) => pieces.push(piece) });
    expect(new Uint8Array(Buffer.concat(pieces))).toEqual(file);
    const recovered = loadRecording(Buffer.concat(pieces.slice(0, -1)), { recover: true });
    expect([recovered.length, recovered.complete]).toEqual([200, false]);
    expect(verify(recovered, game).ok).toBe(true);
  });

  test('flush() streams the open chunk', () => {
    const pieces = [];
    const { input, tick } = busyInput(everyKind, 1);
    const recorder = record(input, { onChunk: (piece) => pieces.push(piece) });
    recorder.flush();
    live(7, tick, () => {});
    recorder.flush();
    expect(loadRecording(Buffer.concat(pieces), { recover: true }).length).toBe(7);
  });

  test.each([1000, 100])('with keepLast gives a file that verifies at any moment (checksums every %i ms)', (every) => {
    const { input, tick } = busyInput(game.actions, 2);
    const world = game.create();
    const recorder = record(input, { keepLast: 4000, state: () => world, checksum: () => world, checksumEvery: every });
    for (let ticks = 1; ticks <= 1500; ticks++) {
      if (ticks % 170 === 0) configure(input, 'jump', { buffer: ticks % 200 });
      tick();
      game.step(world, input.actions);
      if (ticks % 37) continue;
      const recording = loadRecording(recorder.save());
      expect(recording.length).toBe(recorder.length);
      expect(recording.length).toBeGreaterThanOrEqual(Math.min(ticks, 240));
      expect(recording.length).toBeLessThanOrEqual(300);
      expect(verify(recording, game).ok).toBe(true);
      const playback = simulate(recording, game);
      playback.seek(Infinity);
      expect(playback.world).toEqual(world);
    }
  });

  test('stops, and keeps what it has, when one player runs ahead', () => {
    const seats = [1, 2].map((seed) => busyInput(game.actions, seed));
    const recorder = record(seats.map((seat) => seat.input));
    for (const seat of [...seats, seats[1]]) seat.tick();
    expect(seats[1].tick).toThrow('player 1 ticked twice before the others ticked once');
    seats[1].tick();
    expect([recorder.stopped, loadRecording(recorder.save()).length]).toEqual([true, 1]);
  });

  test('stops when its reader is rolled back', () => {
    const reader = createReader(game.actions);
    const recorder = record(reader);
    const saved = reader.save();
    reader.restore(saved);
    reader.apply(createWriter(game.actions).write());
    expect(() => reader.restore(saved)).toThrow('player 0 was restored');
    expect(loadRecording(recorder.save()).length).toBe(1);
  });

  test("stops, and keeps what it has, when the game's checksum throws", () => {
    const { input, tick } = busyInput(game.actions, 1);
    let world = { x: 1 };
    const errors = [];
    const recorder = record(input, { checksum: () => world.x, onError: (error) => errors.push(error) });
    live(60, tick, () => {});
    world = undefined;
    live(2, tick, () => {});
    expect(errors).toEqual([expect.any(TypeError)]);
    expect([recorder.stopped, loadRecording(recorder.save()).length]).toEqual([true, 60]);
  });

  test('still saves a crash report when the crash has broken the checksum', () => {
    const { input, tick } = busyInput(game.actions, 1);
    let world = { x: 1 };
    const recorder = record(input, { checksum: () => world.x });
    live(10, tick, () => {});
    world = undefined;
    expect(loadRecording(recorder.save()).length).toBe(10);
  });

  const reader = createReader(game.actions);
  const loop = {};
  loop.self = loop;
  test.each([
    [[], {}, 'a list of at least one'],
    [game.actions, {}, 'an input or a reader'],
    [[reader, reader], {}, 'in the list twice'],
    [[reader, createReader(game.actions, { tickRate: 30 })], {}, 'another tickRate'],
    [[reader, createReader(everyKind)], {}, 'subTick of "jump" is not set in player 0 but true in player 1'],
    [Array.from({ length: 17 }, () => createReader(game.actions)), {}, 'more than 16 players'],
    [reader, { checksums() {} }, 'Did you mean "checksum"?'],
    [reader, { keepLast: 1000 }, 'keepLast needs a state function'],
    [reader, { keepLast: 1000, state() {}, onChunk() {} }, 'cannot go with onChunk'],
    [reader, { checksumEvery: 10 }, 'needs a checksum function'],
    [reader, { checksum() {} }, 'returned nothing'],
    [reader, { data: { at: [new Date()] } }, 'Bad data.at[0]: a Date cannot be stored'],
    [reader, { state: () => loop }, 'it holds itself'],
  ])('refuses bad arguments (%#)', (inputs, options, message) => {
    const error = thrownBy(() => record(inputs, options).save());
    expect([error.name, error.message]).toEqual(['TickwiseError', expect.stringContaining(message)]);
  });
});
