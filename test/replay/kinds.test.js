import { ARROWS, aim, createInput, direction, manual, timed } from 'tickwise';
import { trace } from 'tickwise/inspector';
import { checkRollback, judge, loadRecording, monkey, record, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { eventsOf } from '../../src/cli/events.ts';
import { readingsOf } from '../../src/inspector/panel/history.ts';
import { contentsOf } from '../../src/replay/file/recording.ts';

const game = {
  actions: { turn: direction([ARROWS]), beat: timed(['Space']), gun: aim() },
  create: () => ({ seen: [] }),
  step(world, { turn, beat, gun }) {
    world.seen.push([turn.take((way) => way !== 'down'), beat.heldMs, gun.angleFrom(0, 0)]);
  },
  checksum: (world) => world,
};

const source = manual();
const input = createInput(game.actions, { source });
const world = game.create();
const traced = trace(input);
const recorder = record(input, { checksum: () => world });
for (const [i, key] of ['ArrowUp', 'ArrowLeft', 'Space'].entries()) {
  source.press(key, 1 + 4 * i);
  source.release(key, 3 + 4 * i);
}
source.point(1, 1, 12);
const shown = [1, 2, 3].map((tick) => {
  input.tick((tick * 1000) / 60);
  game.step(world, input.actions);
  return readingsOf(input);
});
const file = recorder.save();

test('direction, timed and aim replay, roll back and are scored', () => {
  expect(world.seen[0]).toEqual(['up', 2, expect.closeTo(Math.PI / 4)]);
  expect([verify, checkRollback].map((check) => check(loadRecording(file), game).ok)).toEqual([true, true]);
  expect(judge(file, game, { tickRate: 60, maxTicks: 3 }).world).toEqual(world);
});

test('a dump has their fields', () => {
  expect([...eventsOf(contentsOf(loadRecording(file)))].flat().filter(({ action }) => action)).toMatchObject([
    { tick: 1, action: 'beat', pressed: true, heldMs: 2 },
    { tick: 1, action: 'gun', angle: expect.closeTo(Math.PI / 4) },
    { tick: 1, action: 'turn', value: 'up' },
    { tick: 2, action: 'turn', value: 'left' },
  ]);
});

test('the inspector shows them', () => {
  expect(traced.presses.map(({ fate, tick }) => `${fate} ${tick}`)).toEqual([
    'delivered 0',
    'delivered 1',
    'delivered 0',
  ]);
  expect(shown.map(({ dials: [{ x, y }] }) => `${x} ${y}`)).toEqual(['0 -1', '-1 0', '0 0']);
  expect(Object.fromEntries(shown[0].values)).toEqual({ beat: expect.stringContaining('heldMs 2'), gun: 'angle 0.79' });
});

test('the monkey plays them', () => {
  function step(_, { turn, beat, gun }) {
    if (turn.value === 'left' && beat.down && gun.angle > 0) throw new Error('found');
  }
  expect(monkey({ ...game, step }, { ticks: 600 }).error).toEqual(new Error('found'));
});
