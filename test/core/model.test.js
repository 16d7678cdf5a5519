import assert from 'node:assert/strict';
import fc from 'fast-check';
import { button, createLoop } from 'tickwise';
import { expect, test } from 'vitest';
import { createModel, decode } from './model.js';
import { letter, rig } from './timeline.js';

const BUTTONS = {
  jump: { controls: ['Space', 'PadSouth', 'MouseLeft'] },
  fire: { controls: ['KeyF', 'MouseLeft'] },
  Up: { controls: ['KeyW'], queue: 'turn' },
  left: { controls: ['KeyA', 'PadLeft'], queue: 'turn' },
};
const NAMES = Object.keys(BUTTONS);
const definitions = Object.fromEntries(
  NAMES.map((name) => [name, button(BUTTONS[name].controls, { queue: BUTTONS[name].queue })]),
);
const show = (actions) => NAMES.map((name) => letter(actions[name])).join('');

const often = (weight, arbitrary) => ({ weight, arbitrary });
const between = (min, max) => fc.integer({ min, max });
const rates = fc.oneof(between(8, 240), fc.constantFrom(30, 60, 100, 120, 125, 144));
const gaps = fc.array(fc.oneof(often(12, between(0, 34)), often(1, between(100, 900))), {
  minLength: 5,
  size: 'medium',
});
const events = fc.array(
  fc.record({
    control: fc.constantFrom(...new Set(NAMES.flatMap((name) => BUTTONS[name].controls))),
    kind: fc.constantFrom('press', 'press', 'press', 'release', 'release', 'cancel'),
    wait: fc.oneof(fc.constant(0), between(0, 30)),
    // An event can be stamped after the frame that it precedes, or arrive long after its stamp.
    lateBy: fc.oneof(often(3, fc.constant(0)), often(1, between(-20, 110))),
  }),
  { maxLength: 60, size: 'max' },
);

/** Gives each event a time of arrival and a stamp. Whole milliseconds often land right on a tick's border. */
function timed(script, start) {
  let arrival = start;
  const held = new Set();
  return script.map(({ control, kind, wait, lateBy }) => {
    arrival += wait;
    // The promise does not say whether a cancel of what is up holds back a later event with an earlier stamp.
    const idle = kind === 'cancel' && !held.has(control);
    held[kind === 'press' ? 'add' : 'delete'](control);
    return { control, kind: idle ? 'release' : kind, arrival, time: arrival - lateBy };
  });
}

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 2026, numRuns: 400 });

test.each(['exact', 'eager'])('%s timing agrees with the model on every tick, and so do the bytes', (timing) => {
  check(rates, between(0, 99_999), gaps, events, (tickRate, start, frames, script) => {
    const { input, source } = rig(definitions, { tickRate, maxStall: Infinity });
    const model = createModel(BUTTONS);
    const coming = timed(script, start);
    const presses = [];
    let ticks = [];
    let last = input.snapshot.slice();
    const tick = () => {
      ticks.push([show(input.actions), show(decode(NAMES, last, input.snapshot))]);
      last = input.snapshot.slice();
    };
    const loop = createLoop(input, { timing, tick });
    loop.frame(start);

    let now = start;
    let done = 0;
    for (const gap of [...frames, ...Array(10 + Math.ceil(240 / tickRate)).fill(250)]) {
      now += gap;
      while (coming[0]?.arrival <= now) {
        const event = coming.shift();
        source[event.kind](event.control, event.time);
        model.arrive(event);
      }
      ticks = [];
      const alpha = loop.frame(now);
      const whole = Math.floor(((now - start) * tickRate) / 1000);
      const most = Math.max(1, Math.floor(tickRate / 4));
      // Eager timing may run one tick a few milliseconds before its time.
      const almost = timing === 'eager' && ((now + 2.5 - start) * tickRate) / 1000 > whole + 1;
      const owed = (upTo) => Math.min(most, Math.max(0, upTo - done));
      assert([owed(whole), owed(whole + almost)].includes(ticks.length), `${ticks.length} ticks at ${now}`);
      assert(alpha >= 0 && alpha < 1, `alpha ${alpha} at ${now}`);

      const ranEarly = ticks.length > owed(whole) || (almost && ticks.length === most && alpha === 0);
      done = Math.max(done, whole + ranEarly);
      const expected = ticks.map((_, index) => {
        const end = done - (ticks.length - 1 - index);
        const takesAll = timing === 'eager' && end === done;
        const state = show(model.tick((time) => takesAll || (time - start) * tickRate < end * 1000));
        return [state, state];
      });
      assert.equal(ticks.join(' '), expected.join(' '));
      presses.push(...ticks.map(([state]) => state));
    }

    // And with no model: each button was pressed as often as its controls went down.
    const held = new Set();
    const downs = script.filter(({ control, kind }) =>
      kind === 'press' ? !held.has(control) && held.add(control) : held.delete(control) && false,
    );
    expect(NAMES.map((_, index) => presses.filter((state) => /[PTBY]/.test(state[index])).length)).toEqual(
      NAMES.map((name) => downs.filter(({ control }) => BUTTONS[name].controls.includes(control)).length),
    );
  });
});

test('under exact timing, events that arrive in time land the same whatever the frames', () => {
  const smooth = fc.array(between(1, 120), { minLength: 1 });
  check(rates, smooth, smooth, events, (tickRate, first, second, script) => {
    const [a, b] = [first, second].map((frames) => {
      const { input, source } = rig(definitions, { tickRate });
      const coming = timed(
        script.map((event) => ({ ...event, lateBy: 0 })),
        0,
      );
      const seen = [];
      const loop = createLoop(input, { timing: 'exact', tick: () => seen.push(input.snapshot.join()) });
      for (let now = 0, frame = 0; now < 2200; now += frames[frame++ % frames.length]) {
        for (; coming[0]?.arrival <= now; coming.shift()) source[coming[0].kind](coming[0].control, coming[0].time);
        loop.frame(now);
      }
      return seen.slice(0, 2 * tickRate).join(' ');
    });
    expect(a).toBe(b);
  });
});

test('under eager timing, no press shows a frame later than a latch would show it', () => {
  check(rates, gaps, fc.infiniteStream(between(-5, 40)), (tickRate, frames, ages) => {
    const { input, tap, jump } = rig(definitions, { tickRate, maxStall: Infinity });
    let [now, ticks, shown, made] = [0, 0, 0, 0];
    const tick = () => {
      ticks++;
      shown += jump.pressed;
    };
    const loop = createLoop(input, { tick });
    loop.frame(now);
    for (const gap of frames) {
      now += gap;
      if (shown === made) tap('Space', now - ages.next().value, made++);
      ticks = 0;
      loop.frame(now);
      expect(shown).toBe(ticks ? made : made - 1);
    }
  });
});
