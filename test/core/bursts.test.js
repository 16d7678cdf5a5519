// A slow frame may delay what the player did. Each property plays the same events smoothly and in bursts.
import fc from 'fast-check';
import { ARROWS, button, combos, createLoop, direction, drag, elapsed, gesture, pointer, stick, timed } from 'tickwise';
import { listen } from 'tickwise/dom';
import { describe, expect, test } from 'vitest';
import { rig } from './timeline.js';

const RUNS = { numRuns: 300, seed: 1 };
const turnsOf = (...keys) => fc.array(fc.constantFrom(...keys), { minLength: 2, maxLength: 10, size: 'max' });

/** Returns what presses a key that is up, and releases one that is down. */
function toggler(game) {
  const down = new Set();
  return (key, time) => {
    if (down.delete(key)) return game.release(key, time);
    down.add(key);
    game.press(key, time);
  };
}

/** What `read` gives when `perTick` of the keys go down or up on each tick. They were made 20 ms apart. */
function inBursts(definitions, keys, perTick, read) {
  const game = rig(definitions);
  const toggle = toggler(game);
  return Array.from({ length: 2 * keys.length + 2 }, (_, tick) => {
    for (let index = tick * perTick; index < Math.min(keys.length, (tick + 1) * perTick); index++) {
      game.point(index / 16, 0.5, index * 20);
      toggle(keys[index], index * 20);
    }
    game.tick();
    return read(game.input.actions) || [];
  }).flat();
}

function expectSameInBursts(cases, keys, read) {
  const property = fc.property(cases, keys, fc.integer({ min: 2, max: 10 }), (made, keys, most) => {
    expect(inBursts(made, keys, most, read)).toEqual(inBursts(made, keys, 1, read));
  });
  fc.assert(property, RUNS);
}

const FIGHT = { punch: button(['KeyJ']), kick: gesture(['KeyK']), walk: stick([ARROWS]) };
const STEPS = ['punch', 'kick', 'down', 'right', 'down-right', 'left', 'down+punch', 'right+kick'];
const moves = fc.array(fc.constantFrom(...STEPS), { minLength: 1, maxLength: 3 });

describe('events that share a tick', () => {
  test('complete the same combos', () => {
    const options = { directions: 'walk', window: 5000, strays: 0 };
    const cases = moves.map((move) => ({ ...FIGHT, special: combos({ move }, options) }));
    const keys = turnsOf('KeyJ', 'KeyK', 'ArrowDown', 'ArrowRight', 'ArrowLeft');
    expectSameInBursts(cases, keys, ({ special }) => special.match());
  });

  test('complete the same combos on a stick', () => {
    const ways = { left: [-1, 0], right: [1, 0], down: [0, 1], 'down-right': [0.7, 0.7], neutral: [0, 0] };
    function found(move, made, perTick) {
      const special = combos({ move }, { directions: 'walk', window: 5000, strays: 0 });
      const game = rig({ ...FIGHT, walk: stick(['PadLeftStick']), special });
      return Array.from({ length: 4 * made.length }, (_, tick) => {
        for (let index = tick * perTick; index < Math.min(made.length, (tick + 1) * perTick); index++) {
          if (made[index] === 'punch') game.tap('KeyJ', index * 20);
          else
            for (const [axis, level] of ways[made[index]].entries())
              game.set(`PadLeft${'XY'[axis]}`, level, index * 20);
        }
        return game.tick() && game.special.match();
      }).filter(Boolean).length;
    }
    const made = turnsOf('punch', ...Object.keys(ways));
    const property = fc.property(moves, made, fc.integer({ min: 2, max: 10 }), (move, made, most) => {
      expect(found(move, made, most)).toBe(found(move, made, 1));
    });
    fc.assert(property, RUNS);
  });

  test('give the same directions', () => {
    const keys = turnsOf('ArrowUp', 'ArrowDown', 'ArrowRight', 'ArrowLeft');
    expectSameInBursts(fc.constant({ way: direction([ARROWS]) }), keys, ({ way }) => way.value);
  });

  test('give the same drags, each with its own two places', () => {
    const cases = fc.constant({ grab: drag(['MouseLeft', 'MouseRight']) });
    expectSameInBursts(cases, turnsOf('MouseLeft', 'MouseRight'), ({ grab }) => grab.released && [grab.startX, grab.x]);
  });

  test('each happen where the pointer was', () => {
    const actions = { pick: button(['MouseLeft']), order: button(['MouseRight']), at: pointer() };
    const read = ({ pick, order, at }) =>
      [pick.pressed, pick.released, order.pressed, order.released].flatMap((is, edge) => (is ? `${edge} ${at.x}` : []));
    expectSameInBursts(fc.constant(actions), turnsOf('MouseLeft', 'MouseRight'), read);
  });

  test('reach the handlers of listen in the order of their presses', async () => {
    const actions = { a: button(['KeyA']), b: drag(['KeyB']), c: gesture(['KeyC']), d: timed(['KeyD']) };
    const property = fc.asyncProperty(turnsOf(...'abcd'), turnsOf(...'abcd'), async (...bursts) => {
      const game = rig(actions);
      const [heard, made] = [[], []];
      const toggle = toggler({ ...game, press: (key, time) => made.push(key) && game.press(key, time) });
      const keyOf = (name) => `Key${name.toUpperCase()}`;
      const stop = listen(
        game.input,
        Object.fromEntries([...'abcd'].map((name) => [name, () => heard.push(keyOf(name))])),
      );
      for (const burst of bursts) {
        for (const name of burst) toggle(keyOf(name));
        await undefined;
      }
      stop();
      expect(heard).toEqual(made);
    });
    await fc.assert(property, RUNS);
  });
});

