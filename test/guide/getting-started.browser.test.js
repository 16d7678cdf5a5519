import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PHONE, useChromium } from '../support/chromium.js';
import { followGuide, install, repository, writeFiles } from './project.js';

const open = useChromium();
const stages = followGuide();
/** The files at the end of each section. The last has the fix. */
const steps = stages.filter(({ heading }, index) => heading !== stages[index + 1]?.heading);
const beforeFix = stages.at(-2).files;
let folder;
let server;

beforeAll(async () => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'tickwise-guide-')));
  install(folder);
  // The tests look at the game, and do not wait for its 30 seconds.
  const hooks = `window.look = () => ({ ...world, ...world.hero, paused: loop.paused || pause.paused });
    window.hurry = () => (world.ticksLeft = 1);`;
  writeFiles(folder, { ...beforeFix, 'main.ts': beforeFix['main.ts'] + hooks });
  const config = { root: folder, configFile: false, logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } };
  await build(config);
  server = await preview(config);
});
afterAll(async () => {
  await server?.close();
  rmSync(folder, { recursive: true, force: true });
});

function command(script, ...args) {
  const options = { cwd: folder, encoding: 'utf8', env: { ...process.env, NO_COLOR: '1' } };
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(repository, script), ...args], options);
  return { status, output: stdout + stderr };
}

const visit = (options, prepare) => open(server.resolvedUrls.local[0], options, prepare);
const look = (page) => page.evaluate('look()');
const until = (page, condition) => page.waitForFunction(`look().${condition}`);
const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Lets some ticks pass. Returns whether the hero has ever jumped. Until then its speed is that of a free fall. */
async function hasJumped(page) {
  await until(page, `ticksLeft < ${(await look(page)).ticksLeft - 10}`);
  const { speedY, ticksLeft } = await look(page);
  return speedY !== -0.75 * (1800 - ticksLeft);
}

test('the game compiles after every step', () => {
  expect(steps.map(({ heading }) => heading[0]).join('')).toBe('S1234567');
  for (const [index, { files }] of steps.entries()) writeFiles(join(folder, `.steps/${index}`), files);
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: 'Preserve', types: ['node'] };
  writeFiles(join(folder, '.steps'), { 'tsconfig.json': JSON.stringify({ compilerOptions }) });
  const result = command('node_modules/typescript/bin/tsc', '-p', '.steps');
  rmSync(join(folder, '.steps'), { recursive: true });
  expect(result).toEqual({ status: 0, output: '' });
});

test('by keys alone: title, play, pause, a rebind that lasts, and the end of a game', async () => {
  const page = await visit();
  const { keyboard } = page;
  await page.locator('#play:focus').waitFor();
  await keyboard.press('Space');
  expect(await hasJumped(page)).toBe(false);

  await keyboard.press('Escape');
  await page.locator('#resume:focus').waitFor();
  const paused = await look(page);
  await keyboard.press('KeyD');
  await keyboard.press('ArrowDown');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await button(page, 'Jump: Space').press('Enter');
  await page.getByText('Press a key.').first().waitFor();
  await keyboard.press('KeyJ');
  await button(page, 'Jump: J').waitFor();
  await keyboard.press('Escape');
  await page.locator('#paused .controls:focus').waitFor();
  expect(await look(page)).toEqual(paused);
  await keyboard.press('Escape');
  await until(page, 'paused === false');
  await keyboard.press('Space');
  expect(await hasJumped(page)).toBe(false);
  expect((await look(page)).x).toBe(320);

  await page.reload();
  await page.locator('tickwise-prompt').getByRole('img', { name: 'J', exact: true }).waitFor();
  await button(page, 'Play').click();
  await page.evaluate('look().coin.x = 320');
  await keyboard.press('KeyJ');
  await until(page, 'score > 0');

  await page.evaluate("dispatchEvent(new Event('blur'))");
  await button(page, 'Resume').click();
  await page.evaluate('hurry()');
  await page.getByText(/Time is up. Your score is [1-9]/).waitFor();
  await page.locator('#play:focus').waitFor();
  await keyboard.press('Enter');
  await until(page, 'ticksLeft > 1');
  expect(await look(page)).toMatchObject({ score: 0, paused: false });
});

test('by a stand-in pad: play, jump, pause, and the menu in mid-game', async () => {
  const page = await visit({}, (blank) =>
    blank.addInitScript(() => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      const pad = { id: 'Xbox', index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons };
      navigator.getGamepads = () => [{ ...pad, timestamp: performance.now() }];
      window.tap = async (index) => {
        for (const value of [0, 1, 0]) {
          buttons[index] = { pressed: value === 1, value };
          for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
        }
      };
    }),
  );
  const [SOUTH, EAST, SELECT, START] = [0, 1, 8, 9].map((index) => `tap(${index})`);
  await page.evaluate(SOUTH);
  expect(await hasJumped(page)).toBe(false);
  await page.evaluate(SOUTH);
  expect(await hasJumped(page)).toBe(true);
  for (const [press, paused] of [
    [START, true],
    [START, false],
    [SELECT, true],
    [EAST, true],
    [EAST, false],
  ]) {
    await page.evaluate(press);
    await until(page, `paused === ${paused}`);
  }
});

test('by touch alone: play, walk off the edge, pause and report it. The report fails as a test until the fix', async () => {
  const page = await visit({ ...PHONE, deviceScaleFactor: 1 });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
  await button(page, 'Play').tap();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  async function fingerOn(action, id, across = 0.5) {
    const control = page.locator(`[data-action=${action}]`);
    await control.waitFor();
    const { x, y, width, height } = await control.boundingBox();
    return { id, x: x + width * across, y: y + height / 2 };
  }

  const left = await fingerOn('walk', 0, 0.1);
  await touch('touchStart', left);
  await touch('touchStart', left, await fingerOn('jump', 1));
  expect(await hasJumped(page)).toBe(true);
  await until(page, 'x < 0');
  await touch('touchEnd');
  await touch('touchStart', await fingerOn('pause', 0));
  await touch('touchEnd');
  await page.locator('#paused').waitFor();
  expect(await page.locator('[data-action=pause]').isVisible()).toBe(true);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save a bug report').tap()]);
  await download.saveAs(join(folder, download.suggestedFilename()));

  const runTests = () => command('node_modules/vitest/vitest.mjs', 'run');
  expect(runTests()).toEqual({ status: 1, output: expect.stringMatching(/x on tick \d+: expected 15 to be greater/) });
  writeFiles(folder, steps.at(-1).files);
  expect(runTests()).toEqual({ status: 0, output: expect.stringContaining('1 passed') });
});
