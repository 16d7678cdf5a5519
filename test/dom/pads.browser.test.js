// No browser can be given a gamepad in a test, so all of this runs on a stand-in for getGamepads().
import { beforeEach, describe, expect, test } from 'vitest';
import { useTestPage } from './open-page.js';

useTestPage();
beforeEach(({ page }) =>
  page.evaluate(() => {
    window.setPads = fakePads(window);
    /** Shows the game one pad in this state, and returns the totals. */
    window.show = (pad) => setPads([pad]) ?? game.read();
    window.showRaw = (axes, buttons) => show({ id: 'Old stick (0079)', mapping: '', axes, buttons });
    window.held = (totals) =>
      Object.keys(totals)
        .filter((name) => totals[name].down)
        .join(' ');
    window.mountEach = (names) => mount(Object.fromEntries(names.map((name) => [name, [name]])));
  }),
);

describe('standard pads', () => {
  test('buttons go by position, and sticks and triggers are analog', async ({ page }) => {
    const names =
      `South East West North LeftBumper RightBumper LeftTrigger RightTrigger Select Start LeftStick RightStick
      Up Down Left Right Home Button17`
        .split(/\s+/)
        .map((name) => `Pad${name}`);
    const result = await page.evaluate((names) => {
      mountEach(names);
      const buttons = names.map((_, index) => held(show({ buttons: { 17: 0, [index]: 1 } })));
      mount({ move: tw.stick(['PadLeftStick']), gas: tw.axis(['PadRightTrigger']), flick: ['PadRightStickLeft'] });
      return { buttons, ...show({ axes: [0, -1, -0.8, 0], buttons: { 7: 0.575 } }) };
    }, names);
    expect(result).toMatchObject({
      buttons: names,
      move: { x: 0, y: -1 },
      gas: { x: expect.closeTo(0.5, 1) },
      flick: { presses: 1 },
    });
  });

  test('a tap between two ticks is seen, unless that polling is off', async ({ page }) => {
    const presses = await page.evaluate(async () => {
      const games = [250, 0].map((pollRate) =>
        mount({ a: ['PadSouth'] }, { source: tw.browser(canvas.cloneNode(), { pollRate }) }),
      );
      setPads([{}]);
      setPads([{ buttons: { 0: 1 } }]);
      const { polls } = setPads;
      await until(() => setPads.polls > polls);
      setPads([{}]);
      return games.map((game) => game.read().a.presses);
    });
    expect(presses).toEqual([1, 0]);
  });

  test('with no pad nothing is polled, before one comes and after it leaves', async ({ page }) => {
    const polls = await page.evaluate(async () => {
      const { frameTimes } = play({ a: ['PadSouth'] });
      async function countPolls() {
        setPads.polls = frameTimes.length = 0;
        await until(() => frameTimes.length > 4);
        return setPads.polls;
      }
      const before = await countPolls();
      setPads([{}]);
      setPads([null]);
      return [before, await countPolls()];
    });
    expect(polls).toEqual([0, 0]);
  });

  test('a pad that is held at the start, or through lost focus, moves a stick and presses nothing', async ({
    page,
  }) => {
    const result = await page.evaluate(() => {
      setPads([{ axes: [1, 0], buttons: { 0: 1 } }]);
      mount({ a: ['PadSouth'], move: tw.stick(['PadLeftStick']) });
      return [true, false, true].map((focused) => {
        document.hasFocus = () => focused;
        dispatchEvent(new Event(focused ? 'focus' : 'blur'));
        const { a, move } = game.read();
        return [a.presses, move.x];
      });
    });
    expect(result).toEqual([
      [0, 1],
      [0, 0],
      [0, 1],
    ]);
  });

  test('rumble plays where it can, and is a quiet no elsewhere', async ({ page }) => {
    const result = await page.evaluate(async () => {
      const { source } = mount({ a: ['PadSouth'] });
      const effects = [];
      const works = { playEffect: async (...effect) => effects.push(effect) && 'complete' };
      const fails = { playEffect: () => Promise.reject(new Error('Not supported')) };
      setPads([{ vibrationActuator: works }, { vibrationActuator: fails }, {}]);
      const shake = (device) => tw.rumble(source, device, { duration: 80, strong: 0.5 });
      const answers = await Promise.all([...source.devices.slice(2), undefined].map(shake));
      return { answers, effects, refused: refusal(() => tw.rumble(source, undefined, { strong: 2 })) };
    });
    expect(result).toEqual({
      answers: [false, true, false, false, false],
      effects: [['dual-rumble', { duration: 80, strongMagnitude: 0.5, weakMagnitude: 0.5 }]],
      refused: expect.stringContaining('strong'),
    });
  });
});

