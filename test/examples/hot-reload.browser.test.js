import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { useGames } from './page.js';

const repository = fileURLToPath(new URL('../..', import.meta.url));
const open = useGames();

/** The server of `npm start`, on a copy of Lane Dodger that the test may edit. */
async function serveCopy() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'tickwise-hot-')));
  for (const folder of ['shared', 'lane-dodger']) {
    cpSync(join(repository, 'examples', folder), join(root, folder), { recursive: true });
  }
  const server = await createServer({
    root,
    configFile: join(repository, 'vite.config.js'),
    cacheDir: join(root, '.cache'),
    logLevel: 'error',
    optimizeDeps: { noDiscovery: true },
    server: {
      host: '127.0.0.1',
      port: 0,
      fs: { allow: [root, repository] },
      watch: { ignored: (path) => path.startsWith(repository) },
    },
  });
  onTestFinished(async () => {
    await server.close();
    rmSync(root, { recursive: true, force: true });
  });
  await server.listen();

  function edit(name, from, to) {
    const file = join(root, 'lane-dodger', name);
    const text = readFileSync(file, 'utf8');
    expect(text).toContain(from);
    writeFileSync(file, text.replace(from, to));
  }
  return { address: `http://127.0.0.1:${server.httpServer.address().port}/lane-dodger/?seed=3`, edit };
}

async function listenersOn(page) {
  const session = await page.context().newCDPSession(page);
  const found = [];
  for (const expression of ['window', 'document', 'document.querySelector("canvas")']) {
    const { result } = await session.send('Runtime.evaluate', { expression });
    const { listeners } = await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId });
    found.push(...listeners.map(({ type }) => `${expression} ${type}`));
  }
  return found.sort();
}

test('an edit replays the run on the new rules, and doubles no listener or loop', async () => {
  const { address, edit } = await serveCopy();
  const { page, game, press, pass } = await open(address);

  async function expectOneOfEach(listeners, lane) {
    const { tick } = await game();
    await page.keyboard.press('ArrowRight');
    await pass(400);
    const after = await game();
    expect(after.lane).toBe(lane);
    expect(after.tick - tick).toBeCloseTo(48, -1);
    expect(await listenersOn(page)).toEqual(listeners);
  }

  await press('Space');
  await press('ArrowLeft');
  await pass(500);
  const before = await game();
  const listeners = await listenersOn(page);
  expect(listeners).toContain('window keydown');

  edit('sim.ts', 'FIRST_SPEED = 2.75', 'FIRST_SPEED = 0.75');
  await expect.poll(async () => (await game()).distance).toBe(before.distance - 2 * before.tick);
  expect(await game()).toMatchObject({ tick: before.tick, lane: -1 });
  await expectOneOfEach(listeners, 0);

  // A second edit replays what was played before the first one and after it.
  const { tick } = await game();
  edit('sim.ts', 'FIRST_SPEED = 0.75', 'FIRST_SPEED = 0.5');
  await expect.poll(async () => (await game()).distance).toBeLessThan(tick * 0.6);
  expect(await game()).toMatchObject({ tick, lane: 0 });

  // Vite reloads the page from a timer, which needs the clock to run.
  const reloaded = page.waitForEvent('load', { timeout: 0 });
  edit('actions.ts', "['Space', 'Enter'", "['KeyG', 'Enter'");
  await page.clock.resume();
  await reloaded;
  await page.clock.pauseAt(Date.UTC(2030, 1));
  await press('KeyG');
  await press('ArrowLeft');
  await expectOneOfEach(listeners, 0);
});
