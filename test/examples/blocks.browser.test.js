import { loadRecording, simulate } from 'tickwise/replay';
import { expect, test } from 'vitest';
import * as sim from '../../examples/blocks/sim.ts';
import { PHONE } from '../support/chromium.js';
import { fingers, useGames } from './page.js';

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
  expect(await page.locator('.chosen').textContent()).toBe('Resume');
  await page.keyboard.up('ArrowLeft');
  await page.keyboard.down('ArrowRight');
  await pass(300);
  expect(await x()).toBe(start - 1);
  await press('Space');
  await pass(300);
  expect(await x()).toBeGreaterThan(start);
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
  const played = await game();
  expect(played.well.at(-1)[0] || played.well.at(-2)[0]).not.toBe('');

  const lastFrame = await picture();
  const file = await download();
  const playback = simulate(loadRecording(file), sim);
  playback.seek(playback.length);
  expect(playback.world).toEqual(played);

  await reload();
  expect(await page.locator('#delay-text').textContent()).toBe('20 ms');
  await drop(file, 'blocks.tickwise');
  await page.locator('#replay-bar').waitFor();
  await pass(500);
  expect((await picture()) === lastFrame).toBe(true);
});

test('plays by touch on a phone, pause menu included', async () => {
  const { page, game, tap, pass } = await open(PAGE, { ...PHONE, deviceScaleFactor: 1 });
  const { touch, pointOn } = await fingers(page);
  async function push(selector, across) {
    await touch(await pointOn(selector, across));
    await touch();
    await pass();
  }

  await tap(0.5, 0.5);
  const { x } = (await game()).piece;
  await push('[part~=dpad]', 0.15);
  await push('[part~=button][data-action=turnRight]');
  expect((await game()).piece).toMatchObject({ x: x - 1, turns: 1 });

  for (const [line, over] of [
    ['Resume', false],
    ['End game', true],
  ]) {
    await push('[part~=button][data-action=pause]');
    expect((await game()).paused).toBe(true);
    await push(`.choice:text("${line}")`);
    expect(await game()).toMatchObject({ paused: false, over });
  }
});