describe('pads with no standard mapping', () => {
  test('a hat gives eight directions, and no data is no direction', async ({ page }) => {
    const directions = await page.evaluate(() => {
      mountEach(['PadHatUp', 'PadHatDown', 'PadHatLeft', 'PadHatRight', 'PadAxis9Plus', 'PadAxis9Minus']);
      const readings = [0, 3.28571, ...[0, 1, 2, 3, 4, 5, 6, 7].map((step) => (step * 2) / 7 - 1), 1.28571, 0];
      return readings.map((hat) => held(showRaw({ 9: hat })).replaceAll('PadHat', ''));
    });
    expect(directions).toEqual([
      '',
      '',
      'Up',
      'Up Right',
      'Right',
      'Down Right',
      'Down',
      'Down Left',
      'Left',
      'Up Left',
      '',
      '',
    ]);
  });

  test.for([
    ['a stick', [0, -1, 0, 1, 0], [0, -1, 0, 1, 0]],
    ['a trigger', [-1, 0, 1, -1], [0, 0.5, 1, 0]],
    ['a trigger that reads 0 until it is pulled', [0, 1, -0.6, -1, 0, 1], [0, 1, 0, 0, 0.5, 1]],
    ['a pedal', [1, -1, 1], [0, -1, 0]],
  ])('%s is measured from its rest', async ([, readings, expected], { page }) => {
    const values = await page.evaluate((readings) => {
      // A pause on a busy machine must not read as the axis resting.
      performance.now = () => 1;
      mount({ a: tw.axis(['PadAxis2'], { deadZone: 0, saturation: 1 }) });
      return readings.map((reading) => showRaw({ 2: reading }).a.x);
    }, readings);
    expect(values).toEqual(expected.map((value) => expect.closeTo(value, 1)));
  });

  test('a stick that was held while it connected finds its centre', async ({ page }) => {
    const values = await page.evaluate(() => {
      mount({ a: tw.axis(['PadAxis0']) });
      return [-1, 0, 1, -1].map((reading, second) => {
        performance.now = () => 1000 * second;
        return showRaw([reading]).a.x;
      });
    });
    expect(values).toEqual([0, 0, 1, -1]);
  });

  test('a mapping gives standard names, live, and can be taken away', async ({ page }) => {
    const steps = await page.evaluate(() => {
      const { source } = mountEach([
        'PadSouth',
        'PadUp',
        'PadLeftTrigger',
        'PadLeftStickDown',
        'PadButton2',
        'PadButton3',
      ]);
      const rest = () => held(showRaw({ 2: -1, 9: 3.28 }));
      const push = () => held(showRaw({ 1: -1, 2: 1, 9: -1 }, { 2: 1, 3: 1 }));
      const controls = {
        PadSouth: 'PadButton2',
        PadUp: 'PadHatUp',
        PadLeftTrigger: 'PadAxis2Plus',
        PadLeftY: 'PadAxis1Minus',
      };
      tw.mapPad(source, { id: 'Another', controls: { PadSouth: 'PadButton3' } });
      const steps = [rest(), push()];
      const remove = tw.mapPad(source, { id: '0079', controls });
      steps.push(held(game.read()), rest(), push());
      remove();
      remove();
      return [...steps, held(game.read()), rest(), push()];
    });
    const raw = 'PadButton2 PadButton3';
    expect(steps).toEqual(['', raw, '', '', 'PadSouth PadUp PadLeftTrigger PadLeftStickDown PadButton3', '', '', raw]);
  });

  test('a bad mapping names its mistake', async ({ page }) => {
    const messages = await page.evaluate(() =>
      [{ PadSouht: 'PadButton1' }, { PadSouth: 'Button1' }].map((controls) =>
        refusal(() => tw.mapPad(tw.browser(canvas), { id: '', controls })),
      ),
    );
    expect(messages).toEqual([expect.stringContaining('"PadSouth"?'), expect.stringContaining('"PadButton1"?')]);
  });
});

