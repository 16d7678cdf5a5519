import { expect, test } from 'vitest';
import { PHONE, useChromium } from '../support/chromium.js';
import { addMenu, bindingsOf, expectAccessible, focused, keys, named, PAGE, seen } from './helpers.js';

const open = useChromium();

async function openMenu(game, options, context) {
  const page = await open(PAGE, context);
  await addMenu(page, game, options);
  await named(page, 'Controls').click();
  await named(page, 'Done').waitFor();
  return page;
}

test('by keyboard alone: rebind jump, reload, and jump with the new key', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await keys(page, 'Tab', 'Enter');
  await named(page, 'Done').waitFor();
  await keys(page, 'Tab');
  expect(await focused(page)).toBe('Jump: Space');
  // The Enter that asks is still down, and repeats.
  await page.keyboard.down('Enter');
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await keys(page, 'KeyJ');
  expect(await focused(page)).toBe('Jump: J');
  expect(await page.getByRole('status').textContent()).toBe('Jump is now J.');
  await keys(page, 'Escape');
  expect((await seen(page)).pressed).toEqual([]);

  await page.reload();
  await addMenu(page);
  await keys(page, 'Space', 'KeyJ');
  expect((await seen(page)).pressed).toEqual(['jump']);
});

test('by keyboard alone: a conflict, a chord, a removal, a reset and a setting', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await keys(page, 'Escape');
  await named(page, 'Done').waitFor();
  await keys(page, 'ArrowDown', 'Space', 'KeyW');
  expect(await page.getByRole('dialog', { name: 'Jump' }).textContent()).toContain('W is in use for Move up.');
  await keys(page, 'Enter');
  expect(await bindingsOf(page, { action: 'move', direction: 'up' })).toEqual(['Space', 'ArrowUp']);

  await keys(page, 'ArrowRight', 'Enter', 'Control+KeyS', 'Enter', 'Escape', 'Enter', 'Tab');
  expect(await bindingsOf(page, 'jump')).toEqual(['KeyW', 'PadSouth', 'Control+KeyS', 'Tab']);
  await keys(page, 'ArrowLeft', 'Delete');
  expect(await bindingsOf(page, 'jump')).toEqual(['KeyW', 'PadSouth', 'Control+KeyS']);
  expect(await focused(page)).toBe('Jump: W');
  await keys(page, 'Tab', 'Tab', 'Tab', 'Enter');
  expect(await bindingsOf(page, 'jump')).toEqual(['Space', 'PadSouth']);
  expect(await focused(page)).toBe('Jump: Space. Shared with Move up');

  await keys(page, 'ArrowUp', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'ArrowRight');
  expect(await page.evaluate(() => getSettings(input, 'move').deadZone)).toBe(0.25);
  await keys(page, 'ArrowUp', 'ArrowUp', 'Enter', 'ArrowRight', 'Enter');
  expect(await page.evaluate(() => JSON.parse(localStorage.test).actions)).toEqual({});
  expect((await seen(page)).pressed).toEqual([]);
});

test('no input hears or claims a key while it is open, and the game has them back afterwards', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await page.evaluate(() => {
    window.system = createInput({ pause: button(['Escape']) }, { source, maxStall: Infinity });
    window.events = [];
    for (const type of ['open', 'close']) menu.addEventListener(type, () => events.push(type));
  });
  await named(page, 'Controls').click();
  await keys(page, 'KeyF', 'Escape');
  expect(await page.evaluate(() => [events, system.tick() && system.actions.pause.pressed])).toEqual([
    ['open', 'close'],
    false,
  ]);
  await keys(page, 'Escape', 'Space');
  expect((await seen(page)).pressed).toEqual(['jump']);
  // The timer is behind any that would open the menu.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  expect(await page.evaluate(() => [menu.open, system.tick() && system.actions.pause.pressed])).toEqual([false, true]);
});

test('the mouse binds its buttons and its wheel, and its clicks do not reach the game', async () => {
  const page = await openMenu();
  const patch = page.getByText('Or click or scroll here');
  await named(page, 'Add to Dash').click();
  await patch.click({ button: 'right' });
  await named(page, 'Add to Dash').click();
  await patch.hover();
  await page.mouse.wheel(0, -120);
  await named(page, 'Dash: Wheel up').waitFor();
  await named(page, 'Dash: Left Shift').click();
  await named(page, 'Remove').click();
  await named(page, 'Done').click();
  expect(await bindingsOf(page, 'dash')).toEqual(['PadRightBumper', 'MouseRight', 'WheelUp']);
  expect((await seen(page)).pressed).toEqual([]);
});

test('a locked action can be neither changed nor robbed', async () => {
  const page = await openMenu('plain', { locked: ['dash'] });
  await named(page, 'Dash: Left Shift').focus();
  await keys(page, 'Delete', 'Enter', 'ArrowUp', 'Enter', 'ShiftLeft');
  const question = page.getByRole('dialog', { name: 'Jump' });
  expect(await question.textContent()).toContain('Left Shift is kept for Dash.');
  expect(await question.getByRole('button').allTextContents()).toEqual(['Cancel']);
  await keys(page, 'Enter');
  expect(await page.evaluate(() => JSON.parse(saveBindings(input)).actions)).toEqual({});
});

