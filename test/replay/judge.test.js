import { button, configure, createInput, createReader, createWriter, elapsed, manual, motion } from 'tickwise';
import { judge, loadRecording, record } from 'tickwise/replay';
import { describe, expect, test, vi } from 'vitest';
import { createRandom } from '../../src/replay/check/moves.ts';
import { thrownBy } from '../support/thrown.js';
import { putTogether, takeApart, withHeader } from './format.js';
import * as game from './game.js';
import { busyInput, drive, playGame, worldAtEnd } from './support.js';

const rules = { data: { seed: 7 }, tickRate: 60, maxTicks: 300 };
const { file, worlds } = playGame(300);
const honest = { ok: true, world: worlds[300], ticks: 300 };
const refused = (reason) => ({ ok: false, reason: expect.stringContaining(reason) });

/** Plays 300 ticks, and lets `onTick` do more than step. */
function played(onTick, session = busyInput(game.actions, 7), simulation = game) {
  const { input } = session;
  const world = simulation.create(rules.data);
  const recorder = record(input, { data: rules.data, checksum: () => world });
  drive('a loop', session, 300, (tick) => onTick(input, tick, () => simulation.step(world, input.actions)));
  return { file: recorder.save(), world };
}

const withSettings = (name, settings) =>
  played((input, tick, step) => {
    step();
    if (tick === 20) configure(input, name, settings);
  });

test('an honest run gives the world that the player saw', () => {
  expect(judge(file, game, rules)).toEqual(honest);
});

test('so does one on an input that has been played before', () => {
  const looking = {
    actions: { ...game.actions, look: motion(['MouseMove']) },
    create: game.create,
    step(world, actions) {
      game.step(world, actions);
      world.x += actions.look.x;
    },
  };
  for (let seed = 0; seed < 20; seed++) {
    const session = busyInput(looking.actions, seed);
    for (let tick = 0; tick < 50; tick++) session.tick();
    session.source.cancel();
    for (let tick = 0; tick < 30; tick++) session.input.tick();
    const run = played((_input, _tick, step) => step(), session, looking);
    expect(judge(run.file, looking, rules).world).toEqual(run.world);
  }
});

describe('on an input that has been played before, tick 1 may take an action back to zeros', () => {
  const counting = {
    actions: { ...game.actions, zoom: motion(['Wheel']) },
    create: () => [],
    step: (world, ...players) =>
      world.push(players.map(({ jump, shift, zoom }) => [jump.pressed, shift.steps, zoom.y])),
  };
  const tap = (key) => (source) => [source.press(key), source.release(key)];

  test.each([
    ['a tap of a button', tap('Space'), [true, 0, 0]],
    ['a tap of a direction', tap('ArrowRight'), [false, 1, 0]],
    ['motion that undoes the last', (source, sign) => source.move('Wheel', 0, sign), [false, 0, -1]],
  ])('with %s', (_, act, seen) => {
    const source = manual();
    const inputs = [manual(), source].map((own) => createInput(counting.actions, { source: own }));
    act(source, 1);
    for (const input of inputs) input.tick();
    const pieces = [];
    const recorder = record(inputs, { onChunk: (piece) => pieces.push(piece) });
    act(source, -1);
    for (const input of inputs) {
      recorder.flush();
      input.tick();
    }
    recorder.stop();
    expect(Buffer.concat(pieces).equals(recorder.save())).toBe(true);
    expect(judge(recorder.save(), counting, { ...rules, players: 2 }).world).toEqual([[[false, 0, 0], seen]]);
  });
});

test.each([
  ['a start state', (header) => Object.assign(header, { state: { ...worlds[0], jumps: 9999 } })],
  ['data', (header) => Object.assign(header, { data: { seed: 8 } })],
])('takes nothing from %s in the file', (_, edit) => {
  const forged = withHeader(file, edit);
  expect(worldAtEnd(loadRecording(forged), game)).not.toEqual(worlds[300]);
  expect(judge(forged, game, rules)).toEqual(honest);
});

test.each([
  [
    'another repeat of "shift"',
    (header) => Object.assign(header.settings[0][2], { repeat: { delay: 0, interval: 0 } }),
  ],
  ['held or buffered', ({ saves: [save] }) => save.fill(1, 8 + createWriter(game.actions).write().length)],
])('an edited header gains nothing: %s', (reason, edit) => {
  expect(judge(withHeader(file, edit), game, rules)).toEqual(refused(reason));
});

