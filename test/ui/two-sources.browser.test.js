import { expect, test } from 'vitest';
import { PHONE, useChromium } from '../support/chromium.js';
import { keys, named, PAD, PAGE, pad } from './helpers.js';
import { phoneWith } from './phone.js';

const open = useChromium();

const USES = {
  keyboard: (page) => keys(page, 'KeyA'),
  pad: (page) => pad(page, PAD.south),
  touch: (page) => page.locator('main').tap(),
};

test.each(Object.keys(USES))('scenes that each call browser() remember that the %s was used last', async (kind) => {
  const page = await open(PAGE, PHONE);
  await page.evaluate(() => [plug('Xbox'), plug('Xbox'), start()]);
  await USES[kind](page);
  const devices = await page.evaluate(() =>
    [true, false, true].map((endsFirst) => {
      const old = input;
      if (endsFirst) old.dispose();
      const { lastDevice } = start('plain', { source: browser(main) });
      old.dispose();
      return { ...lastDevice };
    }),
  );
  expect(devices).toMatchObject(Array(3).fill({ kind, connected: true, ...(kind === 'pad' && { index: 1 }) }));
});

test('a key conflicts with an input on another source of the same element, while that lasts', async () => {
  const page = await open(PAGE);
  const counts = await page.evaluate(() => {
    const quitOn = (element) => createInput({ quit: button(['KeyQ']) }, { source: browser(element) });
    const count = () => findConflicts(input).length;
    start().rebind('jump', ['KeyQ']);
    quitOn(document.body);
    const otherGame = count();
    const system = quitOn(main);
    const sameGame = count();
    system.dispose();
    return [otherGame, sameGame, count()];
  });
  expect(counts).toEqual([0, 1, 0]);
});

test('each input keeps the options of its own call of browser()', async () => {
  const page = await open(PAGE);
  await page.evaluate(() => {
    main.tabIndex = 0;
    const make = (key, options) =>
      createInput({ a: button([key]) }, { source: browser(main, options), maxStall: Infinity });
    window.inputs = [make('KeyA', { keys: 'element' }), make('KeyB', { preventDefault: false }), make('KeyC')];
    window.prevented = [];
    addEventListener('keydown', (event) => event.defaultPrevented && prevented.push(event.code));
  });
  async function tapAll() {
    await keys(page, 'KeyA', 'KeyB', 'KeyC');
    const read = (one) => [one.tick() && one.actions.a.pressed, one.tick() && one.actions.a.down];
    return page.evaluate(`[inputs.map(${read}).join(' '), prevented.splice(0)]`);
  }
  expect(await tapAll()).toEqual(['false,false true,false true,false', ['KeyC']]);
  await page.evaluate(() => main.focus());
  expect(await tapAll()).toEqual(['true,false true,false true,false', ['KeyA', 'KeyC']]);
});

test('a direction, an aim and a look are shown, rebound and put on the screen', async () => {
  const { page, at, put } = await phoneWith(open, () => {
    const look = motion(['MouseMove', 'PadRightStick']);
    start({ move: direction([ARROWS, 'Swipe', 'PadLeftStick']), look, aim: aim([]) });
    main.append(actionPrompt(input, 'move'), touchControls(input, { left: ['move'], right: ['aim'] }));
  });
  await page.getByRole('img', { name: 'Swipe' }).waitFor();
  await put(1, await at('move'));
  await put(1, await at('move', 0.9, 0.5));
  await page.waitForFunction(() => input.tick() && input.actions.move.value === 'right');
  await page.evaluate(() => [plug('Xbox'), main.appendChild(controlsMenu(input)).show()]);
  await named(page, 'Move: Swipe').waitFor();
  await named(page, 'Gamepad', 'tab').click();
  await named(page, 'Look: Right stick').click();
  await pad(page, ['axis', 0]);
  await named(page, 'Replace').click();
  await named(page, 'Look: Left stick').waitFor();
});
