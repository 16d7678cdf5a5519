// Prints the tables of docs/performance.md. Names of parts, given as arguments, choose among them.
import { cpus } from 'node:os';
import { chromium } from 'playwright-core';
import * as tickwise from 'tickwise';
import * as replay from 'tickwise/replay';
import { findProgram, installPrograms } from '../scripts/programs.js';
import { colyseus } from './colyseus/index.js';
import { delay } from './delay.js';
import { garbage } from './garbage.js';
import { noLoop } from './listen.js';
import { net } from './net.js';
import { correctness, cost } from './peers.js';
import measureReplay from './replay.js';
import { readers } from './server.js';
import { sizeProfile, sizes } from './size.js';

const PARTS = {
  correctness,
  cost,
  garbage,
  delay,
  noLoop,
  sizes,
  sizeProfile,
  readers,
  net,
  colyseus,
  replay: async () => [['Recordings, in Node', 'Result'], ...(await measureReplay(tickwise, replay))],
};

function print([head, ...rows]) {
  for (const row of [head, head.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
  console.log();
}

installPrograms();
const browser = await chromium.launch({ executablePath: findProgram('chromium') });
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, Chromium ${browser.version()}\n`);
try {
  const chosen = process.argv.slice(2);
  for (const [name, part] of Object.entries(PARTS))
    if (!chosen.length || chosen.includes(name)) print(await part(browser));
} finally {
  await browser.close();
}
