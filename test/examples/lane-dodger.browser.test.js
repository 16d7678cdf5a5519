import { expect, test } from 'vitest';
import { PHONE } from '../support/chromium.js';
import { useFirefox } from '../support/firefox.js';
import { steering } from './lane-dodger-bot.js';
import { fingers, useGames } from './page.js';
import { replayRun } from './replay-run.js';

const PAGE = '/examples/lane-dodger/?seed=3';
const open = useGames();
const openFirefox = useFirefox();

test('plays by keyboard and mouse', async () => {
  const { page, game, press, pass, leave, reload } = await open(PAGE);
  expect(await page.locator('#title').isVisible()).toBe(true);
  await press('Enter');
  await press('KeyA');
  expect((await game()).lane).toBe(-1);

  // The second and third are auto-repeats.
  for (let downs = 0; downs < 3; downs++) await page.keyboard.down('ArrowRight');
  await pass(300);
  await page.keyboard.up('ArrowRight');
  expect(await game()).toMatchObject({ lane: 0, x: 0 });
  await page
    .locator('canvas')
    .first()
    .click({ position: { x: 200, y: 100 } });
  await pass();
  expect((await game()).lane).toBe(1);

  const { tick } = await game();
  await leave();
  expect((await game()).tick).toBe(tick);
  await page.getByRole('button', { name: 'Resume' }).click();
  await pass();
  expect((await game()).tick).toBeGreaterThan(tick);

  await press('KeyM');
  expect(await page.locator('#mute').getAttribute('aria-pressed')).toBe('true');
  await press('KeyQ');
  expect(await page.locator('#title').isVisible()).toBe(true);
  await press('Space');
  expect(await game()).toMatchObject({ lane: 0, over: false });
  expect((await game()).tick).toBeGreaterThan(0);

  await reload();
  expect(await page.locator('#mute').getAttribute('aria-pressed')).toBe('true');
});

test('plays by touch on a phone', async () => {
  const { page, game, tap, pass } = await open(PAGE, { ...PHONE, deviceScaleFactor: 1 });
  await tap(0.2, 0.3);
  await tap(0.2, 0.5);
  expect((await game()).lane).toBe(-1);
  await tap(0.8, 0.5);
  expect((await game()).lane).toBe(0);

  const { touch, pointOn } = await fingers(page);
  await touch(await pointOn('[part~=button][data-action=right]'));
  await touch();
  await pass();
  expect((await game()).lane).toBe(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test('a run can be watched, comes back as a ghost, and plays from a dropped file', async () => {
  const { page, game, read, press, pass, until, download, drop, reload, picture } = await open(PAGE);
  await press('Space');
  await press('ArrowLeft');
  await press('Escape');
  await press('Escape');
  await until(({ over }) => over);
  await press('Space');
  const crashed = await game();
  expect(crashed.over).toBe(true);
  await pass(600);
  const file = await download();

  await page.locator('#over').getByRole('button', { name: 'Watch replay' }).click();
  await page.getByRole('slider', { name: 'Position' }).fill(`${crashed.tick}`);
  await pass();
  expect(await page.locator('#replay-play').textContent()).toBe('Again');
  const lastFrame = await picture();

  await reload();
  await press('Space');
  await pass(200);
  expect(await read('ghost.world')).toMatchObject({ lane: -1, tick: (await game()).tick });
  expect((await game()).lane).toBe(0);

  await drop(file.subarray(0, 20), '<b>cut.tickwise');
  await expect.poll(() => page.locator('#notice').textContent()).toMatch(/^Cannot play <b>cut\.tickwise\. .*cut/);
  const { tick } = await game();
  await drop(file, 'run.tickwise');
  await page.locator('#replay-speed').click({ clickCount: 2 });
  await pass((crashed.tick / 120 / 4) * 1000 + 100);
  expect((await picture()) === lastFrame).toBe(true);
  expect((await game()).tick).toBe(tick);

  await press('Escape');
  await press('Escape');
  expect((await game()).tick).toBeGreaterThan(tick);
});

test('a run played with real keys in Chromium replays in Node and in Firefox to the same checksum', async () => {
  const { game, press, pass, download } = await open(PAGE);
  await press('Space');
  await press('ArrowRight', 'ArrowLeft', 'KeyA');
  let steers = 0;
  for (let now = await game(); now.tick < 720 && !now.over; now = await game()) {
    const direction = steering(now);
    steers += Math.abs(direction);
    await (direction ? press(direction < 0 ? 'ArrowLeft' : 'KeyD') : pass(200));
  }
  const played = await game();
  expect(played.over).toBe(false);
  expect(steers).toBeGreaterThan(0);

  const file = await download();
  const inNode = replayRun([...file]);
  expect(inNode.verdict).toMatchObject({ ok: true, ticks: played.tick });
  expect(inNode.verdict.checked).toBeGreaterThan(1);
  expect(inNode.game).toEqual(played);

  const firefox = await openFirefox('/test/examples/blank.html');
  const inFirefox = await firefox.evaluate(
    `import('./replay-run.js').then(({ replayRun }) => replayRun([${[...file]}]))`,
  );
  expect(inFirefox).toEqual(inNode);
});
