import { button, createInput, isWaiting, keyboard, manual } from 'tickwise';
import { describe, expect, test } from 'vitest';
import { letter, line, RATES, rig, timeline } from './timeline.js';

const one = { jump: button(['Space', 'KeyW']) };
const jump = (actions) => letter(actions.jump);

describe.each(RATES)('at %i Hz', (tickRate) => {
  test.each([
    ['a press shows once', { Space: '.v..^..' }, '.PHHR..'],
    ['auto-repeat adds nothing', { Space: 'vvvv^^.' }, 'PHHHR..'],
    ['a tap inside a tick', { Space: '.t..' }, '.T..'],
    ['a burst comes one to a tick', { Space: '3....' }, 'TTT..'],
    ['a release and a press inside a tick', { Space: 'v.b.^.' }, 'PHBHR.'],
    ['a release with no press is nothing', { Space: '^x.' }, '...'],
    ['a second control presses, and the last one releases', { Space: 'v..^...', KeyW: '.v...^.' }, 'PPHHHR.'],
    ['two controls on one tick are two presses', { Space: 'v..^.', KeyW: 'v..^.' }, 'PPHR.'],
    ['a cancel', { Space: 'v.x.v^' }, 'PHX.PR'],
    ['a cancel comes after the presses that wait', { Space: '2y...' }, 'TTY..'],
    ['a cancel of one control leaves the other', { Space: 'v.x..', KeyW: '.v.^.' }, 'PPHR.'],
  ])('%s', (_, script, expected) => {
    expect(line(one, script, jump, { tickRate })).toBe(expected);
  });

  test('a burst on one button does not delay another', () => {
    const two = { a: button(['KeyA']), b: button(['KeyB']) };
    const seen = timeline(two, { KeyA: '3...', KeyB: 't...' }, ({ a, b }) => letter(a) + letter(b), { tickRate });
    expect(seen).toEqual(['TT', 'T.', 'T.', '..']);
  });

  test('buttons that share a queue take turns in arrival order', () => {
    const turn = { queue: 'turn' };
    const snake = { left: button(['KeyA'], turn), up: button(['KeyW'], turn), eat: button(['KeyE'], { queue: 'x' }) };
    const read = ({ up, left, eat }) => letter(up) + letter(left) + letter(eat);
    const seen = timeline(snake, { KeyW: '2t...', KeyA: 'v....', KeyE: 't' }, read, { tickRate });
    expect(seen).toEqual(['T.T', 'T..', '.P.', 'TH.', '.H.']);
  });

  test('state is one word, and downTicks counts from the press', () => {
    const read = ({ jump }) => `${jump.state} ${jump.downTicks}`;
    expect(timeline(one, { Space: '.v.b.^.t.' }, read, { tickRate })).toEqual([
      'up 0',
      'pressed 1',
      'held 2',
      'pressed 1',
      'held 2',
      'released 0',
      'up 0',
      'pressed 0',
      'up 0',
    ]);
  });
});

test.each(['release', 'cancel'])('a second %s in one tick waits for the next', (call) => {
  const before = { 1: (_, source) => [call, 'press', call].map((each) => source[each]('Space')) };
  expect(line(one, { Space: 'v...' }, jump, { before })).toBe(call === 'release' ? 'PBR.' : 'PYX.');
});

function countPresses({ tick, jump }, ticks) {
  const counts = { pressed: 0, released: 0 };
  for (let i = 0; i < ticks; i++) {
    tick();
    counts.pressed += jump.pressed;
    counts.released += jump.released;
  }
  return counts;
}

