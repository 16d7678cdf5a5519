// Tickwise beside its peers, in one Chromium.
import { setTimeout as sleep } from 'node:timers/promises';
import { bundle } from '../scripts/bundle.js';
import { blankPage } from './blank.js';
import { garbageOf } from './measure.js';

const CONTENDERS = {
  Tickwise: 'tickwise',
  'game-inputs': 'game-inputs',
  Phaser: 'phaser',
  Excalibur: 'excalibur',
  'Two Sets': 'sets',
};
const TICKS = { idle: 200_000, held: 200_000, busy: 4000 };
const ROUNDS = 100;

async function open(browser, file, options = {}) {
  const program = `
    import { attach } from './bench/contenders/${file}.js';
    import { start } from './bench/page.js';
    window.bench = await start(attach, ${JSON.stringify(options)});`;
  return blankPage(browser, await bundle(program, { minify: false, peers: ['game-inputs', 'phaser', 'excalibur'] }));
}

/** Presses seen out of presses made, with trusted key events and a game at 120 Hz. */
async function countPresses(browser, file) {
  const page = await open(browser, file);
  await page.evaluate(() => void bench.play());
  await sleep(500);
  const cdp = await page.context().newCDPSession(page);
  const send = (type) =>
    cdp.send('Input.dispatchKeyEvent', { type, code: 'KeyA', key: 'a', windowsVirtualKeyCode: 65 });

  async function count(taps, hold, gap, stall = 0) {
    await page.evaluate((length) => {
      bench.seen.pressed = 0;
      setTimeout(() => {
        for (const end = performance.now() + length; performance.now() < end; );
      });
    }, stall);
    const sent = [];
    for (let i = 0; i < taps; i++) {
      await sleep(gap);
      sent.push(send('keyDown'));
      if (hold) await sleep(hold);
      sent.push(send('keyUp'));
    }
    await Promise.all(sent);
    await sleep(400);
    return `${await page.evaluate(() => bench.seen.pressed)} of ${taps}`;
  }
  const counts = [await count(50, 50, 50), await count(50, 0, 50), await count(5, 20, 25, 300)];
  await page.close();
  return counts;
}

const time = (page, kind) => page.evaluate(([name, ticks]) => bench.time(name, ticks), [kind, TICKS[kind]]);

/** The pages take turns, and the 10th percentile of the rounds counts: a shared machine's slow spells only ever add. */
async function timeAll(pages, kind) {
  const rounds = pages.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, page] of pages.entries()) {
      rounds[index].push(await time(page, kind));
    }
  }
  return rounds.map((times) => times.sort((a, b) => a - b)[ROUNDS / 10]);
}

async function garbage(page, kind) {
  const cdp = await page.context().newCDPSession(page);
  const bytes = await garbageOf(cdp.send.bind(cdp), kind, () => time(page, kind));
  return (bytes / TICKS[kind]).toFixed(0);
}

export async function correctness(browser) {
  const rows = [['Presses seen', 'Ordinary taps', 'Taps shorter than a frame', 'Taps in a 300 ms stall']];
  for (const [name, file] of Object.entries(CONTENDERS)) rows.push([name, ...(await countPresses(browser, file))]);
  return rows;
}

export async function cost(browser) {
  const entries = [
    ...Object.entries(CONTENDERS),
    ['Tickwise, 256 buttons', 'tickwise', { buttons: 256 }],
    ['Tickwise, a plain `tick()`', 'tickwise', { plain: true }],
    ['Listeners that read only `code` and `timeStamp`', 'floor'],
  ];
  const pages = [];
  for (const [, file, options] of entries) pages.push(await open(browser, file, options));
  // A contender that has seen presses is the one to time: its code is no longer specialised for doing nothing.
  const busy = await timeAll(pages, 'busy');
  const idle = await timeAll(pages, 'idle');
  const held = await timeAll(pages, 'held');
  const rows = [
    [
      'Cost of a tick',
      'Idle, ns',
      'One key held, ns',
      'Two events, ns',
      'Less the bare listeners, ns',
      'Idle garbage, B',
      'Two events garbage, B',
    ],
  ];
  for (const [index, page] of pages.entries()) {
    const times = [idle[index], held[index], busy[index], busy[index] - busy.at(-1)].map((ns) => ns.toFixed(0));
    rows.push([entries[index][0], ...times, await garbage(page, 'idle'), await garbage(page, 'busy')]);
    await page.close();
  }
  return rows;
}
