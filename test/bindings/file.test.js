import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { button, configure, keyboard, stick, TickwiseError, WASD } from 'tickwise';
import { getBindings, getSettings, loadBindings, saveBindings, setBindings } from 'tickwise/bindings';
import { expect, test } from 'vitest';
import { ACTIONS, game } from './game.js';

const FIXTURE = readFileSync(new URL('fixtures/version-1.json', import.meta.url), 'utf8');
const UP = { action: 'move', direction: 'up' };
const file = (actions) => JSON.stringify({ version: 1, actions });

function loaded(text, actions) {
  const made = game(actions);
  return { ...made, ...loadBindings(made.input, text) };
}

test('version 1 loads, and saves as it was', () => {
  const { input, skipped, tap } = loaded(FIXTURE);
  expect(skipped).toEqual([]);
  expect(['KeyJ', 'Space', 'PadSouth', 'PadRightTrigger'].map(tap)).toEqual([['jump'], [], ['jump'], []]);
  expect(getBindings(input, UP)).toEqual(['KeyI', 'ArrowUp']);
  expect(getSettings(input, 'move')).toMatchObject({ deadZone: 0.35, invertY: true });
  expect(JSON.parse(saveBindings(input))).toEqual(JSON.parse(FIXTURE));
});

test("only changes are saved, so an update's new defaults arrive", () => {
  const { input } = game({ jump: button(['Space']), fire: button(['KeyF']), move: stick([WASD]) });
  expect(JSON.parse(saveBindings(input))).toEqual({ version: 1, actions: {} });
  input.rebind('jump', ['KeyJ']);
  setBindings(input, UP, ['KeyI']);

  const update = {
    jump: button(['KeyZ', 'PadSouth']),
    fire: button(['KeyG']),
    move: stick([{ ...WASD, down: ['KeyX'] }, 'PadLeftStick']),
  };
  const next = loaded(saveBindings(input), update).input;
  expect(Object.keys(update).map((name) => getBindings(next, name))).toEqual([
    ['KeyJ', 'PadSouth'],
    ['KeyG'],
    [{ ...WASD, up: ['KeyI'], down: ['KeyX'] }, 'PadLeftStick'],
  ]);
});

test('a load undoes the changes that its text does not have', () => {
  const { input } = loaded(FIXTURE);
  loadBindings(input, file({}));
  expect(JSON.parse(saveBindings(input))).toEqual({ version: 1, actions: {} });
  expect(input.fingerprint).toBe(game().input.fingerprint);
});

test('any bindings and settings read the same after a save and a load', () => {
  const controls = ['KeyA', 'KeyW', 'Space', 'MouseLeft', 'PadSouth', 'PadRightStickUp', 'Touch'];
  const list = fc.shuffledSubarray(controls, { maxLength: 3 });
  const group = fc.record({ up: list, left: list, invertY: fc.boolean() }, { requiredKeys: [] });
  const whole = fc.constantFrom('PadLeftStick', { control: 'PadRightStick', sensitivity: 0.5 });
  const behaviour = ({ input, source }) =>
    [...controls, 'PadLeftStickDown'].map((control) => {
      return [source.press, source.release].map((change) => {
        change(control);
        input.tick();
        return JSON.stringify(input.actions);
      });
    });
  fc.assert(
    fc.property(list, group, whole, fc.boolean(), (jump, directions, analog, toggle) => {
      const first = game();
      first.input.rebind('jump', jump);
      first.input.rebind('move', [directions, analog]);
      configure(first.input, 'fire', { toggle });
      expect(behaviour(loaded(saveBindings(first.input)))).toEqual(behaviour(first));
    }),
    { numRuns: 60 },
  );
});

const reversed = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

