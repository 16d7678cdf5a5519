import { expect, test } from 'vitest';
import { PHONE } from '../support/chromium.js';
import { fingers, useGames } from './page.js';

const PAGE = '/examples/platformer/';
const open = useGames();

test('the bow fires on release but not on lost focus, and a double tap dashes', async () => {
  const { page, game, press, pass, leave } = await open(PAGE);
  await page.keyboard.down('KeyX');
  await pass(200);
  expect((await game()).hero.draw).toBeGreaterThan(0);
  await leave();
  await page.keyboard.up('KeyX');
  await page.getByRole('button', { name: 'Resume' }).click();
  await pass();
  expect(await game()).toMatchObject({ arrows: [], hero: { draw: 0 } });

  await page.keyboard.down('KeyX');
  await pass(200);
  await page.keyboard.up('KeyX');
  await pass();
  expect((await game()).arrows).toHaveLength(1);

  await press('ArrowRight');
  expect((await game()).hero.dashing).toBe(0);
  await press('ArrowRight');
  expect((await game()).hero.dashing).toBeGreaterThan(0);
});

test('jump is rebound in the menu, and after a reload the new key jumps', async () => {
  const { page, game, press, pass, reload } = await open(PAGE);
  await page.getByRole('button', { name: 'Controls' }).click();
  await page.getByRole('button', { name: 'Jump: Space' }).click();
  await press('KeyK');
  await page.getByRole('button', { name: 'Jump: K' }).waitFor();
  await press('Escape');

  await reload();
  await pass(200);
  expect(await page.locator('dd[data-prompt=jump]').getByRole('img').first().getAttribute('aria-label')).toBe('K');
  await press('Space');
  expect((await game()).hero.vy).toBe(0);
  await press('KeyK');
  expect((await game()).hero.vy).toBeLessThan(0);
});

test('a jump at the flag does not wipe the result', async () => {
  const { game, read, press, pass } = await open(PAGE);
  await read('game.over = true');
  await press('Space');
  await pass(500);
  expect((await game()).over).toBe(true);
  await press('Space');
  expect((await game()).over).toBe(false);
});

test('two fingers move and jump at once', async () => {
  const { page, game, pass } = await open(PAGE, { ...PHONE, deviceScaleFactor: 1 });
  const { touch, pointOn } = await fingers(page);
  const right = await pointOn('[part~=dpad]', 0.85);
  await touch(right);
  await pass(200);
  await touch(right, await pointOn('[part~=button][data-action=jump]'));
  await pass(200);
  const { hero } = await game();
  expect(hero.vx).toBeGreaterThan(0.05);
  expect(hero.vy).toBeLessThan(-0.05);

  await touch();
  await pass(200);
  expect((await game()).hero.vx).toBe(0);
});

test('upright in fullscreen it shows 13 tiles, and no button covers the hint or the gems', async () => {
  const { page, pass } = await open(PAGE, { ...PHONE, deviceScaleFactor: 1 });
  // A player gets here by turning the phone, since the button is offered only sideways.
  await page.evaluate(() => addEventListener('click', () => document.querySelector('#fullscreen').onclick()));
  await page.locator('h1').tap();
  await page.locator('[data-tickwise-fullscreen]').waitFor();
  await pass();
  const { a: scale, f: top } = await page.evaluate(() =>
    document.querySelector('canvas').getContext('2d').getTransform().toJSON(),
  );
  expect(PHONE.viewport.width / (32 * scale)).toBeCloseTo(13);

  const hint = await page.locator('.hint').first().boundingBox();
  const buttons = await page.locator('[part~=button], [part~=dpad], [part~=opener]').filter({ visible: true }).all();
  expect(buttons).toHaveLength(5);
  for (const button of buttons) {
    const { y, height } = await button.boundingBox();
    expect(y + height < top || y > hint.y + hint.height).toBe(true);
  }
  expect(hint.y).toBeGreaterThan(top + 13 * 32 * scale);
});
