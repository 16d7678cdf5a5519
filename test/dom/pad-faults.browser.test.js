// Faults of real pads, rebuilt on a stand-in for getGamepads(). The clock is the test's, so load changes nothing.
import { afterAll, beforeAll, beforeEach, describe, expect, inject, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';

let chromium;
let page;
beforeAll(async () => {
  chromium = await launchChromium();
  page = await chromium.newPage();
  await page.goto(`${inject('origin')}/test/dom/page.html`);
});
afterAll(() => chromium?.close());

beforeEach(() =>
  page.evaluate(() => {
    for (const { input } of window.games ?? []) input.dispose();
    // An element keeps its pads and mappings, so each test takes a new one.
    let now = 1000;
    performance.now = () => now;
    const setPads = fakePads(window);
    window.games = [];
    window.source = tw.browser(canvas.cloneNode(), { pollRate: 0 });
    window.add = (actions, devices) => games[games.push(mount(actions, { source, devices })) - 1];
    window.addEach = (...names) => add(Object.fromEntries(names.map((name) => [name, [name]])));
    /** Shows these pads for `ms`, with a tick every `step`. */
    window.hold = (pads, ms = 60, step = 4) => {
      setPads(pads);
      for (let spent = 0; spent < ms; spent += step, now += step) {
        for (const { input, count } of games) {
          input.tick();
          count();
        }
      }
    };
    window.held = () => Object.keys(game.seen).filter((name) => game.seen[name].down);
    window.pads = () => source.devices.slice(3);
    window.EXACT = { deadZone: 0, saturation: 1 };
  }),
);

describe('a mapping says where an axis rests', () => {
  const DPAD = { PadLeft: 'PadAxis6Minus', PadRight: 'PadAxis6Plus' };
  const STICK = { PadLeftX: 'PadAxis6Plus' };
  const SHARED = { PadLeftTrigger: 'PadAxis6Minus', PadRightTrigger: 'PadAxis6Plus' };
  const TRIGGER = { PadRightTrigger: 'PadAxis6Plus' };
  test.for([
    ['a d-pad', DPAD, [0, 1, 0, -1, 0], [0, 1, 0, -1, 0]],
    ['a d-pad that is held as it connects', DPAD, [-1, 0, 1, 0, -1], [0, 0, 1, 0, -1]],
    ['a stick', STICK, [0, 1, 0, -1, 0, 0.5], [0, 1, 0, -1, 0, 0.5]],
    ['a stick that is held as it connects', STICK, [0.6, 0, -1], [0.6, 0, -1]],
    ['two triggers on one axis', SHARED, [0, 1, 0, -1, 0], [0, 1, 0, -1, 0]],
    ['a pedal', { PadRightTrigger: 'PadAxis6Minus' }, [1, 0, 0, -1, 1], [0, 0.5, 0.5, 1, 0]],
    ['a trigger', TRIGGER, [-1, 0, 0, 1, -1], [0, 0.5, 0.5, 1, 0]],
    ['a trigger that reads 0 until it is pulled', TRIGGER, [0, 1, -1, 0, -1], [0, 1, 0, 0.5, 0]],
    ['a trigger whose first pull is light', TRIGGER, [0, -0.6, -1, 1], [0, 0.2, 0, 1]],
    ['a button on an axis', { PadRight: 'PadAxis6Plus' }, [-1, 1, -1, 0], [0, 1, 0, 0]],
  ])('%s', async ([, controls, readings, expected]) => {
    // Each reading lasts a moment, and then longer than it takes to guess a rest.
    const values = await page.evaluate(
      ([controls, readings]) =>
        [40, 700].map((ms) => {
          const id = `Wheel ${ms}`;
          tw.mapPad(source, { id, controls });
          const names = ['PadLeftX', 'PadRightTrigger', 'PadLeftTrigger'];
          const { seen } = add({
            ...Object.fromEntries(names.map((name) => [name, tw.axis([name], EXACT)])),
            left: ['PadLeft'],
            right: ['PadRight'],
          });
          return readings.map((reading) => {
            hold([{ id, mapping: '', axes: { 6: reading } }], ms, 10);
            return seen.PadLeftX.x + seen.PadRightTrigger.x - seen.PadLeftTrigger.x + seen.right.down - seen.left.down;
          });
        }),
      [controls, readings],
    );
    const near = expected.map((value) => expect.closeTo(value, 1));
    expect(values).toEqual([near, near]);
  });
});

describe('a pad that the browser calls standard', () => {
  const RADIO = { id: '1209-4f54-Jumper Joystick', axes: { 6: 0 }, buttons: { 27: 0 } };
  const FIREFOX = { id: '054c-09cc-Wireless Controller' };
  const CHROMIUM = { id: 'Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)' };
  test.for([
    ['its whole name', CHROMIUM, CHROMIUM.id, {}, 'PadSouth'],
    ["Firefox's numbers for its model", FIREFOX, '054c-09cc', {}, 'PadSouth'],
    ['part of the name of what is no standard pad', RADIO, 'Jumper', {}, 'PadSouth'],
    ['part of the name of a true one', CHROMIUM, '054c', {}, 'PadWest'],
    ['a word of its name', FIREFOX, 'Controller', {}, 'PadWest'],
    ['no name', RADIO, '', {}, 'PadWest'],
    ['its name and an axis that it lacks', FIREFOX, FIREFOX.id, { PadRightY: 'PadAxis5Plus' }, 'PadWest'],
    ['its name and a hat that it lacks', FIREFOX, FIREFOX.id, { PadUp: 'PadHatUp' }, 'PadWest'],
  ])('under a mapping with %s', async ([, pad, id, more, expected]) => {
    const seen = await page.evaluate(
      ([pad, id, more]) => {
        addEach('PadSouth', 'PadWest', 'PadButton2');
        hold([pad]);
        const remove = tw.mapPad(source, { id, controls: { PadSouth: 'PadButton2', ...more } });
        const push = () => hold([{ ...pad, buttons: { ...pad.buttons, 2: 1 } }]) ?? held();
        const mapped = push();
        hold([pad]);
        remove();
        return [mapped, push()];
      },
      [pad, id, more],
    );
    expect(seen).toEqual([[expected], ['PadWest']]);
  });

  test('is raw under an empty mapping, and what is held across a change presses nothing', async () => {
    const steps = await page.evaluate(() => {
      addEach('PadSouth', 'PadButton0', 'PadButton1', 'PadAxis2Minus', 'PadAxis2Plus');
      const show = (buttons, trigger) => hold([{ buttons, axes: { 2: trigger } }]) ?? held();
      const before = show({ 0: 1 }, -1);
      const remove = tw.mapPad(source, { id: 'Pad', controls: {} });
      const raw = [show({ 0: 1 }, -1), show({ 0: 1, 1: 1 }, 1)];
      remove();
      return [before, ...raw, show({ 0: 1 }, -1)];
    });
    expect(steps).toEqual([['PadSouth'], [], ['PadButton1', 'PadAxis2Plus'], []]);
  });
});

describe('what a pad holds as it appears', () => {
  test.for([
    ['a raw pad', { mapping: '' }, undefined, 'PadButton8'],
    ['a mapped pad', { mapping: '' }, { PadSelect: 'PadButton8' }, 'PadSelect'],
    ['a flight stick that is called standard', { axes: { 6: 0 } }, undefined, 'PadSelect'],
  ])('is no press on %s', async ([, pad, controls, name]) => {
    const presses = await page.evaluate(
      ([pad, controls, name]) => {
        if (controls) tw.mapPad(source, { id: 'Pad', controls });
        const { a } = add({ a: [name] }).seen;
        return [1, 0, 1].map((value) => hold([{ ...pad, buttons: { 8: value } }]) ?? a.presses);
      },
      [pad, controls, name],
    );
    expect(presses).toEqual([0, 0, 1]);
  });

  test('joins on a standard pad, since it is the press that woke it', async () => {
    const joined = await page.evaluate(() => {
      const players = [];
      const create = (device) => add({ a: ['PadSouth'] }, [device]).input;
      const stop = tw.joinOnPress(source, { controls: ['PadSouth', 'PadButton0'], players, create });
      hold([{ id: 'Stick', mapping: '', buttons: { 0: 1 } }, { buttons: { 0: 1 } }]);
      stop();
      return players.map(({ devices }) => devices[0].name);
    });
    expect(joined).toEqual(['Pad']);
  });
});

describe('pads that mirror each other', () => {
  beforeEach(() =>
    page.evaluate(() => {
      window.START = { buttons: { 9: 1 } };
      /** Both pads go to `state` and back. With a negative `lag`, the second is ahead. */
      window.tapBoth = (lag, state = START, length = 60) => {
        const show = (ahead, behind, ms) => ms && hold(lag < 0 ? [behind, ahead] : [ahead, behind], ms);
        show(state, {}, Math.abs(lag));
        show(state, state, length - Math.abs(lag));
        show({}, state, Math.abs(lag));
        show({}, {}, 60);
      };
      window.tapOne = (index, state = START) => {
        hold(index ? [{}, state] : [state, {}]);
        hold([{}, {}]);
      };
    }),
  );

  test.for([
    ['at once', [0, 0, 0, 0, 0]],
    ['a few ms apart', [4, 4, 8, 4, 4]],
    ['with the second ahead', [-4, -4, -4, -4, -4]],
    ['with either ahead', [4, -4, 0, -16, 32]],
  ])('press once %s', async ([, lags]) => {
    const seen = await page.evaluate((lags) => {
      const { input, seen } = add({ start: ['PadStart'], up: ['PadLeftStickUp'], move: tw.stick(['PadLeftStick']) });
      const used = new Set();
      for (const lag of lags) {
        tapBoth(lag);
        tapBoth(lag, { axes: [0, -1] });
        used.add(input.lastDevice);
      }
      return { ...seen, used: used.size };
    }, lags);
    const five = { presses: 5, releases: 5, down: false };
    expect(seen).toMatchObject({ start: five, up: five, move: { x: 0, y: 0 }, used: 1 });
  });

  test('stay one through a tap as short as the lag, a stall, Home, and a trigger with its own curve', async () => {
    const seen = await page.evaluate(() => {
      const { seen } = add({ start: ['PadStart'], fire: ['PadRightTrigger'] });
      tapBoth(16, START, 16);
      hold([START, {}], 400, 400);
      hold([{}, {}]);
      tapOne(1, { buttons: { 16: 1 } });
      hold([{ buttons: { 7: 0.6 } }, { buttons: { 7: 0.4 } }], 300);
      hold([{ buttons: { 7: 1 } }, { buttons: { 7: 1 } }]);
      hold([{}, {}]);
      tapBoth(4);
      return seen;
    });
    expect(seen).toMatchObject({ start: { presses: 3 }, fire: { presses: 1 } });
  });

  test('take one seat, even when the copy appears later or is ahead', async () => {
    const result = await page.evaluate(() => {
      const players = [];
      const everyone = add({ start: ['PadStart'] });
      const create = (device) => add({ start: ['PadStart'] }, [device]).input;
      const stop = tw.joinOnPress(source, { controls: ['PadStart'], players, create });
      hold([START], 4);
      hold([START, START]);
      hold([{}, {}]);
      for (const lag of [4, -4]) tapBoth(lag);
      const mirrored = [players.length, game.seen.start.presses, everyone.seen.start.presses];
      tapOne(1);
      stop();
      return [mirrored, players.length];
    });
    expect(result).toEqual([[1, 2, 2], 2]);
  });

  test('answer one request for a control, and the copy answers no second one', async () => {
    await page.evaluate(
      "import('/src/bindings/index.ts').then((bindings) => Object.assign(tw, bindings)).then(() => {})",
    );
    const result = await page.evaluate(async () => {
      const { input, seen } = add({ start: ['PadStart'] });
      hold([{}, {}]);
      const first = tw.captureControl(input);
      for (const pads of [
        [START, {}],
        [START, START],
        [{}, START],
      ])
        hold(pads, 4);
      const answers = [await first];
      const second = tw.captureControl(input);
      hold([{}, {}]);
      tapBoth(-4, { buttons: { 0: 1 } });
      return [...answers, await second, seen.start.presses];
    });
    expect(result).toEqual(['PadStart', 'PadSouth', 0]);
  });

  test('each still reach an input that lists only one of them', async () => {
    const presses = await page.evaluate(() => {
      add({ start: ['PadStart'] });
      hold([{}, {}]);
      for (const pad of pads()) add({ start: ['PadStart'] }, [pad]);
      for (const lag of [0, 4, -4]) tapBoth(lag);
      tapOne(1);
      return games.map(({ seen }) => seen.start.presses);
    });
    expect(presses).toEqual([4, 3, 4]);
  });

  test.for([
    ['one has been pressed alone', () => tapOne(0, { buttons: { 0: 1 } }), 0],
    ['one has moved a stick alone', () => tapOne(1, { axes: [1] }), 0],
    ['the copy is held alone', () => [tapBoth(0), tapOne(1)], 2],
    ['the copy is tapped alone for an instant', () => [tapBoth(0), hold([{}, START], 8), hold([{}, {}])], 2],
    ['one lets go before the other', () => [hold([START, START]), tapOne(1)], 2],
    ['one appears while the other is long held', () => [hold([START], 500), hold([START, START]), tapOne(0)], 2],
  ])('are two for good once %s', async ([, differ, before]) => {
    await page.evaluate(() => void add({ start: ['PadStart'] }));
    await page.evaluate(differ);
    const presses = await page.evaluate(() => [0, 0, 4].map((lag) => tapBoth(lag) ?? game.seen.start.presses));
    expect(presses).toEqual([before + 2, before + 4, before + 6]);
  });

  test('of two players are two, and a copy plays on when its original leaves', async () => {
    const presses = await page.evaluate(() => {
      const { start } = add({ start: ['PadStart'] }).seen;
      const tap = (...pads) => [hold(pads), hold(pads.map((pad) => pad && {}))] && start.presses;
      return [
        tap(START, {}, START, {}),
        tap({}, START, {}, START),
        tap(START, START, START, START),
        tap(null, {}, START, {}),
      ];
    });
    expect(presses).toEqual([1, 2, 4, 5]);
  });
});
