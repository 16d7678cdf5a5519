// Keys, mouse and touch are real events. Pads are a stand-in, and the timers are the test's.
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { replayFile } from '../dom/replay-device-check.js';
import { PHONE, useChromium } from '../support/chromium.js';

const open = useChromium();

async function openCheck(options) {
  const page = await open('/examples/check/', options, (page) =>
    // Playwright's own clock takes a real pause for each timer, and the page has 250 a second.
    page.addInitScript(() => {
      const timers = new Map();
      let now = 0;
      let count = 0;
      performance.now = () => now;
      Object.defineProperty(Event.prototype, 'timeStamp', { get: () => now });
      window.setInterval = (work) => timers.set(++count, work) && count;
      window.clearInterval = (id) => timers.delete(id);
      window.pass = (ms) => {
        for (const end = now + ms; now < end; ) {
          now += 4;
          for (const work of [...timers.values()]) work();
        }
      };
    }),
  );
  const pass = (ms) => page.evaluate((ms) => pass(ms), ms);
  const choose = (name) => page.getByRole('button', { name }).click();

  /** Does what the page asks, and gives it time to move on. */
  async function when(asked, act) {
    expect(await page.locator('#ask').textContent()).toContain(asked);
    await pass(100);
    await act();
    await pass(1100);
  }

  async function save() {
    const saving = page.waitForEvent('download');
    await choose('Save file');
    return readFileSync(await (await saving).path(), 'utf8');
  }

  /** Shows each list of pads in turn. */
  const showPads = (lists, ms = 60) =>
    page.evaluate(
      `import('/test/dom/fake-pads.js').then(({ fakePads }) => {
        window.setPads ??= fakePads(window);
        for (const pads of ${JSON.stringify(lists)}) setPads(pads), pass(${ms});
      })`,
    );
  await page.locator('#progress:not(:empty)').waitFor();
  return { page, pass, choose, when, save, showPads, results: () => page.locator('#results li').allInnerTexts() };
}

async function expectToReplayAsRead(text) {
  const file = JSON.parse(text);
  expect(await replayFile(open, file)).toMatchObject(file.tasks.map(({ read }) => read));
}

test('a whole check at a desk saves a small file with no text, which replays as it was read', async () => {
  const { page, pass, when, save, showPads, results } = await openCheck();
  const { keyboard, mouse } = page;
  async function keys(...moves) {
    for (const move of moves) {
      await keyboard[{ '+': 'down', '-': 'up' }[move[0]] ?? 'press'](move.replace(/^[+-]/, ''));
      await pass(60);
    }
  }
  await when('Space', async () => {
    await keyboard.type('qzx42é');
    await keys('Space', 'Space', 'Space');
    expect(await page.locator('#sent').innerText()).toContain('keydown Space');
    expect(await page.locator('#read').innerText()).toContain('Space pressed');
  });
  await when('right arrow', async () => {
    await keys('+ArrowRight', '+ArrowRight');
    await pass(2000);
    await keys('-ArrowRight');
  });
  await when('Shift', () => keys('+ShiftLeft', '+ShiftRight', '-ShiftLeft', '-ShiftRight'));
  await when('down arrow', () => keys('+ControlLeft', 'ArrowDown', 'ArrowDown', '-ControlLeft'));
  await when('Caps Lock', () => keys('CapsLock', 'CapsLock'));
  await when('another window', async () => {
    await keys('+ArrowLeft');
    await page.evaluate(() => document.body.appendChild(document.createElement('iframe')).contentWindow.focus());
    await keys('-ArrowLeft');
    await page.locator('h1').click();
    await page.evaluate(() => document.querySelector('iframe').remove());
  });
  await when('left mouse button', async () => {
    await page.locator('.stage').hover();
    await mouse.down();
    for (const move of ['down', 'up', 'down', 'up']) await mouse[move]({ button: 'right' });
    await mouse.up();
  });
  await when('five notches', async () => {
    for (let notch = 1; notch <= 5; notch++) {
      await mouse.wheel(0, 120);
      await expect.poll(() => page.locator('#sent li', { hasText: 'wheel' }).count()).toBe(notch);
      await pass(60);
    }
  });

  // A pad that is listed twice, with the copy one poll behind.
  const twice = (...states) => {
    const polls = [{}, ...states, {}].flatMap((state) => Array(8).fill(state));
    return showPads(
      polls.map((state, i) => [state, { ...polls[i - 1], id: 'Its copy' }]),
      4,
    );
  };
  const taps = (...buttons) => twice(...buttons.flatMap((index) => [{ buttons: { [index]: 1 } }, {}]));
  await when('any button', () => twice());
  await when('five times', () => taps(0, 0, 0, 0, 0));
  await when('left face button', () => taps(2, 3, 3));
  await when('d-pad', () => taps(14, 15));
  await when('trigger', () => twice(...[0.3, 0.6, 1, 0.4, 0, 0.5, 1].map((value) => ({ buttons: { 7: value } }))));
  await when('stick', () => twice(...[0.4, 1, -0.2].map((x) => ({ axes: [x] }))));

  expect(await page.locator('#ask').textContent()).toBe('Tickwise read all that you did.');
  expect(await results()).toHaveLength(13);
  const text = await save();
  expect(text.length).toBeLessThan(20_000);
  expect(text).not.toMatch(/"(Key[A-Z]|Digit\d|[qzx42é])"[,}]/);
  await expectToReplayAsRead(text);
});

