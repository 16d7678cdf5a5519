import {
  ARROWS,
  axis,
  button,
  combos,
  configure,
  createInput,
  createLoop,
  createSource,
  drag,
  elapsed,
  gesture,
  motion,
  stick,
  timed,
} from 'tickwise';
import { trace } from 'tickwise/inspector';
import { describe, expect, test, vi } from 'vitest';
import { letter, rig } from './timeline.js';

/** Plays `[time, call, control]` events, with a frame at each of `frames` and then for three smooth seconds. */
function playOut(definitions, events, frames, read, options) {
  const game = rig(definitions, options);
  const seen = [];
  const tick = () => seen.push(...[read(game.input.actions) || []].flat());
  const loop = createLoop(game.input, { tick });
  const coming = [...events];
  let last = 0;
  for (const now of [0, 17, ...frames, ...Array.from({ length: 180 }, (_, n) => frames.at(-1) + (n + 1) * 16.7)]) {
    for (; coming[0]?.[0] <= now; coming.shift()) game[coming[0][1]](coming[0][2], coming[0][0]);
    if (definitions.dt) tick(game.input.update(now - last));
    else loop.frame(now);
    last = now;
  }
  return seen;
}
const hold = (from, length, key = 'Space') => [
  [from, 'press', key],
  [from + length, 'release', key],
];

describe('an input that is not being played', () => {
  const actions = { jump: button(['Space']), walk: axis([{ positive: ['KeyD'] }]), look: motion(['MouseMove']) };

  test.each([
    ['before its first tick', []],
    ['after two seconds with no tick', [0]],
  ])('%s keeps only the presses of the last 250 ms', (_, earlier) => {
    const { input, tap, press, move, jump, walk, look } = rig(actions);
    const traced = trace(input);
    for (const until of earlier) input.tick(until);
    for (let i = 1; i <= 7; i++) tap('Space', i * 300);
    press('KeyD', 500);
    move('MouseMove', 100, 0, 600);
    move('MouseMove', 3, 0, 2900);
    tap('Space', 2800);
    input.tick(3000);
    expect([jump.pressed, walk.value, walk.steps, look.x, input.dropped]).toEqual([true, 1, 0, 3, 8]);
    expect(input.tick(3017) && jump.pressed).toBe(false);
    expect(traced.presses[0]).toMatchObject({ fate: 'dropped', by: 'maxStall' });
  });

  test('cancels what was held, even if a change of context has routed the old presses already', () => {
    const { input, press, tap, jump, fire } = rig({
      jump: button(['Space']),
      fire: button(['KeyF'], { context: 'a' }),
    });
    press('Space', 1);
    input.tick(10);
    for (const time of [100, 200, 4900]) tap('KeyF', time);
    input.setContexts(['a', 'a']);
    const ticks = [5000, 5017].map((until) => input.tick(until) && letter(jump) + letter(fire));
    expect([ticks, input.dropped]).toEqual([['XT', '..'], 2]);
  });

  test('drops nothing in a shorter stall, in four slow ticks, or with no clock at all', () => {
    for (const [options, time, until] of [
      [{}, 20, 2000],
      [{ tickRate: 1 }, 20, 3900],
      [{}],
      [{ maxStall: 9000 }, 20, 8000],
    ]) {
      const { input, tap, jump } = rig(actions, options);
      input.tick(until && 0);
      tap('Space', time);
      expect(input.tick(until) && jump.pressed).toBe(true);
    }
  });

  test("a plain tick and an update go by the source's clock", () => {
    for (const step of [(input) => input.tick(), (input) => input.update(16)]) {
      let [sink, now] = [undefined, 0];
      const attach = (given) => {
        sink = given;
      };
      const source = createSource({ devices: [{ kind: 'keyboard' }], attach, now: () => now });
      const input = createInput({ ...actions, dt: elapsed() }, { source });
      step(input);
      for (const value of [1, 0]) sink.set(source.devices[0], 'Space', value, 9000);
      now = 10_000;
      expect([step(input) && input.actions.jump.pressed, input.dropped]).toEqual([false, 1]);
    }
  });
});

