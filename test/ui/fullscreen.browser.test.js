import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { named } from './helpers.js';
import { expectSeen, phoneWith } from './phone.js';

const open = useChromium();

/** As text, because Vitest would rewrite the import. */
const GAME = `import('/src/dom/index.ts').then(({ browser, fullscreen }) => {
  const wrapper = document.body.appendChild(document.createElement('div'));
  const canvas = Object.assign(wrapper.appendChild(document.createElement('canvas')), { width: 200, height: 200 });
  Object.assign(canvas.getContext('2d'), { fillStyle: 'teal' }).fillRect(0, 0, 200, 200);
  const source = browser(canvas);
  start({ jump: button(['Space']), poke: button(['Touch']), move: stick([WASD, 'PadLeftStick']) }, { source });
  main.append(touchControls(input, { show: 'always' }));
  Object.assign(window, { canvas, wrapper, goFullscreen: (options) => fullscreen(source, options) });
})`;

test.each([
  ['the canvas', () => canvas.requestFullscreen()],
  ["an engine's wrapper", () => wrapper.requestFullscreen()],
  ['the page, by fullscreen()', () => goFullscreen()],
])('with %s fullscreen, the on-screen controls are seen and take their touches from the game', async (_, enter) => {
  const { page, at, put, lift } = await phoneWith(open, GAME);
  await page.evaluate(enter);
  await page.locator('.sides:popover-open').waitFor();
  await put(1, await at('move', 0.8, 0));
  await put(2, await at('jump'));
  await expectSeen(page, { pressed: ['jump'], down: ['jump'], x: expect.closeTo(1, 2) });
  await lift(2);
  await put(3, { x: 100, y: 100 });
  await expectSeen(page, { pressed: ['jump', 'poke'], cancelled: [] });
  await lift(3);
  await lift(1);

  await page.evaluate(() => document.exitFullscreen());
  await page.locator('.sides:not([popover])').waitFor();
  await put(1, await at('jump'));
  await expectSeen(page, { pressed: ['jump', 'poke', 'jump'] });
  expect(await page.evaluate(() => canvas.offsetWidth)).toBe(200);
});

test('fullscreen() fills the screen, takes and gives back the keyboard lock, and says when it is refused', async () => {
  const { page } = await phoneWith(open, GAME);
  await page.evaluate(() => {
    window.calls = [];
    for (const name of ['lock', 'unlock']) navigator.keyboard[name] = async () => calls.push(name);
  });
  const enter = async () => [await goFullscreen({ keyboardLock: true }), canvas.offsetHeight === innerHeight];
  expect(await page.evaluate(enter)).toEqual([true, true]);
  await page.evaluate(() => document.exitFullscreen());
  await expect.poll(() => page.evaluate(() => calls)).toEqual(['lock', 'unlock']);
  await page.evaluate(() => delete Element.prototype.requestFullscreen);
  expect(await page.evaluate(enter)).toEqual([false, false]);
});

test("leaving fullscreen() gives back the element's styles, with what the game changed meanwhile", async () => {
  const { page } = await phoneWith(open, GAME);
  await page.evaluate(() => {
    canvas.style.setProperty('width', '150px', 'important');
    Object.assign(canvas.style, { height: '150px', marginLeft: '7px' });
    return goFullscreen();
  });
  await page.evaluate(() => {
    input.dispose();
    Object.assign(canvas.style, { cursor: 'none', height: '120px' });
    return document.exitFullscreen();
  });
  await page.locator('canvas:not([data-tickwise-fullscreen])').waitFor();
  const styles = await page.evaluate(() => canvas.style.cssText.split(/; ?/).filter(Boolean).sort());
  expect(styles).toEqual(['cursor: none', 'height: 120px', 'margin-left: 7px', 'width: 150px !important']);
});

