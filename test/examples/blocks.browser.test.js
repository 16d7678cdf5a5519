import { loadRecording, simulate, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import * as sim from '../../examples/blocks/sim.ts';
import { useGames } from './page.js';

const PAGE = '/examples/blocks/?seed=3';
const open = useGames();

test('competing directions, and keys held or lifted across the pause', async () => {
  const { page, game, press, pass } = await open(PAGE);
  const x = async () => (await game()).piece.x;
  await press('Enter');
  const start = await x();
  await page.keyboard.down('ArrowLeft');
  await pass();
  expect(await x()).toBe(start - 1);
  await page.keyboard.down('Numpad6');
  await pass();
  expect(await x()).toBe(start);
  await page.keyboard.up('Numpad6');
  await pass();
  expect(await x()).toBe(start - 1);

  await press('Escape');
  await pass(300);
  expect(await x()).toBe(start - 1);
  await press('Space');
  await pass(300);
  expect(await x()).toBe(0);

  await page.keyboard.up('ArrowLeft');
  await page.keyboard.down('ArrowRight');
  await pass();
  await press('Escape');
  await page.keyboard.up('ArrowRight');
  await press('Escape');
  await pass(300);
  expect(await x()).toBe(1);
  expect((await game()).score).toBe(0);
});

test('the sliders change the handling, last over a reload, and are part of a replay', async () => {
  const { page, game, press, pass, download, drop, reload, picture } = await open(PAGE);
  await press('Space');
  await press('Space');
  await page.getByRole('slider', { name: 'Delay' }).fill('20');
  await page.getByRole('slider', { name: 'Interval' }).click({ position: { x: 1, y: 8 } });
  await page.keyboard.down('ArrowLeft');
  await pass(70);
  await page.keyboard.up('ArrowLeft');
  await press('Space');

  // The replay bar would make the picture smaller.
  const fixSize = () => page.addStyleTag({ content: '.stage { --room: 300px }' });
  await fixSize();
  await pass(20);
  const lastFrame = await picture();
  const played = await game();
  expect(played.well.at(-1)[0] || played.well.at(-2)[0]).not.toBe('');
  const file = await download();
  const playback = simulate(loadRecording(file), sim);
  playback.seek(playback.length);
  expect(playback.world).toEqual(played);

  await reload();
  await fixSize();
  expect(await page.locator('#delay-text').textContent()).toBe('20 ms');
  await drop(file, 'blocks.tickwise');
  await page.locator('#replay-bar').waitFor();
  await pass(500);
  expect((await picture()) === lastFrame).toBe(true);
});

test('a slider that was set by keyboard lets the start key through, and then the arrows', async () => {
  const { page, game, press } = await open(PAGE);
  await page.getByRole('slider', { name: 'Delay' }).focus();
  await press('ArrowRight', 'Space');
  const { tick, piece } = await game();
  expect(tick).toBeGreaterThan(0);
  await press('ArrowRight');
  expect((await game()).piece.x).toBe(piece.x + 1);
  expect(await page.locator('#delay-text').textContent()).toBe('175 ms');
});

test('the viewer has no pause to show, leaves the well clear, plays a cut file and closes on Escape', async () => {
  const { page, press, pass, download, drop } = await open(PAGE);
  const bar = page.locator('#replay-bar');
  await press('Space');
  await press('Escape');
  await pass(1000);
  await press('Escape');
  const file = await download();

  await page.getByRole('button', { name: 'Watch replay' }).click();
  await pass(400);
  expect(await page.locator('#replay-play').textContent()).toBe('Again');
  for (const label of ['Pause', 'Play']) {
    await press('Space');
    expect(await page.locator('#replay-play').textContent()).toBe(label);
  }
  const [well, { y, height }] = [await page.locator('canvas').first().boundingBox(), await bar.boundingBox()];
  expect(y).toBeGreaterThanOrEqual(well.y + well.height);
  expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);
  await press('Escape');
  expect(await bar.isVisible()).toBe(false);
  expect(await page.locator('tickwise-menu').evaluate((menu) => menu.open)).toBe(false);
  expect(await page.locator('#paused').isVisible()).toBe(true);

  await drop(file.subarray(0, -3), 'cut.tickwise');
  await expect
    .poll(() => page.textContent('#notice'))
    .toMatch(/^cut\.tickwise is cut short\. These are its first 0\.\d s/);
  expect(await bar.isVisible()).toBe(true);
});

test('a game that was paused, and then ended from its menu, verifies', async () => {
  const { page, game, press, pass, download } = await open(PAGE);
  await press('Space');
  await page.keyboard.down('ArrowLeft');
  await press('Escape');
  await press('Escape', 'Space');
  await pass(300);
  await press('Escape');
  await page.getByRole('button', { name: 'End game' }).click();
  const { tick, score } = await game();
  expect(score).toBeGreaterThan(0);
  expect(verify(loadRecording(await download()), sim)).toMatchObject({ ok: true, ticks: tick });
});