describe.each([
  ['a fixed step', {}],
  ['a variable step', { dt: elapsed() }],
])('a stall under %s', (_, clock) => {
  const gestures = ({ it }) => ['tapped', 'doubleTapped', 'holdCompleted'].filter((name) => it[name]);

  test.each([
    ['a hold inside it', hold(40, 700), ['holdCompleted']],
    ['a hold that begins before it', hold(5, 600), ['holdCompleted']],
    ['a press that is neither', hold(100, 350), []],
    ['a tap that begins before it', hold(5, 100), ['tapped']],
    ['two slow taps', [...hold(40, 60), ...hold(600, 60)], ['tapped', 'tapped']],
    ['a double tap', [...hold(400, 60), ...hold(560, 60)], ['tapped', 'doubleTapped', 'tapped']],
  ])('leaves %s what it was', (_, events, expected) => {
    const seen = playOut({ it: gesture(['Space']), ...clock }, events, [817], gestures);
    expect(seen.sort()).toEqual(expected.sort());
  });

  test('completes a combo only if the player did', () => {
    const special = combos({ abc: ['a', 'b', 'c'] });
    const actions = { a: button(['KeyA']), b: button(['KeyB']), c: button(['KeyC']), special, ...clock };
    const found = (gap) => {
      const events = [...'ABC'].flatMap((key, index) => hold(40 + index * gap, 20, `Key${key}`));
      return playOut(actions, events, [817], ({ special }) => special.match());
    };
    expect([found(100), found(300)]).toEqual([['abc'], []]);
  });

  test("leaves a timed button's times exact", () => {
    const events = [...hold(123.25, 40), ...hold(400, 1000.5)];
    const read = ({ it }) => [it.pressed && it.pressedAt, it.heldMs].filter(Boolean);
    const seen = playOut({ it: timed(['Space']), ...clock }, events, [617], read, { clock: (stamp) => stamp - 100 });
    expect(seen).toEqual([23.25, 40, 300, 1000.5]);
  });
});

test('a hidden tab gives a variable step at most 250 ms', () => {
  const { input, dt } = rig({ dt: elapsed() });
  expect(input.update(60_000) && dt.ms).toBe(250);
});

test.each([
  [['KeyK', 'KeyJ'], 'kickPunch'],
  [['KeyJ', 'KeyK'], 'punchKick'],
  [['KeyJ', 'ArrowDown'], 'punchDown'],
  [['ArrowDown', 'ArrowRight', 'KeyJ'], 'sweep'],
])('taps of %j inside one tick match only %s', (keys, move) => {
  const moves = {
    punchKick: ['punch', 'kick'],
    kickPunch: ['kick', 'punch'],
    punchDown: ['punch', 'down'],
    sweep: ['down', 'right', 'punch'],
  };
  const buttons = { punch: button(['KeyJ']), kick: button(['KeyK']) };
  const { input, tap, special } = rig({
    ...buttons,
    walk: stick([ARROWS]),
    special: combos(moves, { directions: 'walk' }),
  });
  for (const key of keys) tap(key);
  expect(Array.from({ length: 6 }, () => input.tick() && special.match()).filter(Boolean)).toEqual([move]);
});

test('a slow push of a stick is one step of a combo', () => {
  const special = combos({ dash: ['right', 'right'] }, { directions: 'walk' });
  const game = rig({ walk: stick(['PadLeftStick'], { deadZone: 0 }), special });
  const seen = [0.2, 0.4, 0.6, 1].map((level) => [game.set('PadLeftX', level), game.tick()] && game.special.match());
  expect(seen.filter(Boolean)).toEqual([]);
});

