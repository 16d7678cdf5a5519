import { ARROWS, createInput, createSource, cursor, drag, motion } from 'tickwise';
import { expect, test } from 'vitest';
import { rig } from './timeline.js';

const near = (...fractions) => fractions.map((fraction) => expect.closeTo(fraction, 3));

test.each([1, -1])('a twist across the half turn is a small one, in direction %i', (sign) => {
  const { finger, tick, turn } = rig({ turn: motion(['Twist']) });
  finger(0).point(0.5, 0.5);
  finger(1).point(0.25, 0.5 + sign * 0.25);
  for (const index of [0, 1]) finger(index).press('Touch');
  finger(1).point(0.25, 0.5 - sign * 0.25);
  tick();
  expect(turn.x).toBe(sign * 90);
});

test('the pointer is no longer over after lost focus, and is again at the next move', () => {
  const { point, cancel, tick, at } = rig({ at: cursor() });
  const steps = [() => {}, () => point(0.25, 0.75), () => cancel(), () => point(0.75, 0.75)];
  expect(steps.map((step) => [step(), tick()] && [at.over, at.x])).toEqual([
    [false, ...near(0.5)],
    [true, ...near(0.25)],
    [false, ...near(0.25)],
    [true, ...near(0.75)],
  ]);
});

test('the pointer stays over until the last finger has lifted', () => {
  const { finger, press, tick, at } = rig({ at: cursor() });
  const fingers = [finger(0), finger(1)];
  for (const one of fingers) {
    one.point(0.25, 0.25);
    one.press('Touch');
  }
  press('Space');
  const steps = [() => {}, () => fingers[1].release('Touch'), () => fingers[0].release('Touch')];
  expect(steps.map((step) => [step(), tick()] && at.over)).toEqual([true, true, false]);
});

test('a key drags from the cursor that arrows steer, and not from the mouse', () => {
  const { point, press, release, tick, at, grab } = rig({ at: cursor([ARROWS]), grab: drag(['Space']) });
  point(0.25, 0.25);
  press('ArrowRight');
  for (let i = 0; i < 30; i++) tick();
  release('ArrowRight');
  press('Space');
  tick();
  expect(at.x).toBeGreaterThan(0.6);
  expect([grab.startX, grab.startY, grab.x]).toEqual(near(at.x, 0.25, at.x));
});

test("a custom device that points drags from its own place, and one that does not from the cursor's", () => {
  let sink;
  const source = createSource({
    attach(given) {
      sink = given;
    },
  });
  const { actions, tick } = createInput(
    { at: cursor(), shot: drag(['gun:trigger']), kick: drag(['pedal:down']) },
    { source },
  );
  const [gun, other, pedal] = ['Gun', 'Other gun', 'Pedal'].map((name) => sink.connect({ kind: 'pad', name }));
  sink.point(gun, 0.25, 0.25);
  sink.point(other, 0.75, 0.75);
  sink.set(gun, 'gun:trigger', 1);
  sink.set(pedal, 'pedal:down', 1);
  tick();
  expect([actions.shot.startX, actions.shot.x, actions.kick.startX]).toEqual(near(0.25, 0.25, 0.75));
  expect(actions.at.x).toBeCloseTo(0.25, 3);
});