describe.each([
  ['a fixed step', {}],
  ['a variable step', { dt: elapsed() }],
])('a stall under %s', (_, clock) => {
  /** Gaps that are several frames from each limit of a gesture, so that rounding decides nothing. */
  const gap = fc
    .integer({ min: 1, max: 900 })
    .filter((ms) => [200, 250, 500].every((limit) => Math.abs(ms - limit) > 70));
  const gaps = fc.array(gap, { minLength: 2, maxLength: 6, size: 'max' });
  const stall = fc.record({ from: fc.integer({ min: 35, max: 1500 }), length: fc.integer({ min: 40, max: 900 }) });
  const stalls = fc.record({
    rate: fc.constantFrom(30, 60, 144),
    list: fc.array(stall, { minLength: 1, maxLength: 2 }),
  });

  /** `events` are `[gap, key]`. No frame runs during a stall. */
  function play(definitions, events, { rate, list }, read) {
    const game = rig({ ...definitions, ...clock });
    const toggle = toggler(game);
    const seen = [];
    const tick = () => seen.push(...[read(game.input.actions) || []].flat());
    const loop = createLoop(game.input, { tick });
    let [next, madeAt, last] = [0, 40, 0];
    for (let now = 0; now < 8000; now += 1000 / rate) {
      if (list.some(({ from, length }) => now > from && now < from + length)) continue;
      for (; next < events.length && madeAt <= now; madeAt += events[next++][0]) toggle(events[next][1], madeAt);
      if (clock.dt) tick(game.input.update(now - last));
      else loop.frame(now);
      last = now;
    }
    return seen;
  }
  const SMOOTH = { rate: 60, list: [] };

  test.each([
    ['gesture', gesture, ({ it }) => ['doubleTapped', 'holdCompleted', 'tapped'].filter((name) => it[name])],
    [
      'time of a timed button',
      timed,
      ({ it }) => [it.pressed && it.pressedAt, it.heldMs && -it.heldMs].filter(Boolean),
    ],
  ])('changes no %s', (_, kind, read) => {
    const property = fc.property(gaps, stalls, (gaps, stall) => {
      const run = (frames) =>
        play(
          { it: kind(['Space']) },
          gaps.map((gap) => [gap, 'Space']),
          frames,
          read,
        ).sort();
      expect(run(stall)).toEqual(run(SMOOTH));
    });
    fc.assert(property, RUNS);
  });

  test('completes a combo only if the player did', () => {
    const actions = { a: button(['KeyA']), b: button(['KeyB']), c: button(['KeyC']), it: combos({ abc: [...'abc'] }) };
    const pauses = fc.constantFrom(5, 20, 70, 120, 460, 700);
    const property = fc.property(pauses, pauses, stalls, (first, second, stall) => {
      const events = [...'ABC'].flatMap((key, index) => [
        [20, `Key${key}`],
        [index ? second : first, `Key${key}`],
      ]);
      const run = (frames) => play(actions, events, frames, ({ it }) => it.match());
      expect(run(stall)).toEqual(run(SMOOTH));
    });
    fc.assert(property, RUNS);
  });
});

