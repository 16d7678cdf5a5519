import { axis, button, createInput, manual, motion, stick, unboundActions, WASD } from 'tickwise';
import { describe, expect, test } from 'vitest';
import { arrow, letter, line, mark, RATES, rig } from './timeline.js';

const game = {
  jump: button(['Space', 'KeyJ'], { context: 'play', buffer: { ticks: 5 } }),
  steer: axis([{ negative: ['KeyA'], positive: ['KeyD'] }], {
    context: 'play',
    repeat: { delay: { ticks: 2 }, interval: { ticks: 1 } },
  }),
  brake: button(['Space', 'KeyD'], { context: 'car' }),
  pick: button(['Space'], { context: 'menu' }),
  shout: button(['Space']),
};
const of = (name) => (actions) => letter(actions[name]);
const use =
  (...names) =>
  (input) =>
    input.setContexts(names);

const INTERRUPTIONS = [
  ['a pause', (input) => input.pause(), (input) => input.resume()],
  ['another context', use('menu'), use('play')],
  [
    'a rebind',
    (input) => ['jump', 'steer'].map((name) => input.rebind(name, [])),
    (input) => ['jump', 'steer'].map((name) => input.rebind(name, game[name].bindings)),
  ],
];

describe.each(RATES)('at %i Hz', (tickRate) => {
  describe.each(INTERRUPTIONS)('%s on ticks 2 and 3', (_, leave, back) => {
    const options = { tickRate, before: { 2: leave, 4: back } };

    test.each([
      ['cancels a held button, whose next real press counts', 'v....^v', 'PHX...P'],
      ['drops the presses that wait', '5......', 'TT.....'],
      ['lets nothing through later', '..tt...', '.......'],
      ['does not press by what is held at its end', '...v.^t', '......T'],
      ['eats no press at its end', '....t..', '....T..'],
      ['needs no second press of a key lifted meanwhile', 'v..^v..', 'PHX.PHH'],
    ])('%s', (_, Space, expected) => {
      expect(line(game, { Space }, of('jump'), options)).toBe(expected);
    });

    test.each(['.v...', '.t...'])('drops the buffered press of %s', (Space) => {
      const read = ({ jump }, tick) => mark(tick === 4 && jump.consume());
      expect(line(game, { Space }, read, options)).toBe('.....');
      expect(line(game, { Space }, read, { tickRate })).toBe('....*');
    });

    test('lets an axis pick up what is held, with no first step', () => {
      expect(line(game, { KeyA: 'v......^' }, ({ steer }) => arrow(steer.value), options)).toBe('<<..<<<.');
      expect(line(game, { KeyA: 'v......^' }, ({ steer }) => arrow(steer.steps), options)).toBe('<.....<.');
    });
  });

  test.each(INTERRUPTIONS)('%s that ends before the next tick still cancels', (_, leave, back) => {
    const options = { tickRate, before: { 2: (input) => [leave(input), back(input)] } };
    expect(line(game, { Space: 'v...' }, of('jump'), options)).toBe('PHX.');
    expect(line(game, { Space: '.t..' }, ({ jump }, tick) => mark(tick > 1 && jump.consume()), options)).toBe('....');
    expect(line(game, { Space: '.tt.' }, ({ jump }, tick) => mark(tick > 2 && jump.consume()), options)).toBe('...*');
    expect(line(game, { KeyA: 'v....' }, ({ steer }) => arrow(steer.value), options)).toBe('<<<<<');
    expect(line(game, { KeyA: 'v....' }, ({ steer }) => arrow(steer.steps), options)).toBe('<...<');
  });

  test.each([
    [undefined, 'T..T'],
    [[], '...T'],
    [['menu'], '..TT'],
    [['play', 'car'], '.T.T'],
    [['car', 'play'], 'T..T'],
  ])('with contexts %j, Space gives %s', (contexts, expected) => {
    const read = ({ jump, brake, pick, shout }) => [jump, brake, pick, shout].map(letter).join('');
    expect(line(game, { Space: 't' }, read, { tickRate, contexts })).toBe(expected);
  });

  test('a later context hides only the controls that it binds', () => {
    const options = { tickRate, before: { 2: use('play', 'car'), 4: use('play') } };
    expect(line(game, { Space: 'v....' }, of('jump'), options)).toBe('PHX..');
    expect(line(game, { Space: 'v....' }, of('shout'), options)).toBe('PHHHH');
    expect(line(game, { KeyJ: 'v....' }, of('jump'), options)).toBe('PHHHH');
    expect(line(game, { KeyD: 'v....' }, ({ steer }) => arrow(steer.value), options)).toBe('>>..>');
    expect(line(game, { KeyA: 'v.^..' }, ({ steer }) => arrow(steer.value), options)).toBe('<<...');
  });

  test('setting the same contexts again, or resuming twice, does nothing', () => {
    const before = { 1: use('play'), 2: (input) => input.resume() };
    expect(line(game, { Space: '3v..' }, of('jump'), { tickRate, before })).toBe('TTTP');
  });

  test("another action's reset leaves a buffered press alone", () => {
    const before = { 1: (input) => input.rebind('shout', []) };
    const read = ({ jump }, tick) => mark(tick === 2 && jump.consume());
    for (const Space of ['t..', 'v^.']) expect(line(game, { Space }, read, { tickRate, before })).toBe('..*');
  });

  const editor = {
    back: button(['KeyS']),
    save: button(['Control+KeyS']),
    saveAll: button(['Control+Shift+KeyS']),
    guard: button(['PadLeftBumper+PadSouth', 'AltRight+KeyG']),
  };

  test.each([
    ['the key alone', { KeyS: '.v.^' }, 'back', '.PHR'],
    ['a chord', { ControlLeft: 'v...', KeyS: '.v.^' }, 'save', '.PHR'],
    ['the modifier on either side', { ControlRight: 'v...', KeyS: '.t..' }, 'save', '.T..'],
    ['a modifier that lifts first', { ControlLeft: 'v.^.', KeyS: '.v.^' }, 'save', '.PHR'],
    ['a modifier that comes late', { ControlLeft: '.v..', KeyS: 'v..^' }, 'back', 'PHHR'],
    ['a modifier that was cancelled', { ControlLeft: 'vx..', KeyS: '..t.' }, 'back', '..T.'],
    ['the longest', { ShiftLeft: 'v', ControlLeft: 'v', KeyS: '.t' }, 'saveAll', '.T'],
    ['an unrelated modifier', { AltLeft: 'v', ShiftLeft: 'v', KeyS: '.t' }, 'back', '.T'],
    ['a chord of pad buttons', { PadLeftBumper: '.v', PadSouth: 't.t' }, 'guard', '..T'],
    ['a modifier on one side', { AltLeft: 'v', AltRight: '..v', KeyG: '.t.t' }, 'guard', '...T'],
  ])('chords: %s', (_, script, winner, expected) => {
    for (const name of Object.keys(editor)) {
      expect(line(editor, script, of(name), { tickRate })).toBe(
        name === winner ? expected : '.'.repeat(expected.length),
      );
    }
  });
});