test('a browser with no popover gets one warning, and fullscreen() works there', async () => {
  const { page, at, put } = await phoneWith(open, GAME);
  const warnings = [];
  page.on('console', (message) => message.text().includes('fullscreen()') && warnings.push(message.text()));
  await page.evaluate(() => delete HTMLElement.prototype.showPopover && canvas.requestFullscreen());
  await expect.poll(() => warnings).toHaveLength(1);
  await page.evaluate(() => document.exitFullscreen());
  await page.evaluate(() => goFullscreen());
  await put(1, await at('jump'));
  await expectSeen(page, { pressed: ['jump'] });
  expect(warnings).toHaveLength(1);
});

test.each([
  ['the canvas', () => canvas.requestFullscreen()],
  ["an engine's wrapper", () => wrapper.requestFullscreen()],
  ['the page, by fullscreen()', () => goFullscreen()],
])('with %s fullscreen, a finger and a mouse open the menu, work it and close it', async (_, enter) => {
  const { page } = await phoneWith(open, GAME);
  await page.evaluate(() => main.appendChild(controlsMenu(input)).updateComplete);
  await page.evaluate(enter);
  const box = await page.locator('[part=opener]:popover-open').boundingBox();
  for (const [press, work] of [
    [(x, y) => page.touchscreen.tap(x, y), 'tap'],
    [(x, y) => page.mouse.click(x, y), 'click'],
  ]) {
    await press(box.x + box.width / 2, box.y + box.height / 2);
    await named(page, 'Settings', 'tab')[work]();
    await named(page, 'Move: Invert up and down', 'switch')[work]();
    expect(await page.evaluate(() => getSettings(input, 'move').invertY)).toBe(work === 'tap');
    await named(page, 'Done')[work]();
  }
  await expectSeen(page, { pressed: [] });
  expect(await page.evaluate(() => !!document.fullscreenElement)).toBe(true);
});

test('fullscreen() serves a game in a shadow root, keeps a shorthand, and does without a lock that is refused', async () => {
  const { page, at, put } = await phoneWith(open, GAME);
  const entered = await page.evaluate(async () => {
    wrapper.attachShadow({ mode: 'open' }).append(canvas);
    canvas.style.margin = 'var(--m, 7px)';
    const { requestFullscreen } = Element.prototype;
    document.documentElement.requestFullscreen = async function (options) {
      if (options.keyboardLock) throw new DOMException('No lock', 'NotSupportedError');
      return requestFullscreen.call(this, options);
    };
    navigator.keyboard.lock = () => JSON.parse('{');
    return [await goFullscreen({ keyboardLock: true }), canvas.offsetHeight === innerHeight, canvas.offsetLeft];
  });
  expect(entered).toEqual([true, true, 0]);
  await page.locator('.sides:popover-open').waitFor();
  await put(1, await at('jump'));
  await expectSeen(page, { pressed: ['jump'] });
  await page.evaluate(() => document.exitFullscreen());
  await page.locator('canvas:not([data-tickwise-fullscreen])').waitFor();
  expect(await page.evaluate(() => canvas.style.margin)).toBe('var(--m, 7px)');
});

test('the controls and the menu can be appended again around fullscreen', async () => {
  const { page, at, put, lift } = await phoneWith(open, GAME);
  await page.evaluate(() => {
    window.parts = [main.lastChild, main.appendChild(controlsMenu(input))];
    return wrapper.requestFullscreen();
  });
  for (const [parent, lifted] of [
    ['main', 2],
    ['wrapper', 0],
    ['main', 2],
  ]) {
    await page.evaluate((parent) => window[parent].append(...parts), parent);
    await expect.poll(() => page.locator(':popover-open').count()).toBe(lifted);
    expect(await page.locator('[popover]').count()).toBe(lifted);
    await put(1, await at('jump'));
    await lift(1);
  }
  await expectSeen(page, { pressed: ['jump', 'jump', 'jump'] });
  await page.evaluate(() => parts[1].show());
  await named(page, 'Done').waitFor();
  await page.evaluate(() => wrapper.append(...parts));
  expect(await page.locator('dialog:modal').count()).toBe(1);
  await named(page, 'Done').tap();
  expect(await page.locator('dialog').count()).toBe(0);
});
