import { button, createInput, createLoop, createSource, manual, motion, sameSnapshot } from 'tickwise';
import { createControls, listBindings, setUpPad } from 'tickwise/bindings';
import { createPause, joinOnPress } from 'tickwise/dom';
import { describe, expect, onTestFinished, test } from 'vitest';
import { explain } from '../../src/core/check/no-hints.ts';
import { openPage } from './stand-in-page.js';

/** A source with a keyboard and these pads, and what presses and releases a control of one of them. */
function couch(...names) {
  let sink;
  const attach = (given) => {
    sink = given;
  };
  const source = createSource({
    devices: [{ kind: 'keyboard' }, ...names.map((name) => ({ kind: 'pad', name }))],
    attach,
  });
  const tap = (device, control = 'PadSouth') => [1, 0].map((value) => sink.set(device, control, value));
  return { source, tap, unplug: (device) => sink.disconnect(device) };
}
const JUMP = { jump: button(['Space', 'PadSouth']) };
const namesOf = (players) => players.map(({ devices }) => devices.map(({ name }) => name).join());

describe('a press to join', () => {
  test('gives a pad to a player who has none, and then in place of one that has dropped out', () => {
    const { source, tap, unplug } = couch('a', 'b', 'c', 'd');
    const [keyboard, a, b, c, d] = source.devices;
    const players = [createInput(JUMP, { source }), createInput(JUMP, { source, devices: [] })];
    joinOnPress(source, { controls: ['PadSouth', 'Space'], players });
    expect(namesOf(players)).toEqual(['keyboard', '']);
    tap(keyboard, 'Space');
    tap(a);
    unplug(a);
    tap(b);
    expect(namesOf(players)).toEqual(['keyboard,a', 'b']);
    for (const pad of [c, d]) tap(pad);
    expect(namesOf(players)).toEqual(['keyboard,c', 'b']);
  });

  test('adds the device to the player that the game names, and leaves alone one who hears all', () => {
    const { source, tap } = couch('a', 'b');
    const [keyboard, a, b] = source.devices;
    const players = [createInput(JUMP, { source, devices: [keyboard] }), createInput(JUMP, { source })];
    joinOnPress(source, { controls: ['PadSouth', 'Space'], players, create: (device) => players[+(device === b)] });
    tap(keyboard, 'Space');
    for (const pad of [a, b]) tap(pad);
    expect([namesOf([players[0]]), players[1].devices]).toEqual([['keyboard,a'], undefined]);
  });

  test('refuses a player who cannot be given a pad', () => {
    expect(() => joinOnPress(manual(), { controls: [], players: [null] })).toThrow(
      'Bad player: null is not an input or controls',
    );
  });
});

describe('a pause', () => {
  function paused(target, options) {
    const pause = createPause(target, options);
    onTestFinished(pause.dispose);
    return pause;
  }

  test('stops all the inputs of controls, or only the one that it was given', () => {
    const controls = createControls(JUMP, { source: manual() });
    const inputs = [controls.input(JUMP), controls.input(JUMP)];
    paused(inputs[0]).set(true);
    expect(inputs.map(({ stopped }) => stopped)).toEqual([true, false]);
    paused(controls).set(true);
    expect(inputs.map(({ stopped }) => stopped)).toEqual([true, true]);
  });

  test('is toggled by an action with a context only while some input has that context', () => {
    const source = manual();
    const actions = {
      ...JUMP,
      menu: button(['KeyP'], { context: 'play' }),
      ok: button(['Enter'], { context: 'title' }),
    };
    const controls = createControls(actions, { source });
    const pause = paused(controls, { action: 'menu' });
    const toggles = () => {
      const before = pause.paused;
      for (const call of ['press', 'release']) source[call]('KeyP');
      return pause.paused !== before;
    };
    expect(toggles()).toBe(false);
    controls.input(JUMP);
    const input = controls.input(actions, { contexts: ['title'] });
    expect(toggles()).toBe(false);
    input.setContexts(['play']);
    expect([toggles(), toggles()]).toEqual([true, true]);
  });

  test('begins when a pad drops out', () => {
    const { source, unplug } = couch('a');
    const pause = paused(createInput(JUMP, { source }));
    unplug(source.devices[1]);
    expect(pause.paused).toBe(true);
  });

  test('keeps a save of the input as it was, and stops no loop that has a sender', () => {
    const source = manual();
    const input = createInput(JUMP, { source });
    source.press('Space');
    const saved = input.tick() && input.save();
    paused(input).set(true);
    let ticks = 0;
    const sender = { tickRate: 60, online: true, tick() {} };
    const loop = createLoop([sender, input], { tick: () => ticks++ });
    for (const now of [0, 51]) loop.frame(now);
    expect([ticks, input.actions.jump.down, input.save()]).toEqual([3, false, saved]);
  });
});

describe('a menu lists only the controls that a player can press', () => {
  const actions = { fire: button(['Space', 'MouseLeft', 'ShiftLeft+MouseRight', 'PadSouth', 'midi:60']) };
  const listed = (input) =>
    ['keyboard', 'pad'].flatMap((scheme) =>
      listBindings(input, scheme).flatMap((row) => row.controls.map(({ control }) => control)),
    );

  test.each([
    ['keyboard', ['Space']],
    ['mouse', ['MouseLeft']],
    ['pad', ['PadSouth']],
  ])('on a source with only a %s', (kind, expected) => {
    const input = createInput(actions, { source: manual({ kind }) });
    expect(listed(input).sort()).toEqual([...expected, 'midi:60'].sort());
  });

  test('on a page, which hides its pads until one is pressed', () => {
    const page = openPage();
    expect(listed(page.input(actions))).toHaveLength(5);
    expect(listed(page.input(actions, { devices: [page.source.keyboard] })).sort()).toEqual(['Space', 'midi:60']);
  });
});

test('a hat and the right stick have names in the set-up of a pad', () => {
  const input = createInput(JUMP, { source: openPage().source });
  const setUp = (controls) => () => setUpPad(input, 'Wheel', controls);
  expect(setUp({ PadUp: 'PadHatUp', PadRightY: 'PadAxis3Plus' })).not.toThrow();
  expect(setUp({ PadUp: 'PadDown' })).toThrow('PadDown');
});

test.each([
  ['a motion as a button', () => button(['Pinch'])],
  ['a motion in a chord', () => button(['Wheel+KeyA'])],
  ['a key as a motion', () => motion(['KeyA'])],
  ['a text as a snapshot', () => sameSnapshot(new Uint8Array(1), 'a')],
  ['nothing as a snapshot', () => sameSnapshot(undefined, new Uint8Array(1))],
])('%s is refused', (_, call) => expect(call).toThrow(/^Bad (control|motion control|snapshot): /));

test('a production message names a text or a number, cut short, and nothing else', () => {
  expect(['Spcae', 7, {}, 'x'.repeat(200)].map((value) => explain('key', value))).toEqual([
    'Bad key: "Spcae".',
    'Bad key: 7.',
    'Bad key.',
    `Bad key: "${'x'.repeat(79)}.`,
  ]);
});
