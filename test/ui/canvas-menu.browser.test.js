import { expect, test } from 'vitest';
import { PHONE, useChromium } from '../support/chromium.js';
import { clickAt, expectAccessible, keys, named, PAD, PAGE, pad, seen } from './helpers.js';

const open = useChromium();
const { south, east, up, down, left, right } = PAD;

/** A canvas of 200 by 200 pixels, with a game that binds all that steers. `log` holds what the menu was told. */
async function title(style = '', context = {}) {
  const page = await open(PAGE, context);
  await page.evaluate((style) => {
    window.canvas = Object.assign(document.createElement('canvas'), { width: 200, height: 200 });
    canvas.style.cssText = `position: absolute; left: 0; top: 0; ${style}`;
    main.append(canvas);
    window.source = browser(canvas);
    const jump = button(['Space', 'Enter', 'PadSouth', 'MouseLeft', 'Touch', 'SwipeRight']);
    start({ jump, back: button(['Escape', 'PadEast']), mute: button(['KeyM']), move: stick([ARROWS]) }, { source });
    plug('Xbox');
    window.log = [];
    window.item = (label, row, more) => ({
      label,
      x: 40,
      y: 10 + 45 * row,
      width: 120,
      height: 40,
      onSelect: () => log.push(label),
      ...more,
    });
    const volume = item('Volume', 2, { value: 0.5, onSelect: undefined, onChange: (value) => log.push(value) });
    window.items = [item('Play', 0), item('Continue', 1, { disabled: true }), volume, item('Quit', 3)];
    window.menu = canvasMenu(source, { items, onBack: () => log.push('back') });
  }, style);
  return page;
}

const log = (page) => page.evaluate(() => log.splice(0));
const focused = (page) => page.evaluate(() => menu.focused);
const KEYS = {
  [south]: 'Enter',
  [east]: 'Escape',
  [up]: 'ArrowUp',
  [down]: 'ArrowDown',
  [left]: 'ArrowLeft',
  [right]: 'ArrowRight',
};
const BY = { pad, keys: (page, ...controls) => keys(page, ...controls.map((control) => KEYS[control])) };

test.each(['pad', 'keys'])(
  'by %s, it skips what is disabled, slides and wraps, and the game hears nothing',
  async (device) => {
    const page = await title();
    await BY[device](page, south, down, right, right, left, down, south, down, south, up, east);
    expect([await log(page), await focused(page)]).toEqual([['Play', 0.6, 0.7, 0.6, 'Quit', 'Play', 'back'], 3]);
    await keys(page, 'Space', 'KeyM');
    expect([await log(page), (await seen(page)).pressed]).toEqual([['Quit'], ['mute']]);
    await page.evaluate(() => menu.close());
    await BY[device](page, south);
    expect([await log(page), (await seen(page)).pressed]).toEqual([[], ['mute', 'jump']]);
    expect(await page.getByRole('button').count()).toBe(0);
  },
);

test.each([
  ['as it is', '', (x, y) => [x, y]],
  ['scaled', 'width: 600px; height: 400px', (x, y) => [x * 3, y * 2]],
  ['letterboxed', 'width: 800px; height: 400px; object-fit: contain', (x, y) => [200 + x * 2, y * 2]],
  ['turned', 'rotate: 90deg', (x, y) => [200 - y, x]],
  ['fullscreen', '', (x, y) => [150 + x * 3.5, y * 3.5]],
])('the mouse works it on a canvas that is %s', async (name, style, onScreen) => {
  const page = await title(style);
  if (name === 'fullscreen') {
    await page.evaluate(() => canvas.requestFullscreen());
    await page.waitForFunction(() => canvas.firstChild);
  } else {
    const box = await named(page, 'Quit').boundingBox();
    expect([box.x + box.width / 2, box.y + box.height / 2]).toEqual(
      onScreen(100, 165).map((at) => expect.closeTo(at, 0)),
    );
  }
  const { mouse } = page;
  await mouse.move(...onScreen(100, 165));
  expect(await focused(page)).toBe(3);
  await mouse.click(...onScreen(100, 75));
  await mouse.click(...onScreen(100, 30));
  // A press that slides off its item chooses nothing.
  await mouse.down();
  await mouse.move(...onScreen(100, 165));
  await mouse.up();
  await mouse.move(...onScreen(64, 120));
  await mouse.down();
  await mouse.move(...onScreen(190, 20));
  await mouse.up();
  await keys(page, 'ArrowDown', 'Enter');
  expect([await log(page), (await seen(page)).pressed]).toEqual([['Play', 0.2, 1, 'Quit'], []]);
  await mouse.click(...onScreen(10, 10));
  await keys(page, 'ArrowDown', 'Enter');
  expect([await log(page), (await seen(page)).pressed]).toEqual([['Play'], ['jump']]);
});

test('a finger and a screen reader work it', async () => {
  const page = await title('', PHONE);
  await page.touchscreen.tap(100, 165);
  await page.touchscreen.tap(148, 120);
  await named(page, 'Play').evaluate((button) => button.click());
  expect([await log(page), (await seen(page)).pressed]).toEqual([['Quit', 0.9, 'Play'], []]);
  expect([await named(page, 'Continue').isDisabled(), await named(page, 'Volume', 'slider').inputValue()]).toEqual([
    true,
    '0.9',
  ]);
  await expectAccessible(page);
});