describe('a button that is down when the run begins', () => {
  function runAfterPress(step) {
    const simulation = { actions: game.actions, create: () => ({ score: 0 }), step };
    const source = manual();
    const input = createInput(game.actions, { source });
    source.press('Space');
    for (let tick = 0; tick < 3; tick++) input.tick();
    const world = simulation.create();
    const recorder = record(input);
    for (let tick = 0; tick < 20; tick++) {
      input.tick();
      step(world, input.actions);
    }
    return [judge(recorder.save(), simulation, rules), world];
  }

  test('gives the right score where the game asks only whether it is down', () => {
    const [result, world] = runAfterPress((now, { jump }) => (now.score += jump.down));
    expect([result.world, world.score]).toEqual([world, 20]);
  });

  test.each([
    ['its buffered press', (now, { jump }) => (now.score += jump.consume())],
    ['how long it was held', (now, { jump }) => (now.score += jump.downTicks)],
  ])('gives a reason where the game takes %s', (_, step) => {
    expect(runAfterPress(step)[0]).toEqual(refused('"jump" was held or buffered'));
  });
});

test.each([
  ['step is async', { step: async (world, actions) => game.step(world, actions) }],
  ['step is async', { step: async () => null.x }],
  ['create is async', { create: async (data) => game.create(data) }],
  ['step returns a new world', { step: (world) => ({ ...world, x: world.x + 1 }) }],
  ['step returns a new world', { create: () => 0, step: (score) => score + 1 }],
  ['starts from another world', { create: () => game.create({ seed: 8 }), checksum: game.checksum }],
  ['another world than it does here, by tick 60', { step: (world) => world.x++, checksum: game.checksum }],
])('gives no score that the player did not see: %s', (reason, parts) => {
  expect(judge(file, { ...game, checksum: undefined, ...parts }, rules)).toEqual(refused(reason));
});

test.each([
  [144, 300, true],
  [60, 600, true],
  [60, 601, false],
  [5, 7200, false],
])('with elapsed(), 36,000 ticks are ten minutes: at %i Hz for %i s', (hertz, seconds, ok) => {
  const actions = { dt: elapsed() };
  const input = createInput(actions, { source: manual() });
  const recorder = record(input);
  for (let frame = 0; frame < hertz * seconds; frame++) input.update(1000 / hertz);
  const result = judge(recorder.save(), { actions, create() {}, step() {} }, { tickRate: 60, maxTicks: 36_000 });
  expect(result).toMatchObject(ok ? { ok } : refused('lasts more than the 600 s'));
});

test('a reader save from another run makes no press and no motion', () => {
  const counting = {
    actions: { dash: button(['Space'], { buffer: 100 }), look: motion(['MouseMove']) },
    create: () => ({ dashes: 0, x: 0 }),
    step(world, { dash, look }) {
      world.dashes += dash.consume();
      world.x += look.x;
    },
  };
  const source = manual();
  const input = createInput(counting.actions, { source });
  const recorder = record(input);
  input.tick();
  const idle = recorder.save();
  source.press('Space');
  source.release('Space');
  source.move('MouseMove', 50, 0);
  input.tick();
  const forged = withHeader(idle, (header) => Object.assign(header, { saves: [[...input.save()]] }));
  expect(worldAtEnd(loadRecording(forged), counting)).toEqual({ dashes: 1, x: -50 });
  expect(judge(forged, counting, rules)).toEqual(refused('held or buffered'));
});

test('a setting that the game does not allow is refused if it made a difference', () => {
  const run = withSettings('shift', { repeat: { delay: 0, interval: 0 } });
  expect(judge(run.file, game, rules)).toEqual(refused('another repeat of "shift"'));
  const unread = withSettings('jump', { repeat: { delay: 0, interval: 0 } });
  expect(judge(unread.file, game, rules).world).toEqual(unread.world);
});

/** One tick, with a whole tap of the first action in the snapshot. */
function tapped() {
  const reader = createReader(game.actions);
  const recorder = record(reader);
  reader.apply(createWriter(game.actions).write().fill(6, 1, 2));
  return recorder.save();
}

test.each([
  ['tickRate of 1000', withHeader(file, (header) => Object.assign(header, { tickRate: 1000 }))],
  ['more than 300 ticks', putTogether([takeApart(file)[0], { type: 'T', ticks: 99_999_999 }, { type: 'E' }])],
  ['bytes of JSON', withHeader(file, (header) => Object.assign(header, { data: ' '.repeat(2 ** 21) }))],
  ['objects and arrays', withHeader(file, (header) => Object.assign(header, { data: Array(2e5).fill({}) }))],
  ['902 chunks', putTogether([takeApart(file)[0], ...Array(1000).fill({ type: 'M' }), { type: 'E' }])],
  ['has 2 players', record([1, 2].map((seed) => busyInput(game.actions, seed).input)).save()],
  ['other actions', record(busyInput({ jump: game.actions.jump }, 1).input).save()],
  ['a press that nobody made', withHeader(tapped(), ({ saves: [save] }) => save.splice(9, 1, 4))],
  ['cut short', file.subarray(0, -9)],
  ['not a Tickwise recording', Buffer.from('{}')],
])('refuses a file with no step taken: %s', (reason, bytes) => {
  const step = vi.fn();
  expect(judge(bytes, { ...game, step }, rules)).toEqual(refused(reason));
  expect(step).not.toHaveBeenCalled();
});

