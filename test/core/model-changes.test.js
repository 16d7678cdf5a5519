import assert from 'node:assert/strict';
import fc from 'fast-check';
import { axis, button, createInput, createLoop, manual, motion } from 'tickwise';
import { describe, test } from 'vitest';
import { createModel } from './model.js';
import { letter } from './timeline.js';

const ACTIONS = {
  jump: { controls: ['Space', 'PadSouth'], context: 'play' },
  fire: { controls: ['MouseLeft', 'PadLeftTrigger'], context: 'play' },
  slide: { controls: ['PadLeftStickDown+PadSouth', 'Control+Space'], context: 'play' },
  brake: { controls: ['Space', 'PadLeftStickUp'], context: 'car' },
  pick: { controls: ['MouseLeft', 'PadLeftTrigger+PadSouth'], context: 'menu' },
  back: { controls: ['Escape'], context: 'menu' },
  shout: { controls: ['Escape', 'PadLeftStickUp+MouseLeft', 'Control+PadLeftTrigger+Space'] },
  look: { kind: 'motion', controls: ['MouseMove'], context: 'play' },
  steer: { kind: 'axis', controls: ['PadRightX'], context: 'car', deadZone: 0.4, curve: 2 },
};
const BUTTONS = Object.keys(ACTIONS).filter((name) => !ACTIONS[name].kind);
const KINDS = { button, motion, axis };
const definitions = Object.fromEntries(
  Object.entries(ACTIONS).map(([name, { kind = 'button', controls, ...options }]) => [
    name,
    KINDS[kind](controls, options),
  ]),
);

const often = (weight, arbitrary) => ({ weight, arbitrary });
const between = (min, max) => fc.integer({ min, max });
const one = (...choices) => fc.constantFrom(...choices);
// Most levels lie at the press point, at the release point, or between the two.
const levels = one(0, 1, 1, 0.5, 0.49, 0.4, 0.38, 0.375, 0.6);
const tilts = fc.tuple(levels, one(1, -1)).map(([level, sign]) => level * sign + 0);

const events = fc.oneof(
  often(
    8,
    fc.record({
      control: one('Space', 'Space', 'PadSouth', 'PadSouth', 'MouseLeft', 'Escape', 'ControlLeft', 'ControlRight'),
      kind: one('press', 'release'),
    }),
  ),
  often(2, fc.record({ control: one('PadLeftTrigger'), kind: one('set'), value: levels })),
  often(3, fc.record({ control: one('PadLeftY', 'PadLeftY', 'PadRightX'), kind: one('set'), value: tilts })),
  often(2, fc.record({ control: one('MouseMove'), kind: one('move'), value: between(1, 40) })),
  often(1, fc.record({ control: one('Space', 'ControlLeft', 'PadLeftTrigger', 'PadLeftY'), kind: one('cancel') })),
);
const bindings = fc.subarray([...new Set(BUTTONS.flatMap((name) => ACTIONS[name].controls))], { maxLength: 3 });
const CHANGES = {
  contexts: fc.record({ contexts: fc.shuffledSubarray(['play', 'car', 'menu']) }),
  rebinding: fc.record({
    rebind: fc.oneof(
      often(4, fc.tuple(one(...BUTTONS), bindings)),
      often(1, fc.tuple(one('look'), one([], ['MouseMove'], ['MouseMove']))),
    ),
  }),
  devices: fc.record({ devices: fc.option(fc.subarray(['keyboard', 'mouse', 'pad']), { nil: undefined, freq: 3 }) }),
  pauses: fc.record({ paused: one(false, false, true) }),
};
CHANGES.everything = fc.oneof(...Object.values(CHANGES));

/** Events in the order of their stamps. Among them are changes, which the page's own handlers make between frames. */
const scripts = (changes) =>
  fc
    .array(
      fc.tuple(
        fc.oneof(one(0), between(0, 25)),
        changes ? fc.oneof(often(8, events), often(1, fc.record({ change: changes }))) : events,
      ),
      { maxLength: 70, size: 'max' },
    )
    .map((steps) => {
      let time = 0;
      return steps.map(([wait, step]) => {
        time += wait;
        return { ...step, time };
      });
    });

/** The changes that the game makes in its `tick`, each with the number of its tick. */
const plans = (changes) => fc.array(fc.tuple(between(1, 40), changes), { maxLength: 8, size: 'max' });
const frames = fc.array(fc.oneof(often(3, between(1, 34)), often(1, between(35, 200))), {
  minLength: 1,
  maxLength: 12,
});
const rates = one(30, 60, 100);
const LENGTH = 2000;

function emit(source, { control, kind, value, time }) {
  if (kind === 'set') source.set(control, value, time);
  else if (kind === 'move') source.move(control, value, 0, time);
  else source[kind](control, time);
}

