import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';

const open = useChromium();
/** An attempt takes about a third of a second, and on an idle machine the first one does. */
const MOST_ATTEMPTS = 100;
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function start(tickRate) {
  const page = await open('/test/dom/page.html');
  await page.evaluate(async (tickRate) => {
    play({ a: ['KeyA'] }, { tickRate });
    await until(() => game.frameTimes.length > 2);
  }, tickRate);
  const cdp = await page.context().newCDPSession(page);
  const send = (type, stamp) =>
    cdp.send('Input.dispatchKeyEvent', { type, code: 'KeyA', key: 'a', timestamp: stamp && stamp / 1000 });
  return { page, tap: (stamp) => Promise.all([send('keyDown', stamp), send('keyUp', stamp)]) };
}

async function expectTaps(page, count) {
  await page.waitForFunction((count) => game.seen.a.releases >= count, count);
  expect((await page.evaluate(() => game.read())).a).toEqual({
    presses: count,
    releases: count,
    cancels: 0,
    down: false,
  });
}

/** Blocks the page in a timer task. Resolves, to the time by the page's clock, once the stall has begun. */
async function beginStall(page, milliseconds) {
  const begun = page.waitForEvent('console', (message) => message.text().startsWith('stall'));
  page.evaluate((milliseconds) => {
    setTimeout(() => {
      console.log(`stall ${Date.now()}`);
      stall(milliseconds);
    });
  }, milliseconds);
  return Number((await begun).text().split(' ')[1]);
}

test.for([120, 30])('100 of 100 taps at %i Hz', async (tickRate) => {
  const { page } = await start(tickRate);
  for (let i = 0; i < 100; i++) {
    await page.keyboard.press('a', { delay: 10 });
    // At most 64 presses may wait, and on a busy machine the ticks fall behind.
    if (i === 49) await expectTaps(page, 50);
  }
  await expectTaps(page, 100);
});

test('100 of 100 taps that are each shorter than a frame', async () => {
  const { page, tap } = await start(60);
  for (const total of [50, 100]) {
    for (let i = 0; i < 50; i++) await tap(Date.now());
    await expectTaps(page, total);
  }
});

test('5 of 5 taps in a 300 ms stall', async () => {
  const { page, tap } = await start(120);
  const began = await beginStall(page, 300);
  await Promise.all([0, 1, 2, 3, 4].map((i) => tap(began + 10 + 50 * i)));
  await expectTaps(page, 5);
});

test('taps 33 ms apart in a 200 ms stall land 4 ticks apart at 120 Hz', async () => {
  const { page, tap } = await start(120);
  await page.evaluate(() => {
    addEventListener('keydown', () => game.arrivals.push(game.frameTimes.length));
  });

  /** Returns the taps' ticks, or nothing if a busy machine made the stall longer or brought a tap after it. */
  async function attempt() {
    await page.evaluate(() => {
      game.arrivals = [];
      game.pressTicks.length = 0;
    });
    const began = await beginStall(page, 200);
    const taps = [];
    for (let i = 0; i < 5; i++) {
      const stamp = began + 20 + 33 * i;
      await sleep(stamp - Date.now());
      taps.push(tap(stamp));
    }
    await Promise.all(taps);
    await page.waitForFunction(() => game.pressTicks.length === 5);
    return page.evaluate(() => {
      const { arrivals, frameTimes, pressTicks } = game;
      const frame = arrivals[0];
      return frame === arrivals[4] && frameTimes[frame] - frameTimes[frame - 1] < 250 && pressTicks;
    });
  }

  let ticks;
  for (let i = 0; i < MOST_ATTEMPTS && !ticks; i++) ticks = await attempt();
  expect(ticks, `a stall that held all five taps, in ${MOST_ATTEMPTS} attempts`).toBeTruthy();
  for (let i = 1; i < 5; i++) expect(Math.abs(ticks[i] - ticks[i - 1] - 4), `ticks ${ticks}`).toBeLessThanOrEqual(1);
});
