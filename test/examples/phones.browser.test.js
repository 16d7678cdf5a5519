import { expect, test } from 'vitest';
import { fingersOf } from '../dom/fingers.js';
import { useGames } from './page.js';

const open = useGames();
const UPRIGHT = { width: 320, height: 568 };
const SIDEWAYS = { width: 667, height: 320 };

/** Opens a game on a small phone, and makes the tap that starts it. */
async function start(name) {
  const player = await open(`/examples/${name}/`, { viewport: UPRIGHT, hasTouch: true, isMobile: true });
  await player.tap(0.5, 0.3);
  const { page, pass } = player;
  const widthIs = (width) => expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  await widthIs(UPRIGHT.width);
  return {
    ...player,
    async turnSideways() {
      await page.setViewportSize(SIDEWAYS);
      await widthIs(SIDEWAYS.width);
      await pass();
    },
  };
}

test('Lane Dodger fits, and sideways a tap at either edge steers', async () => {
  const { page, game, pass, turnSideways } = await start('lane-dodger');
  await turnSideways();
  for (const [x, lane] of [
    [20, -1],
    [SIDEWAYS.width - 20, 0],
  ]) {
    await page.touchscreen.tap(x, 100);
    await pass();
    expect((await game()).lane).toBe(lane);
  }
});

test('Blocks fits, and no control lies over the well, on a tablet too', async () => {
  const { page, turnSideways } = await start('blocks');
  async function expectClear() {
    const well = await page.locator('canvas').first().boundingBox();
    const controls = await page.locator('tickwise-touch').locator('[part~=button], [part~=dpad]').all();
    expect(controls).toHaveLength(5);
    for (const control of controls) {
      const { x, y, width } = await control.boundingBox();
      expect(x + width <= well.x || x >= well.x + well.width || y >= well.y + well.height).toBe(true);
    }
  }
  await expectClear();
  await turnSideways();
  await expectClear();
  await page.setViewportSize({ width: 1024, height: 768 });
  await expect.poll(() => page.evaluate(() => innerWidth)).toBe(1024);
  await expectClear();
});

test('Platformer fits, and sideways the hero is clear of the d-pad even at the wall', async () => {
  const { page, game, pass, turnSideways } = await start('platformer');
  await turnSideways();
  await page.keyboard.down('ArrowLeft');
  await pass(600);
  expect((await game()).hero.x).toBeLessThan(0.5);
  await page.tap('canvas');
  await pass();

  const heroLeft = await page.evaluate(() => {
    const canvas = document.querySelector('canvas');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    // The colour of the hero's body, #fff7ed.
    const pixel = new Uint32Array(data.buffer).indexOf(0xffedf7ff);
    return pixel < 0 ? undefined : canvas.getBoundingClientRect().x + (pixel % canvas.width);
  });
  const { x, width } = await page.locator('[part~=dpad]').boundingBox();
  expect(heroLeft).toBeGreaterThan(x + width + 40);
});

test.each([
  ['blocks', SIDEWAYS, [60, 200], ({ tick }) => tick > 0],
  ['blocks', UPRIGHT, [160, 500], ({ tick }) => tick > 0],
  ['lane-dodger', { width: 320, height: 760 }, [160, 720], ({ tick }) => tick > 0],
  ['arena', UPRIGHT, [160, 500], ({ fighters }) => fighters.length === 1],
])('%s at %o starts at a tap beside its picture', async (name, viewport, place, hasStarted) => {
  const { page, game, pass } = await open(`/examples/${name}/`, { viewport, hasTouch: true, isMobile: true });
  expect(await page.evaluate((place) => document.elementFromPoint(...place).className, place)).toBe('console');
  await page.touchscreen.tap(...place);
  await pass(200);
  const started = await game();
  expect(hasStarted(started)).toBe(true);

  // In play the same tap starts nothing afresh.
  await page.touchscreen.tap(...place);
  await pass();
  const later = await game();
  expect(hasStarted(later)).toBe(true);
  expect(later.tick ?? 0).toBeGreaterThanOrEqual(started.tick ?? 0);
});

test('Look says to drag until the player has', async () => {
  const { page, pass } = await start('look');
  const hint = page.getByText('Drag to look around.');
  expect(await hint.isVisible()).toBe(true);
  const touch = await fingersOf(page);
  await touch('Start', [1, 100, 150]);
  await touch('Move', [1, 160, 150]);
  await touch('End');
  await expect.poll(() => pass().then(() => hint.isVisible())).toBe(false);
});