test('a chord is judged as of its event, not of the tick', () => {
  const { press, release, tap, tick, save, back } = rig({ save: button(['Control+KeyS']), back: button(['KeyS']) });
  press('ControlLeft');
  tap('KeyS');
  release('ControlLeft');
  tick();
  expect(letter(save) + letter(back)).toBe('T.');
});

test.each([
  [['play'], 'T.'],
  [['edit', 'play'], 'T.'],
  [['play', 'edit'], '.T'],
])('a chord in contexts %j', (contexts, expected) => {
  const definitions = { back: button(['KeyS'], { context: 'play' }), save: button(['Alt+KeyS'], { context: 'edit' }) };
  const read = ({ back, save }) => letter(back) + letter(save);
  expect(line(definitions, { AltLeft: 'v', KeyS: 't' }, read, { contexts })).toBe(expected);
  expect(line(definitions, { KeyS: 't' }, read, { contexts })).toBe('T.');
});

test('a press that no tick took before a pause, or during it, is never delivered', () => {
  const { input, tap, tick, jump } = rig(game);
  tap('Space', 50);
  input.pause();
  expect(input.paused).toBe(true);
  tap('Space', 60);
  input.resume();
  tick();
  expect([letter(jump), input.paused]).toEqual(['.', false]);
});

test('sticks and motion stop with their context, and a stick picks up again', () => {
  const { input, set, move, tick, walk, look } = rig({
    walk: stick([WASD, 'PadLeftStick'], { context: 'play' }),
    look: motion(['MouseMove'], { context: 'play' }),
    down: button(['PadLeftStickDown'], { context: 'menu' }),
  });
  set('PadLeftY', 1);
  const seen = [['play'], ['menu'], ['play', 'menu'], ['play']].map((contexts) => {
    input.setContexts(contexts);
    move('MouseMove', 3, 0);
    tick();
    return [walk.y, look.x];
  });
  expect(seen.join(' ')).toBe('1,3 0,0 0,3 1,3');
});

test('a rebind takes a name or the action, and frees the old control only for that action', () => {
  const { input, tap, tick, jump, shout } = rig(game);
  tap('KeyK');
  tick();
  input.rebind(jump, ['KeyK']);
  const seen = ['Space', 'KeyK'].map((key) => tap(key) ?? (tick() && letter(jump) + letter(shout)));
  expect(seen).toEqual(['.T', 'T.']);
});

test('a rebind gives up the places that the action had in a shared queue', () => {
  const turn = { queue: 'turn', maxWaiting: 3 };
  const definitions = { a: button(['KeyA'], turn), b: button(['KeyB'], turn) };
  const before = { 1: (input) => input.rebind('a', []), 5: (input) => input.rebind('a', []) };
  expect(line(definitions, { KeyA: '3', KeyB: '.4...4...' }, of('b'), { before })).toBe('.TTT.TTT.');
});

test('unboundActions lists what no control reaches', () => {
  const { input } = rig({ a: button([]), b: button(['KeyB']), c: axis([{ negative: [] }]) });
  expect(unboundActions(input)).toEqual(['a', 'c']);
  input.rebind('a', ['KeyA']);
  expect(unboundActions(input)).toEqual(['c']);
});

test('what is held before an input exists moves its sticks and presses no button', () => {
  const source = manual();
  source.press('KeyD');
  const { actions, tick, lastDevice } = createInput({ walk: stick([WASD]), act: button(['KeyD']) }, { source });
  tick();
  expect([actions.walk.x, letter(actions.act), lastDevice]).toEqual([1, '.', source.devices[0]]);
});

test('dispose cancels, can be called twice, and cannot be undone', () => {
  const before = { 1: (input) => [input.dispose(), input.dispose()], 3: (input) => input.resume() };
  expect(line(game, { Space: 'v.^t.' }, of('jump'), { before })).toBe('PX...');
});