test('by touch on a phone: settings are shown in the units of a player', async () => {
  const page = await open(PAGE, PHONE);
  await addMenu(page, 'contexts');
  await named(page, 'Controls').tap();
  await named(page, 'Keyboard', 'tab').tap();
  expect(await page.getByRole('heading', { level: 3 }).allTextContents()).toEqual(['Play', 'Menu', 'General']);
  await named(page, 'Shift left: Left arrow').waitFor();
  await named(page, 'Settings', 'tab').tap();
  await named(page, 'Hard drop: Hold as toggle', 'switch').tap();
  expect(await named(page, 'Shift: Repeat delay', 'slider').getAttribute('aria-valuetext')).toBe('200 ms');
  await named(page, 'Shift: Repeat interval', 'slider').fill('10');
  await named(page, 'Look: Sensitivity', 'slider').fill('150');
  expect(await page.evaluate(() => JSON.parse(localStorage.test).actions)).toEqual({
    shift: { settings: { repeat: { delay: { ticks: 12 }, interval: 10 } } },
    hardDrop: { settings: { toggle: true } },
    look: { settings: { sensitivity: 0.003 } },
  });
  await named(page, 'Reset Shift: Repeat interval').tap();
  expect(await page.evaluate(() => JSON.parse(localStorage.test).actions.shift)).toBeUndefined();
  expect(await page.locator('#panel').evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
  await named(page, 'Done').tap();
  expect((await seen(page)).pressed).toEqual([]);
});

test.each(['light', 'dark'])('axe finds nothing in any part, in %s', async (colorScheme) => {
  const page = await open(PAGE, { colorScheme });
  // A capture waits for ten seconds, and axe may take longer.
  await page.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = (run, delay) => delay !== 10_000 && setTimeout(run, delay);
  });
  await addMenu(page, 'plain', { locked: ['dash'] });
  await page.evaluate(() => {
    main.append(actionPrompt(input, 'move', { text: '{control} to move' }), touchControls(input, { show: 'always' }));
    bindControl(input, 'jump', 'KeyF', { resolve: 'allow' });
    plug('Odd pad', '');
  });
  await expectAccessible(page);
  await named(page, 'Controls').click();
  for (const tab of ['Gamepad', 'Settings', 'Keyboard']) {
    await named(page, tab, 'tab').click();
    await expectAccessible(page);
  }
  await named(page, 'Jump: Space').click();
  await expectAccessible(page);
  await keys(page, 'KeyW');
  await named(page, 'Swap').waitFor();
  await expectAccessible(page);
});

test('markup in a name, a translation or a pad stays text', async () => {
  const page = await open(PAGE);
  const markup = '<img src=x onerror=alert(1)>';
  await page.evaluate((markup) => {
    start({ [markup]: button(['Space']), ['__proto__']: button(['KeyA']), constructor: button(['KeyB']) });
    plug(markup, '');
    const localize = (english) => ({ Space: markup })[english];
    window.menu = controlsMenu(input, { localize, names: {}, settings: {} });
    main.append(menu, actionPrompt(input, markup, { text: `${markup} {control}` }));
    main.append(touchControls(input, { show: 'always' }));
    menu.show();
  }, markup);
  await named(page, 'Constructor: B').waitFor();
  await named(page, 'Proto: A').click();
  await keys(page, 'Space');
  expect(await page.locator('#detail').textContent()).toBe(`${markup} is in use for ${markup}.`);
  await keys(page, 'Escape');
  await named(page, 'Gamepad', 'tab').click();
  expect(await page.locator('[part=notice]').textContent()).toContain(markup);
  expect(await page.locator('img').count()).toBe(0);
});

test('the tags work in a template, take a theme, and let go of the game when removed', async () => {
  const page = await open(PAGE);
  await page.evaluate(() => {
    main.insertAdjacentHTML('beforeend', '<tickwise-menu style="--tickwise-surface: rgb(1, 2, 3)"></tickwise-menu>');
    window.menu = Object.assign(main.lastChild, { input: start() });
    defineElements();
    defineElements();
  });
  await named(page, 'Controls').click();
  expect(await page.getByRole('dialog').evaluate((box) => getComputedStyle(box).backgroundColor)).toBe('rgb(1, 2, 3)');
  await named(page, 'Jump: Space').click();
  await page.evaluate(() => menu.remove());
  await keys(page, 'Space');
  expect((await seen(page)).pressed).toEqual(['jump']);
  await expect(page.evaluate(() => controlsMenu(input, { locked: ['jmup'] }))).rejects.toThrow(/"jump"/);
  await expect(page.evaluate(() => controlsMenu(source))).rejects.toThrow(/createInput/);
});

test('one menu serves several players: it can be given another input and shown at once', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  for (const [game, row] of [
    ['axes', 'Brake: B'],
    ['plain', 'Jump: Space'],
  ]) {
    await page.evaluate((game) => Object.assign(menu, { input: start(game) }).show(), game);
    await named(page, row).waitFor();
  }
  await keys(page, 'Escape', 'Space');
  expect((await seen(page)).pressed).toEqual(['jump']);
});