test('a slider whose label shows its value can be dragged, also in a closed shadow root', async () => {
  const page = await title();
  await page.evaluate(() => {
    menu.close();
    main.appendChild(document.createElement('div')).attachShadow({ mode: 'closed' }).append(canvas);
    const slider = (value) => item(`Volume ${value}`, 0, { value, onChange });
    function onChange(value) {
      log.push(value);
      menu.setItems([slider(value)]);
    }
    window.menu = canvasMenu(source, { items: [slider(0.5)] });
  });
  await page.mouse.move(88, 30);
  await page.mouse.down();
  await page.mouse.move(52, 30);
  await page.mouse.up();
  expect(await log(page)).toEqual([0.4, 0.1]);
});

test('an item that the game changes in place is obeyed', async () => {
  const page = await title();
  await page.evaluate(() => {
    items[1].disabled = false;
    items[1].onSelect = () => Object.assign(items[1], { label: 'Loading' });
    items[0].disabled = true;
  });
  await keys(page, 'Enter', 'ArrowDown', 'Enter');
  expect([await log(page), await named(page, 'Loading').count()]).toEqual([[], 1]);
});

test('a grid is walked both ways, and new labels on a few items keep the focus', async () => {
  const page = await title();
  await page.evaluate(() => {
    window.cells = [...'abcdefghi'].map((label, at) =>
      item(label, Math.floor(at / 3), { x: (at % 3) * 50, width: 45 }),
    );
    menu.setItems(cells);
  });
  await pad(page, right, down, right, right, south);
  await page.evaluate(() => menu.setItems(cells.with(5, { ...cells[5], label: 'X' })));
  expect([await log(page), await focused(page)]).toEqual([['f'], 5]);
  await page.evaluate(() => menu.setItems(cells.with(5, { ...cells[5], disabled: true })));
  await keys(page, 'Enter');
  await page.evaluate(() => menu.setItems(items));
  expect([await log(page), await focused(page)]).toEqual([['g'], 0]);
  await page.evaluate(() => menu.setItems([]));
  expect(await focused(page)).toBe(-1);
  await expect(page.evaluate(() => menu.setItems([{ label: 'A', x: 0, y: 0, w: 9 }]))).rejects.toThrow(
    /items\[0\].width/,
  );
  await expect(page.evaluate(() => canvasMenu(manual(), { items }))).rejects.toThrow(/browser\(canvas\)/);
});

test.each(['setItems', 'another menu', 'the game'])('the second half of a double click misses %s', async (next) => {
  const page = await title();
  await page.evaluate((next) => {
    function onSelect() {
      log.push('Options');
      if (next === 'setItems') return menu.setItems([item('Music', 0)]);
      menu.close();
      if (next === 'another menu') canvasMenu(source, { items: [item('Music', 0)] });
    }
    menu.setItems([item('Options', 0, { onSelect })]);
  }, next);
  await clickAt(page, { x: 90, y: 20 }, 0, 100);
  expect([await log(page), (await seen(page)).pressed]).toEqual([['Options'], []]);
});

test('it rests while its canvas is hidden or the controls menu is open, and outlives a callback that throws', async () => {
  const page = await title();
  await page.evaluate(() => {
    const controls = main.appendChild(controlsMenu(input, { button: false }));
    menu.setItems([
      item('Controls', 0, { onSelect: () => controls.show() }),
      item('Bad', 1, { onSelect: () => JSON.parse('{') }),
    ]);
  });
  await pad(page, south);
  await named(page, 'Done').waitFor();
  await pad(page, down, east, down, south);
  expect([await focused(page), page.errors.splice(0).length, (await seen(page)).pressed]).toEqual([1, 1, []]);
  await page.evaluate(() => canvas.toggleAttribute('hidden'));
  await named(page, 'Bad').waitFor({ state: 'hidden' });
  await pad(page, south);
  expect((await seen(page)).pressed).toEqual(['jump']);
});

test('as a pause screen, one Escape resumes, Start gets through, and no press that resumes is a jump', async () => {
  const page = await title();
  await page.evaluate(() => {
    menu.close();
    const resume = () => pause.set(false);
    function onChange(paused) {
      log.push(paused);
      if (paused)
        window.menu = canvasMenu(source, { items: [item('Resume', 0, { onSelect: resume })], onBack: resume });
      else menu.close();
    }
    const pause = createPause(input, { onChange });
  });
  await keys(page, 'Escape', 'Escape', 'Escape', 'Space', 'Escape', 'Enter');
  await pad(page, 9, south, 9, 9);
  await keys(page, 'Escape');
  await page.mouse.click(100, 30);
  expect([await log(page), (await seen(page)).pressed]).toEqual([Array(6).fill([true, false]).flat(), []]);
});

test('a button beside a slider can be reached', async () => {
  const page = await title();
  await page.evaluate(() => {
    menu.setItems([item('Music', 0, { value: 0.5 }), item('Mute', 0, { x: 165, width: 30 }), item('Back', 1)]);
  });
  await pad(page, down, south, down, south);
  expect(await log(page)).toEqual(['Mute', 'Back']);
});