test.each([24, 59.94, 60, 144])('subTick is right to 1 ms at %f frames a second, with no option set', (rate) => {
  const { input, tap, hit } = rig({ hit: button(['Space'], { subTick: true }) });
  const made = Array.from({ length: 200 }, (_, index) => 100 + index * 97.3);
  const [coming, read] = [[...made], []];
  let ticks = 0;
  const loop = createLoop(input, {
    tick: () => ++ticks && hit.pressed && read.push(((ticks - 1 + hit.subTick) * 1000) / 60),
  });
  for (let now = 0; now < 20_000; now += 1000 / rate) {
    // A frame's callback runs a little after the frame's time.
    while (coming[0] < now + 3) tap('Space', coming.shift());
    loop.frame(now);
  }
  expect(read.map((time, index) => Math.abs(time - made[index]) < 1)).toEqual(made.map(() => true));
});

describe('a touch', () => {
  function touches(definitions, moves) {
    const game = rig({ pick: gesture(['Touch']), grab: drag(['Touch']), ...definitions });
    const fingers = moves.map((_, index) => game.finger(index));
    const steps = [
      (finger, [x]) => [finger.point(x, 0.5), finger.press('Touch')],
      (finger, [, x]) => finger.point(x, 0.5),
      (finger) => finger.release('Touch'),
    ];
    const seen = [...steps, () => {}].flatMap((step) => {
      for (const [index, finger] of fingers.entries()) step(finger, moves[index]);
      game.tick();
      return [game.pick.tapped && 'tap', game.grab.released && !game.grab.cancelled && 'drop'];
    });
    return seen.filter(Boolean);
  }
  const pinch = [
    [0.4, 0.4],
    [0.6, 0.8],
  ];

  test.each([
    ['that trembles is a tap', {}, [[0.5, 0.505]], ['tap', 'drop']],
    ['that pans is no tap', {}, [[0.5, 0.65]], ['drop']],
    ['beside a finger that moves is no tap', {}, pinch, ['drop']],
    ['that is half of a pinch is no drag either', { zoom: motion(['Pinch']) }, pinch, []],
    [
      'of one thumb is a tap while the other steers',
      { pick: gesture([{ control: 'Touch', region: [0, 0, 0.5, 1] }]) },
      pinch,
      ['tap', 'drop'],
    ],
  ])('%s', (_, definitions, moves, expected) => expect(touches(definitions, moves)).toEqual(expected));
});

test('a clock that throws costs no press, and its error is reported', () => {
  const error = new Error('No song yet');
  const reported = vi.spyOn(globalThis, 'queueMicrotask').mockImplementation(() => {});
  const clock = () => {
    throw error;
  };
  const { tap, tick, jump, hit } = rig({ jump: button(['KeyA']), hit: timed(['Space']) }, { clock });
  tap('KeyA', 1);
  tap('Space', 2);
  tick(16);
  const { calls } = reported.mock;
  reported.mockRestore();
  expect([jump.pressed, hit.pressed, calls.length]).toEqual([true, true, 1]);
  expect(calls[0][0]).toThrow(error);
});

test("with no clock, the spread of the events' stamps shows a stall", () => {
  const { input, tap, tick, jump } = rig({ jump: button(['Space']) });
  const countPresses = () => Array.from({ length: 5 }, () => tick() && jump.pressed).filter(Boolean).length;
  tick();
  for (const time of [0, 1000, 1900]) tap('Space', time);
  expect([countPresses(), input.dropped]).toEqual([3, 0]);
  for (const time of [2000, 3000, 4400, 4500]) tap('Space', time);
  expect([countPresses(), input.dropped]).toEqual([2, 2]);
});