test('on a phone it fits, checks touch first, and says what differs', async () => {
  const { page, pass, choose, when, save, showPads, results } = await openCheck(PHONE);
  const session = await page.context().newCDPSession(page);
  async function touch(type, ...points) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await session.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints });
    await pass(60);
  }
  await when('three times', async () => {
    for (let taps = 0; taps < 3; taps++) await page.locator('.stage').tap();
  });
  await when('two fingers', async () => {
    await touch('Start', [100, 150], [200, 150]);
    await pass(2000);
    await touch('End');
  });
  await when('swipe', async () => {
    for (const to of [
      [250, 100],
      [100, 250],
    ]) {
      await touch('Start', [100, 100]);
      await touch('Move', to);
      await touch('End');
    }
  });
  await choose('I have no keyboard');

  // Firefox on Linux swaps the left and top buttons of some pads.
  await when('any button', () => showPads([[{ id: '<b>Pad</b>' }]]));
  await choose('Skip');
  const taps = [3, 2, 2].flatMap((index) => [{ [index]: 1 }, {}]);
  await when('left face button', () => showPads(taps.map((buttons) => [{ id: '<b>Pad</b>', buttons }])));
  expect(await page.locator('#sent').innerText()).toContain('<b>Pad</b>');
  await choose('Done');
  await choose('I have no gamepad');

  expect(await page.locator('#ask').textContent()).toBe('1 of 4 checks differ.');
  expect((await results())[3]).toContain('Left: asked for 1, read 2. Top: asked for 2, read 1.');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await page.evaluate(axe.source);
  expect((await page.evaluate('axe.run()')).violations.map(({ id }) => id)).toEqual([]);
  await expectToReplayAsRead(await save());
});

test('a check fails if the presses are right and the rest is not', async () => {
  const { page, when, choose, results } = await openCheck({ hasTouch: true });
  const { keyboard } = page;
  async function fails(asked, act, difference) {
    for (let skips = 0; skips < 9 && !(await page.textContent('#ask')).includes(asked); skips++) await choose('Skip');
    await when(asked, act);
    expect(await page.textContent('#ask')).toContain(asked);
    await choose('Done');
    expect((await results()).at(-1)).toMatch(new RegExp(`^[^.]*\\. ${difference}`));
  }
  const inTurn = async (...acts) => {
    for (const act of acts) await act().then(() => page.evaluate(() => pass(60)));
  };
  const key = (name) => () => keyboard.press(name);
  const tap = () => page.locator('.stage').tap();
  await fails('two fingers', () => inTurn(tap, tap), 'Two fingers were not down together');
  await fails('right arrow', key('ArrowRight'), 'It was not held');
  await fails('Shift', () => inTurn(key('ShiftLeft'), key('ShiftRight')), 'They were never down together');
  await fails('another window', key('ArrowLeft'), 'The focus was not lost');
});

test('a double click on Done ends one check, and Back takes it up again', async () => {
  const { page, when, choose, results } = await openCheck();
  await page.getByRole('button', { name: 'Done' }).dblclick();
  expect(await results()).toEqual(['Keyboard: Taps. Space: asked for 3, read 0.']);
  await choose('Back');
  expect(await results()).toEqual([]);
  await when('Space', () => page.keyboard.type('   '));
  expect(await results()).toEqual(['Keyboard: Taps.']);
});

test('a pad alone gets from the first check to the last', async () => {
  const { page, showPads, results } = await openCheck();
  await showPads([[{}]]);
  for (let presses = 0; presses < 7; presses++) {
    const before = await page.textContent('#ask');
    await showPads([[{ buttons: { 9: 1 } }]]);
    await expect.poll(() => page.textContent('#ask')).not.toBe(before);
    await showPads([[{}]]);
    await page.evaluate(() => dispatchEvent(new Event('gamepadconnected')));
  }
  expect(await page.textContent('#progress')).toBe('Finished');
  expect(await results()).toHaveLength(5);
});

test.each([
  ['two buttons', [{ buttons: { 11: 1 } }, { buttons: { 12: 1 } }], 'Gamepad: The d-pad.'],
  ['an axis', [{ axes: [-1] }, { axes: [1] }], 'Gamepad: The d-pad.'],
  [
    'one button',
    [{ buttons: { 11: 1 } }, { buttons: { 11: 1 } }],
    'Gamepad: The d-pad. Left and right were the same control.',
  ],
])('the d-pad of an unknown pad, as %s', async (_, pushes, result) => {
  const { page, when, choose, showPads, results } = await openCheck();
  const show = (...states) => showPads(states.map((state) => [{ id: 'Odd', mapping: '', ...state }]));
  await show({});
  for (const name of ['I have no keyboard', 'I have no mouse', 'Skip']) await choose(name);
  await when('d-pad', () => show(...pushes.flatMap((push) => [push, {}])));
  if ((await page.textContent('#ask')).includes('d-pad')) await choose('Done');
  expect(await results()).toEqual([result]);
});
