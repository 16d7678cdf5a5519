// A press belongs to the contexts, bindings and devices of the moment when it was made.
import { axis, button, configure, createInput, createLoop, manual, motion } from 'tickwise';
import { expect, test } from 'vitest';
import { letter, rig } from './timeline.js';

const game = {
  back: button(['Escape'], { context: 'menu' }),
  pick: button(['MouseLeft'], { context: 'menu' }),
  shoot: button(['MouseLeft'], { context: 'play' }),
  look: motion(['MouseMove'], { context: 'play' }),
  honk: button(['KeyH'], { subTick: true }),
};

test.each([
  ['a context', { contexts: ['menu'] }, (input) => input.setContexts(['play'])],
  ['a rebind', { contexts: ['play'], bound: [] }, (input) => input.rebind('shoot', ['MouseLeft'])],
  ['a device', { contexts: ['play'], devices: [] }, (input) => input.setDevices()],
])('clicks made before %s came never shoot, and the next one does', (_, { bound, ...options }, change) => {
  const { input, tap, tick, shoot } = rig(game, options);
  if (bound) input.rebind('shoot', bound);
  for (let i = 0; i < 5; i++) tap('MouseLeft');
  change(input);
  tap('MouseLeft');
  expect([1, 2, 3].map(() => tick() && letter(shoot)).join('')).toBe('T..');
});

test('a press made before its device was taken away is delivered', () => {
  const { input, tap, tick, honk } = rig(game);
  tap('KeyH');
  input.setDevices([]);
  expect(tick() && letter(honk)).toBe('T');
});

test.each([
  ['a context', (input) => input.setContexts(['menu'])],
  ['a pause', (input) => input.pause()],
  ['a rebind', (input) => input.rebind('look', [])],
  ['a device', (input) => input.setDevices([])],
  ['a setting', (input) => configure(input, 'look', { sensitivity: 0 })],
])('motion made before %s changed is delivered, and none after', (_, change) => {
  const { input, move, tick, look } = rig(game, { contexts: ['play'] });
  move('MouseMove', 9, 0);
  change(input);
  move('MouseMove', 100, 0);
  expect(tick() && look.x).toBe(9);
});

test("a change leaves another action's press on its own tick", () => {
  const { input, tap, tick, honk } = rig(game, { tickRate: 100 });
  tap('KeyH', 25);
  input.setContexts(['play']);
  expect([10, 20, 30].map((until) => tick(until) && letter(honk) + honk.subTick)).toEqual(['.0', '.0', 'T0.5']);
});

test.each(['after the frame', "inside the loop's tick"])(
  'the Escape that a second input shows %s does not go back',
  (when) => {
    const { input, source, tap, back } = rig(game, { contexts: ['play'], tickRate: 100 });
    const system = createInput({ menu: button(['Escape']) }, { source });
    const open = () => system.tick() && system.actions.menu.pressed && input.setContexts(['menu']);
    let seen = '';
    function tick() {
      seen += letter(back);
      if (when !== 'after the frame') open();
    }
    const loop = createLoop(input, { timing: 'exact', tick });
    loop.frame(0);
    tap('Escape', 25);
    loop.frame(20);
    open();
    tap('Escape', 35);
    loop.frame(40);
    expect(seen).toBe('...T');
  },
);

test.each([[[10, 20, 30, 40, 50]], [[50]]])(
  "a change from a loop's tick counts from its end, with frames at %j",
  (frames) => {
    const { input, source, tap, shoot, pick, honk } = rig(game, { contexts: ['play'], tickRate: 100 });
    const other = createInput(game, { source, contexts: ['play'] });
    const coming = [
      [5, 'MouseLeft'],
      [15, 'KeyH'],
      [25, 'MouseLeft'],
    ];
    const seen = [];
    function tick() {
      seen.push(letter(shoot) + letter(pick));
      if (honk.pressed) for (const each of [input, other]) each.setContexts(['menu']);
    }
    const loop = createLoop(input, { tick });
    loop.frame(0);
    for (const now of frames) {
      for (; coming[0]?.[0] < now; coming.shift()) tap(coming[0][1], coming[0][0]);
      loop.frame(now);
    }
    expect(seen.join(' ')).toBe('T. .. .T .. ..');
    expect([1, 2].map(() => other.tick() && letter(other.actions.pick))).toEqual(['T', '.']);
  },
);

test.each([
  ['PadLeftStickDown', 'PadLeftY', 1],
  ['PadRightStickLeft', 'PadRightX', -1],
  ['PadAxis3Minus', 'PadAxis3', -1],
  ['PadLeftTrigger', 'PadLeftTrigger', 1],
])('%s is the held part of a chord, with hysteresis', (part, control, sign) => {
  const { set, tap, tick, slide } = rig({ slide: button([`${part}+PadSouth`]) });
  const seen = [0.45, 0.5, 0.4, 0.3, -1].map(
    (tilt) => [set(control, tilt * sign), tap('PadSouth'), tick()] && letter(slide),
  );
  expect(seen.join('')).toBe('.TT..');
});

test.each([
  { deadZone: 0.4, curve: 2 },
  { deadZone: 0.45, curve: 10 },
  { sensitivity: 1e-6 },
  { curve: 10, invert: true },
])('an axis with %j never reads more for less tilt', (options) => {
  const source = manual();
  const { actions, tick } = createInput({ steer: axis(['PadLeftX'], options) }, { source });
  const seen = Array.from(
    { length: 1001 },
    (_, i) => [source.set('PadLeftX', 1 - i / 1000), tick()] && Math.abs(actions.steer.value),
  );
  expect(seen).toEqual([...seen].sort((a, b) => b - a));
  expect(seen[0] < 1).toBe(!!options.sensitivity);
});
