import { button, createInput, createLoop, createSource } from 'tickwise';
import { loadRecording, play, record } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { letter, rig } from './timeline.js';

function game({ tickRate = 100, onTick, ...options } = {}) {
  const parts = rig({ jump: button(['Space']) }, { tickRate });
  let seen = '';
  const loop = createLoop(parts.input, {
    ...options,
    tick() {
      seen += letter(parts.jump);
      onTick?.(loop, parts);
    },
  });
  /** What each tick of the frame saw. */
  const frame = (now) => {
    seen = '';
    loop.frame(now);
    return seen;
  };
  return { ...parts, loop, frame, frames: (...times) => times.map(frame) };
}

test('the first frame runs no tick, and alpha is the part of a tick left over', () => {
  const { loop } = game({ timing: 'exact' });
  expect([1000, 1002.5, 1015, 1040, 1039].map(loop.frame)).toEqual([0, 0.25, 0.5, 0, 0]);
  expect(game({ timing: 'exact' }).frames(1000, 1009, 1010, 1045)).toEqual(['', '', '.', '...']);
});

test('exact timing keeps an event for its own tick; eager gives it to the last of the frame', () => {
  const play = (timing) => {
    const { tap, frames } = game({ timing });
    tap('Space', 10);
    tap('Space', 43);
    return frames(0, 44, 55);
  };
  expect([play('exact'), play('eager'), play(undefined)].join(' ')).toBe(',.T..,T ,.T.T,. ,.T.T,.');
});

test('only a frame of the usual length runs a tick early, and only eager timing does', () => {
  expect(game({ tickRate: 50 }).frames(0, 18, 36, 54, 70, 79)).toEqual(['', '.', '', '.', '.', '']);
  expect(game({ tickRate: 50, timing: 'exact' }).frames(0, 18)).toEqual(['', '']);
  expect(game({ tickRate: 250 }).frames(0, 1.9, 4)).toEqual(['', '', '.']);
});

test.each([
  [1, 1],
  [8, 2],
  [30, 7],
  [120, 30],
])('at %i Hz a frame runs at most %i ticks, and the presses of the skipped time still come', (tickRate, most) => {
  const { tap, frame } = game({ tickRate, timing: 'exact' });
  for (const now of [0, 1000]) frame(now);
  tap('Space', 1100);
  expect([frame(3000), frame(3000 + 1000 / tickRate)]).toEqual(['T'.padEnd(most, '.'), '.']);
});

test('a pause runs no ticks, owes none afterwards, and keeps alpha', () => {
  const { input, loop, tap, press, frame } = game({ timing: 'exact' });
  frame(0);
  press('Space', 1);
  expect(frame(15)).toBe('P');
  loop.pause();
  expect([loop.paused, input.paused, frame(100), frame(150), loop.frame(200)]).toEqual([true, true, '', '', 0.5]);
  tap('Space', 300);
  loop.resume();
  tap('Space', 1006);
  expect([loop.paused, input.paused, loop.frame(1000), frame(1004), frame(1025)]).toEqual([
    false,
    false,
    0.5,
    '',
    'XT.',
  ]);
});

test('a pause from inside a tick ends the frame', () => {
  const { tap, frames } = game({ onTick: (loop, { jump }) => jump.pressed && loop.pause() });
  tap('Space', 15);
  expect(frames(0, 100, 200)).toEqual(['', '.T', '']);
});

test('a tick that throws is over: the next frame runs the rest, and no press comes twice', () => {
  const { tap, frame } = game({
    onTick(_, { jump }) {
      if (jump.pressed && !jump.down) throw new Error('from the game');
    },
  });
  frame(0);
  tap('Space', 15);
  expect(() => frame(50)).toThrow('from the game');
  expect(frame(60)).toBe('....');
});

test("a source that throws costs the loop's other inputs no press, and their recording no tick", () => {
  const { input, tap, jump } = rig({ jump: button(['Space']) }, { tickRate: 100 });
  const errors = [];
  function poll() {
    if (errors.length) throw errors.pop();
  }
  const second = createInput(input.definitions, { source: createSource({ attach() {}, poll }), tickRate: 100 });
  const recorder = record([input, second]);
  const presses = [];
  const loop = createLoop([input, second], { tick: () => presses.push(jump.pressed) });
  loop.frame(0);
  tap('Space', 5);
  errors.push(new Error('from the source'), new Error('from the source'));
  for (const time of [10, 20]) expect(() => loop.frame(time)).toThrow('from the source');
  loop.frame(50);
  expect(presses).toEqual([true, false, false]);
  expect(loadRecording(recorder.save()).length).toBe(3);
});

test('frame times that are a little out of order count no time twice', () => {
  expect(game().frames(100, 130, 50, 125, 140)).toEqual(['', '...', '', '', '.']);
});