function apply(input, source, change) {
  if (change.contexts) input.setContexts(change.contexts);
  else if (change.rebind) input.rebind(...change.rebind);
  else if ('paused' in change) input[change.paused ? 'pause' : 'resume']();
  else input.setDevices(change.devices && source.devices.filter(({ kind }) => change.devices.includes(kind)));
}

/**
 * Plays a script on an input. With `beside`, the loop drives another input on the same source, and this one is ticked
 * once a frame, as a menu's is. `watch` hears of all that happens, in order.
 */
function play({ tickRate, timing, beside, gaps, script, plan }, watch) {
  const source = manual();
  const input = createInput(definitions, { source, tickRate, contexts: ['play'] });
  const driven = beside ? createInput({}, { source, tickRate }) : input;
  const coming = [...script];
  let ticks = 0;
  let now = 0;

  const loop = createLoop(driven, {
    timing,
    tick() {
      const end = ++ticks;
      // An eager frame's last tick takes all. No frame here is long enough to skip ticks.
      const takesAll = timing === 'eager' && (end + 1) * 1000 > now * tickRate;
      const isDue = (time) => takesAll || time * tickRate < end * 1000;
      if (!beside) watch.tick(input, isDue);
      for (const [, change] of plan.filter(([tick]) => tick === end)) {
        apply(input, source, change);
        watch.change?.(change, isDue);
      }
    },
  });
  loop.frame(now);
  for (let frame = 0; now < LENGTH; frame++) {
    now += gaps[frame % gaps.length];
    // Frames fall on whole ticks or well between them, so that none of them runs a tick early.
    if (timing === 'eager') while (((now * tickRate) % 1000) + 2.5 * tickRate >= 1000) now++;
    while (coming[0]?.time <= now) {
      const step = coming.shift();
      if (step.change) {
        apply(input, source, step.change);
        watch.change?.(step.change);
      } else {
        emit(source, step);
        watch.arrive?.(step);
      }
    }
    loop.frame(now);
    if (beside) {
      input.tick();
      watch.tick(input, () => true);
    }
  }
}

const show = (actions) => BUTTONS.map((name) => `${name} ${letter(actions[name])}${+actions[name].down}`).join(', ');

function agrees(game) {
  const model = createModel(ACTIONS, ['play']);
  let ticks = 0;
  let looked = 0;
  // A flick of a stick is a tap of the axis, and is queued as one. So the axis is compared while it is left alone.
  let flicks = [];
  play(game, {
    change: model.change,
    arrive(event) {
      model.arrive(event);
      if (event.control === 'PadRightX') flicks.push(event.time);
    },
    tick({ actions }, isDue) {
      const expected = model.tick(isDue);
      assert.equal(`tick ${++ticks}: ${show(actions)}`, `tick ${ticks}: ${show(expected)}`);
      looked += actions.look.x;
      assert(looked >= expected.look.least && looked <= expected.look.most, `tick ${ticks}: looked ${looked}`);
      const { value } = actions.steer;
      if (!flicks.length) assert(Math.abs(value - expected.steer.value) < 1e-4, `tick ${ticks}: steer ${value}`);
      else if (isDue(flicks[0])) flicks = flicks.slice(1);
    },
  });
}

const check = (game, property, numRuns) => fc.assert(fc.property(fc.record(game), property), { seed: 2026, numRuns });
const ANY_LOOP = { tickRate: rates, timing: one('exact', 'eager'), gaps: frames };

test('chords and analog controls agree with the model', () => {
  check({ ...ANY_LOOP, script: scripts(), plan: one([]) }, agrees, 150);
});

describe.each(Object.entries(CHANGES))('changes of %s', (name, changes) => {
  const runs = name === 'everything' ? 200 : 60;

  test('count from the call when they are made between frames', () => {
    check({ ...ANY_LOOP, script: scripts(changes), plan: one([]) }, agrees, runs);
  });

  test("count from the end of the tick when they are made in a loop's tick", () => {
    check({ ...ANY_LOOP, script: scripts(), plan: plans(changes) }, agrees, runs);
  });

  test('count so for an input that is not in the loop, too', () => {
    check({ ...ANY_LOOP, beside: one(true), script: scripts(changes), plan: plans(changes) }, agrees, runs);
  });
});

test('changes in ticks and between frames agree with the model when they are mixed', () => {
  check({ ...ANY_LOOP, script: scripts(CHANGES.everything), plan: plans(CHANGES.everything) }, agrees, 200);
});

test('a catch-up frame plays as smooth frames would, to the byte', () => {
  const snapshots = (game) => {
    const seen = [];
    play({ ...game, timing: 'exact' }, { tick: (input) => seen.push(input.snapshot.join()) });
    return seen.slice(0, (LENGTH * game.tickRate) / 1000);
  };
  const playsAlike = (game) => assert.deepEqual(snapshots(game), snapshots({ ...game, gaps: [3] }));
  check({ tickRate: rates, gaps: frames, script: scripts(), plan: plans(CHANGES.everything) }, playsAlike, 200);
});
