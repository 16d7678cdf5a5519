// Most faults lie between features, so this plays them all at once under each way of driving an input.
import fc from 'fast-check';
import { ARROWS, aim, button, configure, createLoop, direction, drag, elapsed, manual, timed } from 'tickwise';
import { createControls } from 'tickwise/bindings';
import { createPause, listen } from 'tickwise/dom';
import { loadRecording, record, verify } from 'tickwise/replay';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { EVERYTHING, valuesOf } from '../core/everything.js';

const ACTIONS = {
  ...EVERYTHING,
  way: direction([ARROWS, 'PadLeftStick'], { repeat: { delay: 50, interval: 30 } }),
  grab: drag(['MouseLeft']),
  beat: timed(['KeyE']),
  gun: aim(['PadRightStick']),
  counted: button(['KeyC']),
};
const KEYS = ['Space', 'MouseLeft', 'KeyQ', 'KeyE', 'KeyS', 'ArrowUp', 'ArrowLeft'];
const fraction = fc.integer({ min: -4, max: 4 }).map((quarters) => quarters / 4);
const move = (name, ...parts) => fc.tuple(fc.constant(name), ...parts);
const moves = fc.oneof(
  move('press', fc.constantFrom(...KEYS)),
  move('release', fc.constantFrom(...KEYS)),
  move('set', fc.constantFrom('PadLeftX', 'PadLeftY', 'PadRightX'), fraction),
  move('point', fraction, fraction),
  move('count'),
  move('wait', fc.constantFrom(1, 16, 17, 40, 300)),
  move('wait', fc.constantFrom(16, 17)),
  move('escape'),
  move('contexts', fc.constantFrom(['play'], ['menu'], ['play', 'menu'])),
  move('rebind', fc.constantFrom(...KEYS)),
  move('configure', fc.nat(200)),
);

/** Each starts to call `step` after every tick, and returns what runs a frame. */
const DRIVERS = {
  loop(input, step) {
    const loop = createLoop(input, { tick: step });
    return () => loop.frame(performance.now());
  },
  update: (input, step) => (ms) => {
    input.update(ms);
    if (!input.stopped) step();
  },
  listen(input, step) {
    listen(input, {}, { tick: step });
    return () => {};
  },
};

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => vi.useRealTimers());

test.each([
  ['loop', {}],
  ['update', { dt: elapsed() }],
  ['listen', {}],
  ['listen', { dt: elapsed() }],
])('under %s, every press is played or counted, nothing sticks, and the recording verifies', async (driver, clock) => {
  const game = {
    actions: { ...ACTIONS, ...clock },
    create: () => ({ presses: 0, last: '' }),
    step(world, actions) {
      world.presses += actions.counted.pressed;
      world.last = JSON.stringify([valuesOf(actions), actions.jump.consume(), actions.way.take((way) => way !== 'up')]);
    },
    checksum: (world) => world,
  };
  const property = fc.asyncProperty(fc.array(moves, { maxLength: 60, size: 'max' }), async (script) => {
    const source = manual();
    const controls = createControls(game.actions, { source });
    const input = controls.input(game.actions);
    const pause = createPause(controls);
    const world = game.create();
    const recorder = record(input, { checksum: () => world, checksumEvery: { ticks: 1 } });
    const frame = DRIVERS[driver](input, () => game.step(world, input.actions));
    let made = 0;
    const tap = (key) => ['press', 'release'].map((call) => source[call](key, performance.now()));
    const calls = {
      async wait(ms) {
        await vi.advanceTimersByTimeAsync(ms);
        frame(ms);
      },
      count() {
        made += !pause.paused;
        tap('KeyC');
      },
      escape: () => tap('Escape'),
      contexts: (names) => input.setContexts(names),
      rebind: (key) => controls.rebind('jump', [key]),
      configure: (hold) => configure(controls, 'fire', { hold }),
    };
    for (const [name, ...given] of [['wait', 17], ['wait', 17], ...script]) {
      await (calls[name] ? calls[name](...given) : source[name](...given, performance.now()));
    }
    pause.set(false);
    source.cancel();
    for (let i = 0; i < 30; i++) await calls.wait(100);

    expect(world.presses).toBeLessThanOrEqual(made);
    expect(world.presses + input.dropped).toBeGreaterThanOrEqual(made);
    const { walk, steer } = input.actions;
    expect([walk.x, walk.y, steer.value, Object.values(input.actions).some(({ down }) => down)]).toEqual([
      0,
      0,
      0,
      false,
    ]);
    expect(verify(loadRecording(recorder.save()), game)).toMatchObject({ ok: true });
    if (driver === 'listen') expect(vi.getTimerCount()).toBe(0);
    pause.dispose();
    controls.dispose();
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