describe('couch play', () => {
  beforeEach(({ page }) =>
    page.evaluate(() => {
      window.source = tw.browser(canvas);
      window.players = [];
      window.tallies = [];
      window.closeDoors = tw.joinOnPress(source, {
        controls: ['PadSouth', 'Space', 'Enter'],
        players,
        create(device, control) {
          if (players.length === 3) return undefined;
          tallies.push(mount({ fire: [control] }, { source, devices: [device] }));
          return game.input;
        },
      });
      window.presses = () => tallies.map((tally) => tally.read().fire.presses);
      window.pressOn = (index, ids) => {
        for (const value of [1, 0]) {
          setPads(ids.map((id, i) => id && { id, buttons: { 0: i === index ? value : 0 } }));
          presses();
        }
        return presses();
      };
    }),
  );

  test('each pad and each key joins once, and the joining press reaches nobody', async ({ page }) => {
    await page.evaluate(() => {
      window.everyone = mount({ any: ['PadSouth', 'Space', 'Enter'] }, { source });
    });
    for (const key of ['Space', 'Enter']) await page.keyboard.press(key);
    expect(await page.evaluate(() => [pressOn(1, ['A', 'A']), everyone.read().any.presses])).toEqual([[0, 0, 0], 0]);
    for (const key of ['Enter', 'Enter', 'Space']) await page.keyboard.press(key);
    expect(await page.evaluate(() => pressOn(1, ['A', 'A']))).toEqual([1, 2, 1]);
    expect(await page.evaluate(() => pressOn(0, ['A', 'A'])), 'the game is full').toEqual([1, 2, 1]);
  });

  test('a seat that is left can be taken again, until the doors close', async ({ page }) => {
    const joined = () => page.keyboard.press('Space').then(() => page.evaluate(() => players.splice(0).length));
    expect([await joined(), await joined()]).toEqual([1, 1]);
    await page.evaluate(() => closeDoors());
    expect(await joined()).toBe(0);
  });

  test('a pad that drops out is announced, and returns to its player in any place', async ({ page }) => {
    const result = await page.evaluate(() => {
      pressOn(0, ['A', 'B']);
      pressOn(1, ['A', 'B']);
      const news = [];
      tw.watchPads(source, (pad) => news.push(`${pad.name}${pad.connected ? '+' : '-'}`));
      setPads([]);
      const gone = players.map((player) => player.devices[0].connected);
      return { gone, presses: pressOn(0, ['B', 'A']), news: news.join(' ') };
    });
    expect(result).toEqual({ gone: [false, false], presses: [0, 1], news: 'A+ B+ A- B- B+ A+' });
  });

  test('twin pads return by their old places', async ({ page }) => {
    const result = await page.evaluate(() => {
      pressOn(0, ['A', 'A']);
      pressOn(1, ['A', 'A']);
      setPads([]);
      return pressOn(1, [null, 'A']);
    });
    expect(result).toEqual([0, 1]);
  });

  test('a drifting stick is not the last device', async ({ page }) => {
    await page.evaluate(() => void mount({ a: ['KeyA'], move: tw.stick(['PadLeftStick']) }));
    await page.keyboard.press('a');
    const kinds = await page.evaluate(() =>
      [0.1, 0.25, 0.9].map((x) => show({ axes: [x] }) && game.input.lastDevice.kind),
    );
    expect(kinds).toEqual(['keyboard', 'keyboard', 'pad']);
  });
});