test('never throws for what is in a file', () => {
  const random = createRandom(1);
  const chunks = takeApart(withSettings('jump', { buffer: 50 }).file);
  const outcomes = new Set();
  for (let run = 0; run < 200; run++) {
    const at = Math.floor(random() * (chunks.length - 1));
    const body = Buffer.from(chunks[at].body);
    body[Math.floor(random() * body.length)] ^= 1 << (run % 8);
    const settings = { jump: { buffer: { min: 0, max: 100 } } };
    outcomes.add(judge(putTogether(chunks.with(at, { ...chunks[at], body })), game, { ...rules, settings }).ok);
  }
  expect(outcomes).toEqual(new Set([true, false]));
  const step = () => null.x;
  expect(judge(file, { ...game, step }, rules)).toEqual(refused('makes the game throw on tick 1: TypeError'));
});

describe('allowed settings', () => {
  const repeat = { delay: { min: 50, max: 300 }, interval: { min: 0, max: 100 } };
  const allowing = (shift) => ({ ...rules, settings: { shift } });

  test.each([
    [{ repeat: { delay: 50, interval: 0 } }, { repeat }],
    [{ repeat: { delay: { ticks: 3 }, interval: 100 } }, { repeat }],
    [{ repeat: false }, { repeat: [false, repeat] }],
    [{ repeat: { delay: 60, interval: 50 } }, { repeat: { delay: repeat.delay } }],
    [{ opposing: 'neutral' }, { opposing: ['neutral', 'first'], repeat }],
  ])('%j counts', (settings, allowed) => {
    const run = withSettings('shift', settings);
    expect(judge(run.file, game, allowing(allowed)).world).toEqual(run.world);
  });

  test.each([{ delay: 49, interval: 0 }, { delay: { ticks: 2 }, interval: 0 }, false])(
    'a repeat of %j is refused',
    (value) => {
      expect(judge(withSettings('shift', { repeat: value }).file, game, allowing({ repeat }))).toEqual(
        refused('repeat of "shift"'),
      );
    },
  );
});

describe('a game that skips its step in a pause', () => {
  const run = played((input, tick, step) => {
    if (!input.paused) step();
    if (tick % 50 === 20) input.pause();
    if (tick % 50 === 40) input.resume();
  });

  test('says so, or shows it by its checksums', () => {
    expect(judge(run.file, game, { ...rules, skipsPausedTicks: true }).world).toEqual(run.world);
    expect(judge(run.file, game, rules).world).toEqual(run.world);
    expect(judge(run.file, { ...game, skipsPausedTicks: false }, rules)).toEqual(refused('paused from tick 20 to 40'));
  });

  test('cannot be played during one', () => {
    const chunks = takeApart(file);
    const marks = { type: 'M', body: Buffer.from('c8000000c80000000000000003', 'hex') };
    const forged = putTogether(chunks.toSpliced(-1, 0, marks));
    expect(judge(forged, game, { ...rules, skipsPausedTicks: true })).toEqual(refused('input during a pause'));
    expect(judge(forged, { ...game, skipsPausedTicks: false }, rules)).toEqual(honest);
  });
});

test.each([
  [[4, 1000 / 60, 50], { ok: true, world: { ms: expect.closeTo(70.667) }, ticks: 3 }],
  [[16, 3.9], refused('a frame of 3.9 ms on tick 2')],
  [[51], refused('allows 4 to 50')],
])('frame times of %j are held to their bounds', (frames, result) => {
  const actions = { dt: elapsed() };
  const simulation = { actions, create: () => ({ ms: 0 }), step: (world, { dt }) => (world.ms += dt.ms) };
  const input = createInput(actions, { source: manual() });
  input.update(900);
  const recorder = record(input);
  for (const ms of frames) input.update(ms);
  expect(judge(recorder.save(), simulation, { ...rules, frameTime: { min: 4, max: 50 } })).toEqual(result);
});

test("a game that plays in its data does not spoil the caller's", () => {
  const options = { ...rules, data: worlds[0] };
  for (const _ of [1, 2]) expect(judge(file, { ...game, create: (data) => data }, options)).toEqual(honest);
});

test.each([
  [{ maxTicks: undefined }, 'maxTicks'],
  [{ settings: { jmup: {} } }, 'Did you mean "jump"?'],
  [{ settings: { jump: { buffer: [0, 100] } } }, 'Write { min, max }'],
  [{ settings: { jump: { buffer: { min: 9, max: 1 } } } }, 'buffer.max'],
  [{ frameTime: { min: 0, max: 1 } }, 'no elapsed()'],
])("the caller's own mistake throws: %j", (options, message) => {
  expect(thrownBy(() => judge(file, game, { ...rules, ...options })).message).toContain(message);
});
