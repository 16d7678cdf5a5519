// Garbage with no DOM in the way, so that every byte is Tickwise's own.
import { bundle } from '../scripts/bundle.js';
import { blankPage } from './blank.js';
import { garbageOf } from './measure.js';

const CALLS = 100_000;

export async function garbage(browser) {
  const page = await blankPage(
    browser,
    await bundle(`import * as calls from './bench/calls.js'; window.bench = calls;`, { minify: false }),
  );
  const cdp = await page.context().newCDPSession(page);
  const rows = [['Garbage', 'Bytes for each call']];
  for (const name of await page.evaluate(() => bench.names)) {
    const run = () => page.evaluate(([which, calls]) => bench.repeat(which, calls), [name, CALLS]);
    for (let i = 0; i < 5; i++) await run();
    rows.push([name, ((await garbageOf(cdp.send.bind(cdp), 'repeat', run)) / CALLS).toFixed(1)]);
  }
  await page.close();
  return rows;
}