test.each([
  ['a byte order mark', `\uFEFF${FIXTURE}`],
  ['CRLF', FIXTURE.replaceAll('\n', '\r\n')],
  ['keys in another order', JSON.stringify(JSON.parse(FIXTURE), reversed)],
  ['controls in another case', FIXTURE.replace(/"(Key|Control|Arrow|Touch|Pad)[^"]*"/g, (name) => name.toUpperCase())],
  ['spaces in a chord', FIXTURE.replace('Control+KeyK', 'control + keyk')],
])('a file with %s loads the same', (_, text) => {
  const { input, skipped } = loaded(text);
  expect(skipped).toEqual([]);
  expect(JSON.parse(saveBindings(input))).toEqual(JSON.parse(FIXTURE));
  expect(getBindings(input, 'jump')).toEqual(getBindings(loaded(FIXTURE).input, 'jump'));
});

test('what is unknown is skipped and reported, and the rest loads', () => {
  const { input, skipped } = loaded(
    file({
      fly: { keyboard: ['KeyV'] },
      jump: { keyboard: ['KeyJ', 'Banana', 7], up: {} },
      fire: { keyboard: ['Banana'], settings: { toggle: true, colour: 'red' } },
      move: { pad: ['Space'], settings: { deadZone: 5 } },
      zoom: null,
      aim: { keyboard: ['KeyP'] },
    }),
  );
  expect(skipped.map(({ path, reason }) => `${path}: ${reason}`)).toEqual([
    'actions.fly: The game has no such action.',
    'actions.jump.keyboard: "Banana" is not a control.',
    'actions.jump.keyboard: It must be the name of a control.',
    'actions.jump.up: This action has no such part.',
    'actions.fire.keyboard: "Banana" is not a control.',
    expect.stringMatching(/^actions.fire.settings.colour: /),
    expect.stringMatching(/^actions.move.pad: .*"Space"/),
    expect.stringMatching(/^actions.move.settings.deadZone: .*0 to 0.95/),
    'actions.zoom: It must be an object.',
    'actions.aim.keyboard: This action takes no bindings.',
  ]);
  expect(getBindings(input, 'jump')).toEqual(['KeyJ', 'PadSouth']);
  expect(getBindings(input, 'fire')).toEqual(ACTIONS.fire.bindings);
  expect(getSettings(input, 'fire').toggle).toBe(true);
});

test.each([
  ['', 'format', /empty/],
  [FIXTURE.slice(0, 100), 'format', /not JSON/],
  ['[]', 'format', /"version"/],
  ['null', 'format', /"version"/],
  ['{"version":1}', 'format', /"actions"/],
  ['{"version":1,"actions":[]}', 'format', /"actions"/],
  ['{"version":2,"actions":{}}', 'version', /version 2/],
  [null, 'invalid', /expected text/],
  [' '.repeat(250_001), 'size', /limit is 250000/],
])('unreadable text %# changes nothing and says why', (text, code, message) => {
  const { input } = loaded(FIXTURE);
  const before = saveBindings(input);
  const load = () => loadBindings(input, text);
  expect(load).toThrow(TickwiseError);
  expect(load).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
  expect(saveBindings(input)).toBe(before);
});

test.each(['__proto__', 'constructor', 'toString', 'settings', 'a.b'])('an action may be called %s', (name) => {
  const actions = { [name]: button(['Space']) };
  const { input } = game(actions);
  input.rebind(name, ['KeyJ']);
  const text = saveBindings(input);
  expect(loaded(text, actions).tap('KeyJ')).toEqual([name]);
  expect(loaded(file({}), actions).skipped).toEqual([]);
  expect(loaded(text).skipped).toHaveLength(1);
  expect({}.keyboard).toBeUndefined();
});

test('any JSON in any part is loaded or skipped', () => {
  const key = fc.constantFrom('keyboard', 'pad', 'up', 'settings', 'control', 'region', 'repeat', '__proto__');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('KeyJ', 'PadLeftStick', '+', 0, null, true),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 3 }),
    ),
  }));
  fc.assert(
    fc.property(value, (data) => {
      const text = JSON.stringify({ version: 1, actions: { jump: data, move: data, aim: data }, pads: { pad: data } });
      const saved = saveBindings(loaded(text).input);
      expect(loaded(saved).skipped).toEqual([]);
    }),
    { numRuns: 100 },
  );
});

test('a game with every key as an action, all changed, is far inside the size limit', () => {
  const { input } = game(keyboard());
  for (const name of Object.keys(input.actions)) input.rebind(name, ['Control+KeyA', 'PadSouth']);
  expect(saveBindings(input).length).toBeLessThan(250_000 / 5);
});
