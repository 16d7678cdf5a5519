// A game with no loop: how soon a key reaches its handler, and what an idle page runs.
import { setTimeout as sleep } from 'node:timers/promises';
import { bundle } from '../scripts/bundle.js';
import { blankPage } from './blank.js';
import { median } from './measure.js';

const PROGRAM = `
  import { ARROWS, createInput, direction } from 'tickwise';
  import { browser, listen } from 'tickwise/dom';
  window.bench = { delays: [], callbacks: 0 };
  for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame']) {
    const ask = window[name];
    window[name] = (work, ms) => ask(() => ++bench.callbacks && work(), ms);
  }
  let arrived;
  addEventListener('keydown', () => (arrived = performance.now()), true);
  const input = createInput({ move: direction([ARROWS, 'Swipe', 'PadLeftStick']) }, { source: browser(document.body) });
  listen(input, { move: () => bench.delays.push(performance.now() - arrived) });`;

export async function noLoop(browser) {
  const page = await blankPage(browser, await bundle(PROGRAM));
  for (let press = 0; press < 200; press++) await page.keyboard.press('ArrowLeft', { delay: 10 });
  // A direction waits a second for take().
  await sleep(1500);
  const { delays, callbacks } = await page.evaluate(() => bench);
  await sleep(3000);
  const idle = (await page.evaluate(() => bench.callbacks)) - callbacks;
  await page.close();
  const sorted = delays.toSorted((a, b) => a - b);
  return [
    ['A game with `listen`', 'Result'],
    [`From the keydown to its handler, median of ${delays.length}`, `${median(delays).toFixed(2)} ms`],
    ['The same, 99th percentile', `${sorted[Math.floor(sorted.length * 0.99) - 1].toFixed(2)} ms`],
    ['Frames and timers in three idle seconds', idle],
  ];
}
