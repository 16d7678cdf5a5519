import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';

/** What the released examples left in localStorage after a rebind in each. */
const STORED = JSON.parse(readFileSync(new URL('fixtures/stored-by-0.1.0.json', import.meta.url), 'utf8'));

const open = useChromium();
const named = (within, name) => within.getByRole('button', { name, exact: true });
const prompts = (page, selector) =>
  expect.poll(() => page.locator(`${selector} [role=img]`).evaluateAll((all) => all.map((one) => one.ariaLabel)));

async function openWith(stored) {
  const page = await open('/test/examples/blank.html');
  await page.evaluate((stored) => Object.assign(localStorage, stored) && null, stored);
  return page;
}

const visit = (page, example) => page.goto(new URL(`/examples/${example}/`, page.url()).href);

test('the examples open what their released versions stored', async () => {
  const page = await openWith(STORED);
  for (const [example, action, label] of [
    ['platformer', 'jump', 'K'],
    ['look', 'walk', 'I, A, S, D'],
    ['blocks', 'hold', 'V'],
    ['lane-dodger', 'left', 'Q'],
  ]) {
    await visit(page, example);
    await prompts(page, `[data-prompt=${action}]`).toContain(label);
  }
  // Q steers, so it no longer quits.
  await prompts(page, '[data-prompt=quit]').toEqual(['Top button']);
  await visit(page, 'arena');
  await page.keyboard.press('Space');
  await prompts(page, 'tickwise-prompt').toContain('E');
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(STORED);
});

test('a rebind in one tab reaches another', async () => {
  const page = await openWith({});
  const other = await page.context().newPage();
  await visit(page, 'lane-dodger');
  await other.goto(page.url());
  await named(other, 'Controls').click();
  await named(other, 'Mute: M').click();
  await other.keyboard.press('KeyN');
  await page.bringToFront();
  await prompts(page, '[data-prompt=mute]').toEqual(['N']);
});

test("Blocks' sliders follow another tab", async () => {
  const page = await openWith({});
  const other = await page.context().newPage();
  await visit(page, 'blocks');
  await other.goto(page.url());
  await other.locator('#delay').fill('80');
  await page.bringToFront();
  await expect.poll(() => page.locator('#delay').inputValue()).toBe('80');
});

test("Arena asks before one player takes the other's key", async () => {
  const page = await open('/examples/arena/');
  await page.keyboard.press('Space');
  await page.keyboard.press('Enter');
  await named(page, 'Controls').first().click();
  await named(page, 'Dash: Space').click();
  await page.keyboard.press('Backspace');
  await page.getByText('Backspace is in use for Leave (other player).').waitFor();
  await named(page, 'Swap').click();
  await prompts(page, 'tickwise-prompt').toEqual([
    expect.any(String),
    'Backspace',
    'Q',
    expect.any(String),
    'Enter',
    'Space',
  ]);
});

/** Holds the key until a fighter has moved, and gives the seats of all that did. */
async function movedBy(page, key) {
  await page.evaluate("import('./main.ts').then((main) => void (window.game = main.game))");
  await page.keyboard.down(key);
  await page.waitForFunction(() => game.fighters.some(({ y }) => y < -20));
  await page.keyboard.up(key);
  return page.evaluate(() => game.fighters.filter(({ y }) => y).map(({ seat }) => seat));
}

async function takeUpArrow(page) {
  await named(page, 'Controls').click();
  await page.getByRole('button', { name: /up: W$/i }).click();
  await page.keyboard.press('ArrowUp');
  await named(page, 'Swap').click();
}

test.each([
  ['ArrowUp', 1],
  ['KeyW', 0],
])('in Arena after a swap and Reset all, %s drives one player', async (key, seat) => {
  const page = await open('/examples/arena/');
  await page.keyboard.press('Space');
  await page.keyboard.press('Enter');
  await takeUpArrow(page);
  await named(page, 'Reset all').click();
  await page
    .getByRole('button', { name: /^Reset/ })
    .last()
    .click();
  await named(page, 'Done').click();
  await named(page, 'Resume').click();
  expect(await movedBy(page, key)).toEqual([seat]);
});

test.each([
  ['ArrowUp', 0],
  ['KeyW', 1],
])('in Arena, once player 1 has taken Up arrow before player 2 joins, %s drives one player', async (key, seat) => {
  const page = await open('/examples/arena/');
  await page.keyboard.press('Space');
  await takeUpArrow(page);
  await named(page, 'Done').click();
  await named(page, 'Resume').click();
  await page.keyboard.press('Enter');
  expect(await movedBy(page, key)).toEqual([seat]);
});

/** Opens Arena with these pads. Returns what presses a button of one. */
async function visitArena(page, pads) {
  await visit(page, 'arena');
  await page.evaluate(
    `import('/test/dom/fake-pads.js').then(({ fakePads }) => { window.setPads = fakePads(window); })`,
  );
  const hold = (index, buttons) =>
    page.evaluate(
      (pads) => {
        setPads(pads);
        dispatchEvent(new Event('gamepadconnected'));
      },
      pads.map((pad, at) => (at === index ? { ...pad, buttons } : pad)),
    );
  await hold(0, {});
  return async (index, button) => {
    await hold(index, { [button]: 1 });
    await hold(index, {});
  };
}

/** As a seat's menu would. */
const rebindDash = (page, seat, control) =>
  page.evaluate(
    ([seat, control]) => document.querySelectorAll('tickwise-prompt')[seat * 3].input.rebind('dash', [control]),
    [seat, control],
  );

test("Arena's pad players each keep their own bindings", async () => {
  const page = await openWith({});
  const pads = [{ id: 'Xbox' }, { id: 'Xbox' }];
  let press = await visitArena(page, pads);
  await press(0, 0);
  await press(1, 0);
  await rebindDash(page, 0, 'PadWest');
  await rebindDash(page, 1, 'PadNorth');
  press = await visitArena(page, pads);
  await press(1, 0);
  await press(0, 0);
  await prompts(page, 'tickwise-prompt').toEqual(['Left stick', 'Y', 'B', 'Left stick', 'X', 'B']);
});

test('a pad that was set up keeps a rebind that it made after leaving and joining again', async () => {
  const setUp = { version: 1, actions: {}, pads: { Odd: { PadSouth: 'PadButton2', PadEast: 'PadButton1' } } };
  const page = await openWith({ 'arena-bindings-PadButton0': JSON.stringify(setUp) });
  const pads = [{ id: 'Odd', mapping: '' }];
  let press = await visitArena(page, pads);
  await press(0, 0);
  await press(0, 1);
  await prompts(page, 'tickwise-prompt').toEqual([]);
  await press(0, 2);
  await rebindDash(page, 0, 'PadLeftBumper');
  press = await visitArena(page, pads);
  await press(0, 0);
  await prompts(page, 'tickwise-prompt').toContain('L1');
});