test('a source is asked for the exact time only when a press waits, or when maxStall is short', () => {
  const asked = [];
  let send;
  const source = createSource({
    devices: [{ kind: 'keyboard' }],
    attach(sink) {
      send = sink.set;
    },
    now: (exact) => asked.push(exact),
  });
  const [usual, hasty] = [2000, 100].map((maxStall) => createInput({ a: button(['KeyA']) }, { source, maxStall }));
  usual.tick();
  hasty.tick();
  send(source.devices[0], 'KeyA', 1);
  usual.tick();
  expect(asked).toEqual([false, true, true]);
});

test.each([
  ['a direction tapped and then a button', ['ArrowDown', 'KeyP'], ['low']],
  ['a button and then a direction', ['KeyP', 'ArrowDown'], ['slide']],
])('inside one tick, %s match only the move that was made', (_, keys, expected) => {
  const moves = { low: ['down', 'punch'], slide: ['punch', 'down'], held: ['down+punch'] };
  const { tap, tick, special } = rig({
    walk: stick([ARROWS]),
    punch: button(['KeyP']),
    special: combos(moves, { directions: 'walk' }),
  });
  for (const [time, key] of keys.entries()) tap(key, time);
  const matched = [16, 32, 48, 64].flatMap((now) => (tick(now) && special.match(1)) ?? []);
  expect(matched).toEqual(expected);
});

test('a timed button with no stamps goes by the ticks, and is held from the first of two keys', () => {
  const { press, release, tick, hit } = rig({ hit: timed(['KeyA', 'KeyB']) }, { tickRate: 100 });
  const steps = [() => press('KeyA'), () => {}, () => press('KeyB'), () => release('KeyA'), () => release('KeyB')];
  const seen = steps.map((step) => [step(), tick()] && [hit.pressedAt, hit.heldMs]);
  expect(seen.join(' ')).toBe('10,0 10,0 30,0 30,0 30,40');
});

test('a stall drops the old presses of each button apart, and keeps a release that came with a new one', () => {
  const { input, press, release, tap, a, b } = rig({ a: button(['KeyA']), b: button(['KeyB']) });
  input.tick(0);
  for (const time of [100, 200]) for (const key of ['KeyA', 'KeyB']) tap(key, time);
  press('KeyA', 300);
  release('KeyA', 2900);
  tap('KeyB', 2950);
  const seen = [3000, 3017, 3034].map((until) => input.tick(until) && letter(a) + letter(b));
  expect([seen, input.dropped]).toEqual([['.T', '..', '..'], 5]);
});

test('a long step of a variable timestep is a stall even with no clock', () => {
  const { input, tap, jump } = rig({ jump: button(['Space']), dt: elapsed() });
  input.update(16);
  for (const time of [100, 200, 900]) tap('Space', time);
  const seen = [2001, 16].map((ms) => input.update(ms) && jump.pressed);
  expect([seen, input.dropped]).toEqual([[true, false], 2]);
});

test('a gesture keeps a hold that was configured in ticks through a stall', () => {
  const game = rig({ it: gesture(['Space']) });
  configure(game.input, 'it', { hold: { ticks: 6 }, tap: { ticks: 3 } });
  game.tick(0);
  game.press('Space', 10);
  game.release('Space', 160);
  const seen = Array.from({ length: 14 }, (_, tick) => game.tick(200 + (tick * 1000) / 60) && letter(game.it));
  expect(seen.join('')).toMatch(/^PH{8,9}R\.+$/);
});

test.each(['TouchDrag', 'TouchPan'])('a touch is no tap once %s has taken it 10 pixels', (control) => {
  function isTap(...moves) {
    const { press, release, move, tick, pick } = rig({ pick: gesture(['Touch']) });
    press('Touch');
    for (const [dx, dy] of moves) move(control, dx, dy);
    release('Touch');
    return tick() && pick.tapped;
  }
  const paths = [
    [[6, 8]],
    [[7, 8]],
    [
      [9, 0],
      [-9, 9],
    ],
    [
      [5, 5],
      [5, 5],
    ],
  ];
  expect(paths.map((moves) => isTap(...moves))).toEqual([true, false, true, false]);
});
