import { button, createInput, createReader, createWriter, manual } from 'tickwise';
import { loadRecording, play, record } from 'tickwise/replay';
import { describe, expect, test } from 'vitest';
import * as game from './game.js';
import { busyInput, everyKind } from './support.js';

/** A replay that has played `ticks`, each a function of the source, and a live input that has not been ticked. */
function watching(ticks, actions = everyKind) {
  const past = manual();
  const recorded = createInput(actions, { source: past });
  const recorder = record(recorded);
  for (const act of ticks) {
    act(past, recorded);
    recorded.tick();
  }
  const player = play(loadRecording(recorder.save()), actions);
  player.seek(Infinity);
  const source = manual();
  return { player, source, input: createInput(actions, { source }) };
}

const press = (key) => (source) => source.press(key);
const release = (key) => (source) => source.release(key);
const wait = () => {};

function next(input, name = 'jump') {
  input.tick();
  return ['down', 'pressed', 'released', 'cancelled'].filter((field) => input.actions[name][field]).join(' ');
}

test("a hand-over on a tick for which a server had no input does not stop the player's clocks", () => {
  const actions = { jump: button(['Space']) };
  const reader = createReader(actions);
  const recorder = record(reader);
  reader.apply(Uint8Array.of(5, 0));
  const player = play(loadRecording(recorder.save()), actions);
  player.seek(Infinity);
  const source = manual();
  const input = createInput(actions, { source });
  player.handOver(input);
  source.press('Space');
  expect([1, 2, 3].map(() => input.tick() && input.actions.jump.downTicks)).toEqual([1, 2, 3]);
});

// A tap leaves both flip bits of a lane set, so each side is tried with them set and clear.
describe.each([
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
])('after %i recorded taps and %i live ones', (recordedTaps, liveTaps) => {
  function handOver(key, recordedHolds, liveHolds) {
    const taps = recordedTaps ? [press(key), release(key)] : [];
    const { player, source, input } = watching([...taps, recordedHolds ? press(key) : wait, wait]);
    for (let tap = 0; tap < liveTaps; tap++) {
      source.press(key);
      source.release(key);
      input.tick();
    }
    if (liveHolds) source.press(key);
    player.handOver(input);
    return { source, input };
  }

  test.each([
    ['neither holds a button', false, false, ['', '', '']],
    ['only the recording holds it, so it is cancelled', true, false, ['released cancelled', '', '']],
    ['only the player holds it, so it is not pressed', false, true, ['', '', '']],
    ['both hold it, so the hold goes on', true, true, ['down', 'down', 'released']],
  ])('%s', (_, recordedHolds, liveHolds, expected) => {
    const { source, input } = handOver('Space', recordedHolds, liveHolds);
    const ticks = [next(input), next(input)];
    source.release('Space');
    expect([...ticks, next(input)]).toEqual(expected);
    source.press('Space');
    expect([next(input), next(input)]).toEqual(['down pressed', 'down']);
  });

  test.each([
    [false, false],
    [true, false],
    [false, true],
    [true, true],
  ])('an axis follows the player and takes no step (recording holds: %s, player: %s)', (recordedHolds, liveHolds) => {
    const { source, input } = handOver('ArrowLeft', recordedHolds, liveHolds);
    input.tick();
    expect({ ...input.actions.shift }).toEqual({ value: liveHolds ? -1 : 0, steps: 0 });
    source.release('ArrowLeft');
    input.tick();
    expect({ ...input.actions.shift }).toEqual({ value: 0, steps: 0 });
  });

  test.each([false, true])('a press on the very next tick counts (recording holds: %s)', (recordedHolds) => {
    const { source, input } = handOver('Space', recordedHolds, false);
    source.press('Space');
    expect(next(input)).toBe(recordedHolds ? 'down pressed released cancelled' : 'down pressed');
  });
});

test('a hold that both have keeps its count, and a buffered press stays', () => {
  const { player, source, input } = watching([press('KeyB'), press('Space'), release('Space')]);
  source.press('KeyB');
  player.handOver(input);
  input.tick();
  expect([input.actions.bow.downTicks, input.actions.jump.consume()]).toEqual([4, true]);
});

test('motion does not jump, bytes stay, and what was done while watching is dropped', () => {
  const moveAndWrite = (source, input) => {
    source.move('MouseMove', 500, -70);
    source.set('PadLeftX', 1);
    input.write('angle', [1, 2]);
  };
  const { player, source, input } = watching([moveAndWrite]);
  source.move('MouseMove', 9, 9);
  source.point(0.5, 0.25);
  for (const act of [press, release, press, release]) act('Space')(source);
  player.handOver(input);
  const { look, angle, aim, move } = input.actions;
  expect([next(input), look.x, look.y, [...angle.data], aim.x, move.x]).toEqual(['', 0, 0, [1, 2], 0.5, 0]);
  source.move('MouseMove', 3, 4);
  expect([next(input), look.x, look.y]).toEqual(['', 3, 4]);
});

test('at any tick of busy play, with a busy player, nothing is pressed or moved and nothing sticks', () => {
  const past = busyInput(everyKind, 1);
  const recorder = record(past.input);
  for (let tick = 0; tick < 600; tick++) past.tick();
  const player = play(loadRecording(recorder.save()), everyKind);
  const { input, source, tick } = busyInput(everyKind, 2);
  const { jump, bow, look, shift, move } = input.actions;
  while (player.tick()) {
    for (let i = 0; i < 9; i++) tick();
    if (player.position % 3 === 0) input.pause();
    player.handOver(input);
    input.tick();
    expect([jump.pressed, bow.pressed, look.x, look.y, bow.tapped]).toEqual([false, false, 0, 0, false]);
    expect([jump.released, bow.released]).toEqual([jump.cancelled, bow.cancelled]);
    source.cancel();
    input.tick();
    input.tick();
    expect([jump.down, bow.down, shift.value, move.x, move.y]).toEqual([false, false, 0, 0, 0]);
  }
});

test('a toggle that both hold is let go by the next press', () => {
  const { player, source, input } = watching([press('Space')], { jump: button(['Space'], { toggle: true }) });
  source.press('Space');
  player.handOver(input);
  source.release('Space');
  expect(next(input)).toBe('down');
  source.press('Space');
  expect(next(input)).toBe('released');
});

test('after a tick with no player, the first live press is not lost', () => {
  const reader = createReader(game.actions);
  const recorder = record(reader);
  reader.apply(new Uint8Array(createWriter(game.actions).write().length));
  const player = play(loadRecording(recorder.save()), game.actions);
  player.tick();
  const { source, input } = busyInput(game.actions, 1);
  player.handOver(input);
  source.press('Space');
  expect(next(input)).toBe('down pressed');
});

test('an input that does not fit is refused', () => {
  const { player, input, source } = watching([wait]);
  expect(() => player.handOver([input, input])).toThrow('Bad number of inputs');
  expect(() => player.handOver(createReader(everyKind))).toThrow('from createInput()');
  expect(() => player.handOver(createInput(game.actions, { source }))).toThrow('made with other actions');
  expect(() => player.handOver(createInput(everyKind, { source, tickRate: 30 }))).toThrow('Bad tickRate');
});