describe('a full queue', () => {
  test('keeps 64 presses, and a dropped one takes its release with it', () => {
    const game = rig(one);
    for (let i = 0; i < 100; i++) game.tap('Space');
    expect(countPresses(game, 200)).toEqual({ pressed: 64, released: 64 });
    expect([game.input.dropped, game.jump.down]).toEqual([36, false]);
  });

  test('still ends down when the last press was dropped', () => {
    const before = { 0: (_, source) => ['press', 'release', 'press'].map((call) => source[call]('Space')) };
    expect(line(one, { Space: '...^.' }, jump, { before, maxWaiting: 1 })).toBe('PHHR.');
  });

  test('a press dropped after a cancel holds the button with no edge', () => {
    const before = { 0: (_, source) => ['press', 'cancel', 'press'].map((call) => source[call]('Space')) };
    const seen = timeline(one, { Space: '..^.t' }, ({ jump }) => `${letter(jump)}${+jump.down}`, {
      before,
      maxWaiting: 1,
    });
    expect(seen).toEqual(['Y1', 'H1', '.0', '.0', 'T0']);
  });

  test('a dropped press of a second control keeps the button down until both lift', () => {
    expect(line(one, { Space: 'v^...', KeyW: 'v..^.' }, jump, { maxWaiting: 1 })).toBe('PHHR.');
  });

  test('a shared queue shares its limit, and a press that it dropped can still be cancelled', () => {
    const turn = { queue: 'turn', maxWaiting: 1 };
    const two = { a: button(['KeyA'], turn), b: button(['KeyB'], turn) };
    const read = ({ b }) => letter(b);
    expect(line(two, { KeyA: 't.....', KeyB: 'v.x.t.' }, read)).toBe('HHX.T.');
    expect(line(two, { KeyA: 't.....', KeyB: 't...t.' }, read)).toBe('....T.');
    expect(line(two, { KeyA: 't.....', KeyB: 'v^v.^.' }, read)).toBe('H.PHR.');
  });

  test('takes a wheel notch only while fewer than 4 wait', () => {
    const game = rig({ jump: button(['WheelDown', 'Space']) });
    game.move('Wheel', 0, 10);
    game.tap('Space');
    expect(countPresses(game, 20).pressed).toBe(5);
    expect(game.input.dropped).toBe(6);
  });

  test('an input that nobody ticks still knows what is down', () => {
    const game = rig(one);
    for (let i = 0; i < 20_000; i++) game.tap('Space', i);
    game.press('Space', 20_000);
    expect(game.input.dropped).toBeGreaterThan(16_000);
    expect(countPresses(game, 100)).toEqual({ pressed: 64, released: 63 });
    expect([game.input.dropped, game.jump.down]).toEqual([20_001 - 64, true]);
  });
});

describe('the right tick', () => {
  const seen = (game, ...untils) => untils.map((until) => game.tick(until) && letter(game.jump)).join('');

  test('takes what is stamped before `until`, and not at it', () => {
    const game = rig(one);
    game.press('Space', 10);
    game.release('Space', 29.9);
    expect(seen(game, 10, 20, 30)).toBe('.PR');
  });

  test('gives a late event, or one with no time, to the next tick', () => {
    const game = rig(one);
    game.tick(100);
    game.press('Space', 5);
    expect(seen(game, 110)).toBe('P');
    game.release('Space');
    expect(seen(game, -5)).toBe('R');
  });

  test('takes everything with no `until`, or when told to', () => {
    const game = rig(one);
    game.press('Space', 5000);
    expect(seen(game, undefined)).toBe('P');
    game.release('Space', 6000);
    game.tick(10, true);
    expect(letter(game.jump)).toBe('R');
  });

  test("keeps one control's order whatever the stamps say, and holds no other back", () => {
    const game = rig({ ...one, fire: button(['KeyF']) });
    game.press('KeyF', 1);
    game.press('Space', 25);
    game.release('Space', 5);
    game.release('KeyF', 6);
    expect(seen(game, 10) + letter(game.fire)).toBe('.T');
    expect(seen(game, 20, 30)).toBe('.T');
  });

  test.each([Number.NaN, Infinity, Date.UTC(2026, 0)])('a stamp of %d does not wait for ever', (time) => {
    const game = rig(one);
    game.tap('Space', time);
    expect(seen(game, 10, 20)).toBe('T.');
  });

  test('keeps every event of a long backlog in its place', () => {
    const game = rig(one);
    for (let i = 0; i < 200; i++) game.tap('Space', i * 20 + 15);
    expect(seen(game, ...Array.from({ length: 400 }, (_, i) => (i + 1) * 10))).toBe('.T'.repeat(200));
  });
});

test('isWaiting is true from the arrival of a press until its tick', () => {
  const { input, press, release, tap, tick } = rig({ ...one, fire: button(['KeyF', 'Control+KeyG']) });
  const waiting = () => [isWaiting(input, 'jump'), isWaiting(input, 'fire')];
  tap('KeyG');
  expect(waiting()).toEqual([false, false]);
  tap('Space');
  press('Space');
  expect(waiting()).toEqual([true, false]);
  tick();
  expect(waiting()).toEqual([true, false]);
  tick();
  release('Space');
  expect(waiting()).toEqual([false, false]);
  press('Space');
  press('ControlLeft');
  press('KeyG');
  expect(waiting()).toEqual([true, true]);
  tick();
  input.pause();
  tap('KeyF');
  expect(waiting()).toEqual([false, false]);
});

test('keyboard() reads any key by its code', () => {
  const source = manual();
  const { actions: keys, tick } = createInput(keyboard(), { source });
  source.press('KeyQ');
  source.press('F12');
  source.release('F12');
  tick();
  const busy = Object.entries(keys).filter(([, key]) => key.state !== 'up');
  expect(busy.map(([code, key]) => code + letter(key))).toEqual(['KeyQP', 'F12T']);
});

test('reading an action never changes it, and the objects are stable', () => {
  const { input, press, tick, jump } = rig(one);
  const { snapshot } = input;
  press('Space');
  expect(tick()).toBe(snapshot);
  expect([jump.pressed, jump.pressed, input.actions.jump === jump]).toEqual([true, true, true]);
});