test.each([
  ['exact', 300],
  ['exact', 60_000],
  ['exact', 600_000],
  ['eager', 600_000],
])('with %s timing, the game and its presses go on when the clock is set back by %i ms', (timing, back) => {
  const { loop, press, release, tap, frame } = game({ timing });
  const then = 1_000_000 - back;
  frame(999_985);
  frame(1_000_000);
  press('Space', 1_000_001);
  expect(loop.frame(then)).toBeCloseTo(0.5);
  expect(frame(then + 5)).toBe('P');
  release('Space', then + 20);
  tap('Space', then + 40);
  expect(frame(then + 55)).toBe('HR.T.');
});

test('a clock that is set back during a pause owes nothing', () => {
  const { loop, frames } = game();
  frames(900_000, 900_010);
  loop.pause();
  loop.resume();
  expect(frames(0, 10)).toEqual(['', '.']);
});

test('the list of inputs can change, also during a pause', () => {
  const inputs = [];
  const { input, tap, jump } = rig({ jump: button(['Space']) }, { tickRate: 100 });
  let seen = '';
  const loop = createLoop(inputs, { tickRate: 100, tick: () => (seen += letter(jump)) });
  tap('Space');
  for (const now of [0, 20]) loop.frame(now);
  inputs.push(input);
  loop.frame(40);
  inputs.pop();
  loop.pause();
  inputs.push(input);
  loop.frame(50);
  expect([seen, input.paused]).toEqual(['..T.', true]);
});

test('a loop with no inputs runs at 60 Hz, and takes up the rate of the first that joins', () => {
  const inputs = [];
  let ticks = 0;
  const loop = createLoop(inputs, { tick: () => ticks++ });
  for (const now of [0, 100]) loop.frame(now);
  inputs.push(rig({}, { tickRate: 200 }).input);
  for (const now of [110, 210]) loop.frame(now);
  expect(ticks).toBe(28);
});

test('inputs are told when the game steps, also if it throws or changes the list', () => {
  const log = [];
  const named = (name) => ({
    tickRate: 100,
    tick: () => log.push(name),
    stepping: (inside) => log.push(inside ? `${name}(` : `)${name}`),
  });
  const inputs = [named('a'), { tickRate: 100, tick() {} }, named('b')];
  const steps = [() => inputs.splice(0, 1), () => inputs.push(named('c')), () => JSON.parse('')];
  const loop = createLoop(inputs, { tick: () => log.push('game') && steps.shift()() });
  loop.frame(0);
  expect(() => loop.frame(30)).toThrow(SyntaxError);
  expect(log.join(' ')).toBe('a b a( b( game )a )b b b( game )b b c b( c( game )b )c');
});

function replay() {
  const { input } = rig({ jump: button(['Space']) });
  const recorder = record(input);
  for (let tick = 0; tick < 1000; tick++) input.tick();
  return play(loadRecording(recorder.save()), input.definitions);
}

test("a replay's speed can change on every frame", () => {
  const playback = replay();
  const loop = createLoop(playback, { tick() {}, tickRate: 60 });
  let worth = 0;
  loop.frame(0);
  for (let frame = 1; frame <= 120; frame++) {
    playback.speed = 0.25 + frame / 40;
    worth += playback.speed;
    const alpha = loop.frame((frame * 1000) / 60);
    expect(Math.abs(playback.position + alpha - worth)).toBeLessThan(0.15 * playback.speed);
  }
});

test('a change of rate keeps the part of a tick that has gone by, and events keep their place', () => {
  const { input, tap, jump } = rig({ jump: button(['Space']) });
  const varied = { tickRate: 100, tick: input.tick };
  let seen = '';
  const loop = createLoop(varied, { timing: 'exact', tick: () => (seen += letter(jump)) });
  loop.frame(0);
  loop.frame(15);
  varied.tickRate = 50;
  // The ticks now end at 25, 45, 65 and 85.
  for (const time of [24, 45]) tap('Space', time);
  expect([loop.frame(90), seen]).toEqual([0.25, '.T.T.']);
});

test("a loop's tickRate is refused only where it can never count", () => {
  const { input } = rig({}, { tickRate: 120 });
  const fast = Object.assign(replay(), { speed: 2 });
  const ticksIn100ms = (inputs, tickRate) => {
    let ticks = 0;
    const loop = createLoop(inputs, { tickRate, tick: () => ticks++ });
    for (const now of [0, 100]) loop.frame(now);
    return ticks;
  };
  expect(() => ticksIn100ms(input, 30)).toThrow("Bad tickRate: 30 is not the input's, which is 120.");
  expect(() => ticksIn100ms(fast, 30)).toThrow('Bad tickRate: 30');
  const kept = [ticksIn100ms(input, 120), ticksIn100ms([input], 30), ticksIn100ms([], 30), ticksIn100ms(fast, 60)];
  expect(kept).toEqual([12, 12, 3, 12]);
});

test('an input that runs fast takes the others in its list along', () => {
  const { input } = rig({}, { tickRate: 100 });
  const sender = { tickRate: 110, speed: 1.1, tick() {} };
  let ticks = 0;
  const loop = createLoop([input, sender], { tick: () => ticks++ });
  for (const now of [0, 100, 200]) loop.frame(now);
  expect(ticks).toBe(22);
});