describe('in one slow frame', () => {
  /** Makes each of `events` 20 ms after the last, and gives what the stick and a move read on the ticks that follow. */
  function fight(move, events, gap = 20) {
    const walk = stick([ARROWS, 'PadLeftStick'], { deadZone: 0, saturation: 1 });
    const game = rig({ ...FIGHT, walk, special: combos({ move }, { directions: 'walk', strays: 0 }) });
    for (const [index, event] of events.entries()) {
      const [, sign, key] = event.match(/([+-])(.*)/) ?? [];
      if (sign) game[sign === '+' ? 'press' : 'release'](key, index * gap);
      else
        for (const [axis, level] of event.split(' ').entries()) game.set(`PadLeft${'XY'[axis]}`, +level, index * gap);
    }
    const shown = () =>
      [game.walk.x, game.walk.y].map((part) => Math.round(part * 10)) + (game.special.match() ? '!' : '');
    return Array.from({ length: 4 }, () => game.tick() && shown()).join(' ');
  }

  test.each([
    [
      'a button waits behind a direction that waits',
      ['right', 'punch'],
      ['+ArrowLeft', '+ArrowRight', '+KeyJ'],
      '-10,0 10,0! 10,0 10,0',
    ],
    [
      'a button shares the tick of its direction',
      ['down+punch'],
      ['+ArrowDown', '+KeyJ', '-KeyJ'],
      '0,10! 0,10 0,10 0,10',
    ],
    ['a direction waits behind a button', ['down+punch'], ['+KeyJ', '+ArrowDown'], '0,0 0,10 0,10 0,10'],
    ['a release is a step too', ['down+punch'], ['+ArrowDown', '+KeyJ', '-ArrowDown'], '0,10! 0,0 0,0 0,0'],
    [
      'a return to the centre gets its tick',
      ['right', 'neutral', 'left'],
      ['+ArrowRight', '-ArrowRight', '+ArrowLeft'],
      '10,0 0,0 -10,0! -10,0',
    ],
    [
      'a stick is read in the order of its moves',
      ['down', 'right', 'punch'],
      ['0 0.8', '0.6 0', '+KeyJ'],
      '0,10 6,0! 6,0 6,0',
    ],
    [
      'a stick keeps its tilt while only buttons wait',
      ['punch', 'kick'],
      ['0.6 0', '+KeyK', '+KeyJ'],
      '6,0 6,0 6,0 6,0',
    ],
    ['a button that no move names holds nothing up', ['down', 'left'], ['+KeyJ', '+ArrowDown'], '0,10 0,10 0,10 0,10'],
  ])('%s', (_, move, events, expected) => expect(fight(move, events)).toBe(expected));

  test('a tap that was shorter than a tick takes one, and no button shares it', () => {
    expect(fight(['down+punch'], ['+ArrowDown', '-ArrowDown', '+KeyJ'], 2)).toBe('0,10 0,0 0,0 0,0');
    expect(fight(['down', 'up'], ['+ArrowDown', '-ArrowDown', '+ArrowUp'], 2)).toBe('0,10 0,-10! 0,-10 0,-10');
  });

  test.each([
    [560, ['holdCompleted', 'released']],
    [480, ['released']],
  ])('a variable step shows a hold of %i ms as it was', (length, expected) => {
    const { input, press, release, it } = rig({ it: gesture(['Space']), dt: elapsed() });
    press('Space', 1000);
    for (let i = 0; i <= 20; i++) input.update(20);
    release('Space', 1000 + length);
    const seen = [length - 400, 20, 20].map(
      (ms) => input.update(ms) && ['holdCompleted', 'released'].filter((name) => it[name]),
    );
    expect(seen.flat()).toEqual(expected);
    expect(seen[0]).toEqual([expected[0]]);
  });

  test('a variable step ends a tick where a tap did', () => {
    const { input, press, release, it, dt } = rig({ it: gesture(['Space']), dt: elapsed() });
    press('Space', 1000);
    input.update(20);
    release('Space', 1100);
    expect([input.update(240) && it.tapped, dt.ms]).toEqual([true, 100]);
  });

  test.each([
    ['across', [0.75, 0.5], 40, 2],
    ['down', [0.5, 0.75], 40, 2],
    ['at one place', [0.5, 0.5], 40, 1],
    ['within a tick', [0.75, 0.75], 10, 1],
  ])('two clicks %s get a tick each only if both time and place differ', (_, place, time, ticks) => {
    const game = rig({ pick: button(['MouseLeft']), order: button(['MouseRight']), at: pointer() });
    game.point(0.5, 0.5, 100);
    game.press('MouseLeft', 100);
    game.point(...place, 100 + time);
    game.press('MouseRight', 100 + time);
    expect([1, 2, 3].find(() => game.tick() && game.order.pressed)).toBe(ticks);
  });

  test('two drags need no tick each, since each has its own place', () => {
    const game = rig({ left: drag(['MouseLeft']), right: drag(['MouseRight']) });
    for (const [index, control] of ['MouseLeft', 'MouseRight'].entries()) {
      game.point(index, 0, 50 * index);
      game.press(control, 50 * index);
    }
    expect(game.tick() && [game.left.startX, game.right.startX, game.right.pressed]).toEqual([0, 1, true]);
  });
});
