import { expect, test } from 'vitest';
import { fingersOf } from '../dom/fingers.js';
import { PHONE, useChromium } from '../support/chromium.js';
import { handsOn, SCREENS } from './hands.js';

const openPage = useChromium();
const DESKTOP = { viewport: { width: 900, height: 572 } };
const START = { x: 140, y: 140, tile: 180 };

/** The events are real. The clock is the test's, so no frame runs until `pass`, as in a stall. */
async function open(options) {
  const page = await openPage('/examples/puzzle/', options, (page) => page.clock.pauseAt(Date.UTC(2030, 0)));
  const pass = (milliseconds = 50) => page.clock.runFor(milliseconds);
  await pass();
  const box = await page.locator('canvas').boundingBox();
  /** The pixel of a place in the view, which is 1000 units wide. */
  const pixel = (x, y) => [box.x + (x * box.width) / 1000, box.y + (y * box.height) / 1000];
  const middle = (cell) => [230 + (cell % 4) * 180, 230 + (cell >> 2) * 180];
  async function mouseDrag(from, to) {
    await page.mouse.move(...pixel(...from));
    await page.mouse.down();
    await page.mouse.move(...pixel(...to));
    await page.mouse.up();
  }
  return { page, pass, pixel, middle, mouseDrag, world: () => page.evaluate('world') };
}

const swapped = (tiles, a, b) => tiles.map((tile, cell) => (cell === a ? tiles[b] : cell === b ? tiles[a] : tile));

/** The swaps that sort the tiles. */
function solve(tiles) {
  const cell = tiles.findIndex((tile, cell) => tile !== cell);
  return cell < 0 ? [] : [[tiles.indexOf(cell), cell], ...solve(swapped(tiles, tiles.indexOf(cell), cell))];
}

const about = (board) =>
  Object.fromEntries(Object.entries(board).map(([name, value]) => [name, expect.closeTo(value, -1)]));

test('a mouse solves it inside one stalled frame, and the solved game replays', async () => {
  const { page, pass, middle, mouseDrag, world } = await open(DESKTOP);
  const { tiles } = await world();
  for (const [from, to] of solve(tiles)) await mouseDrag(middle(from), middle(to));
  expect((await world()).moves).toBe(0);
  await pass(400);
  expect(await page.locator('output').textContent()).toMatch(/^Solved in 15 moves/);
  const solved = await world();
  expect(solved.board).toEqual(START);
  expect(await page.evaluate('Tickwise.verify(solution, simulation).ok')).toBe(true);

  await page.getByRole('button', { name: 'Replay' }).click();
  await pass(20);
  expect(await page.evaluate('replay.playback.world.tiles')).toEqual(tiles);
  await pass(130);
  expect(await page.locator('output').textContent()).toMatch(/^Replay: [1-9] moves?$/);
  await pass(400);
  expect(await page.evaluate('[replay, world]')).toEqual([undefined, solved]);
});

test('a drop off the board or the canvas cancels, the table pans, and the wheel zooms at the mouse', async () => {
  const { page, pass, pixel, middle, mouseDrag, world } = await open(DESKTOP);
  const { tiles } = await world();
  await mouseDrag(middle(0), [60, 500]);
  await mouseDrag(middle(3), [1200, 230]);
  await pass();
  expect(await world()).toMatchObject({ tiles, moves: 0, board: START });

  await page.mouse.move(...pixel(50, 50));
  await pass();
  await mouseDrag([50, 50], [250, 10]);
  await pass();
  expect((await world()).board).toEqual(about({ x: 340, y: 100, tile: 180 }));
  // The last column now runs past the edge of the canvas, and what lies beyond is no place to drop.
  await mouseDrag([400, 200], [1030, 200]);
  await pass();
  expect(await world()).toMatchObject({ tiles, moves: 0 });

  await page.mouse.move(...pixel(540, 300));
  for (let i = 0; i < 4; i++) await page.mouse.wheel(0, 120);
  await expect.poll(() => pass().then(world)).toMatchObject({ board: about({ x: 440, y: 200, tile: 90 }) });
  await page.mouse.down();
  await page.mouse.move(...pixel(690, 420));
  await pass();
});

test('fingers swap tiles inside one stalled frame, and two of them keep the board under them', async () => {
  const { page, pass, pixel, middle, world } = await open(PHONE);
  const touch = await fingersOf(page);
  const finger = (id, place) => [id, ...pixel(...place)];
  const { tiles } = await world();
  for (const [from, to] of [
    [middle(0), middle(5)],
    [middle(2), [500, 1300]],
    [middle(15), middle(3)],
  ]) {
    await touch('Start', finger(1, from));
    await touch('Move', finger(1, to));
    await touch('End');
  }
  const expected = { tiles: swapped(swapped(tiles, 0, 5), 15, 3), moves: 2 };
  await expect.poll(() => pass().then(world)).toMatchObject({ ...expected, board: START });

  await touch('Start', finger(1, [400, 500]), finger(2, [600, 500]));
  await expect.poll(() => pass().then(world)).toHaveProperty('pinch.x');
  await touch('Move', finger(1, [350, 400]), finger(2, [750, 400]));
  await touch('End');
  await expect
    .poll(() => pass().then(world))
    .toMatchObject({ ...expected, board: about({ x: -170, y: -320, tile: 360 }) });
  expect(await page.evaluate('[visualViewport.scale, scrollY, document.documentElement.scrollWidth]')).toEqual([
    1, 0, 390,
  ]);
});

test('a pad swaps tiles, pans, zooms and shuffles', async () => {
  const { page, pass, world } = await open(DESKTOP);
  await page.evaluate("import('/test/dom/fake-pads.js').then((it) => void (window.setPads = it.fakePads(window)))");
  async function hold(state, milliseconds) {
    await page.evaluate((state) => setPads([state]), state);
    await pass(milliseconds);
  }
  const { tiles } = await world();
  await hold({});
  await hold({ axes: { 0: -1, 1: -1 } }, 200);
  await hold({ buttons: { 0: 1 } });
  await hold({ buttons: { 0: 1 }, axes: { 0: 1 } }, 600);
  await hold({});
  expect(await world()).toMatchObject({ tiles: swapped(tiles, 5, 7), moves: 1 });

  await hold({ axes: { 2: 1 } }, 160);
  expect((await world()).board).toEqual(about({ ...START, x: -20 }));
  await hold({ buttons: { 7: 1 } }, 400);
  expect((await world()).board.tile).toBeCloseTo(180 * Math.SQRT2, -1);
  await hold({ buttons: { 9: 1 } });
  expect(await world()).toMatchObject({ moves: 0, board: START });
});

test('in a stalled frame the board moves only as far as the table was dragged', async () => {
  const { page, pass, pixel, middle, mouseDrag, world } = await open(DESKTOP);
  await page.mouse.move(...pixel(900, 900));
  await pass();
  await mouseDrag([50, 50], [90, 70]);
  await mouseDrag([500, 500], [700, 500]);
  await page.mouse.move(...pixel(...middle(12)));
  await pass(100);
  expect(await world()).toMatchObject({ moves: 1, board: about({ x: 180, y: 160, tile: 180 }) });
});

test('a replay can be stopped, and the solved game stays', async () => {
  const { page, pass, middle, mouseDrag, world } = await open(DESKTOP);
  for (const [from, to] of solve((await world()).tiles)) await mouseDrag(middle(from), middle(to));
  await pass(400);
  for (const stop of [() => page.keyboard.press('Escape'), () => page.getByRole('button', { name: 'Stop' }).click()]) {
    await page.getByRole('button', { name: 'Replay' }).click();
    await pass(20);
    expect(await page.locator('output').textContent()).toMatch(/^Replay/);
    await stop();
    await pass(20);
    expect(await page.locator('output').textContent()).toMatch(/^Solved in 15 moves/);
  }
});

test('a finger that comes back to a pinch takes no tile', async () => {
  const { page, pass, pixel, middle, world } = await open(PHONE);
  const touch = await fingersOf(page);
  const finger = (id, cell) => [id, ...pixel(...middle(cell))];
  for (const [type, ...fingers] of [
    ['Start', finger(1, 5), finger(2, 10)],
    ['End', finger(1, 5)],
    ['Start', finger(2, 10), finger(3, 5)],
  ]) {
    await touch(type, ...fingers);
    await pass();
  }
  expect(await world()).toMatchObject({ held: undefined, pinch: expect.anything() });
});

test.each(['right', 'middle'])('zoomed in, the %s button pans from a tile', async (button) => {
  const { page, pass, pixel, world } = await open(DESKTOP);
  await page.mouse.move(...pixel(500, 500));
  for (let i = 0; i < 4; i++) await page.mouse.wheel(0, -120);
  await expect.poll(() => pass().then(world)).toMatchObject({ board: about({ x: -220, y: -220, tile: 360 }) });
  await page.mouse.down({ button });
  await page.mouse.move(...pixel(700, 400));
  await page.mouse.up({ button });
  await pass();
  expect(await world()).toMatchObject({ moves: 0, board: about({ x: -20, y: -320, tile: 360 }) });
});

test('Escape puts a dragged tile back', async () => {
  const { page, pass, pixel, middle, world } = await open(DESKTOP);
  const { tiles } = await world();
  await page.mouse.move(...pixel(...middle(0)));
  await page.mouse.down();
  await pass();
  expect((await world()).held).toBe(0);
  await page.keyboard.press('Escape');
  await page.mouse.move(...pixel(...middle(5)));
  await page.mouse.up();
  await pass();
  expect(await world()).toMatchObject({ tiles, moves: 0, board: START });
});

test.each(Object.keys(SCREENS))('by %s alone, the last swap solves it, and it replays and shuffles', async (device) => {
  const { page, pass, pixel, middle, world } = await open(SCREENS[device]);
  const { hold } = await handsOn({ page, pass }, device);
  await pass(300);
  await page.evaluate('world.tiles = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 10, 12, 13, 14, 15]');
  // The cursor starts at the corner of cell 10.
  if (device === 'keys') {
    await page.keyboard.down('Space');
    await hold({ keys: 'ArrowRight' }, 400);
    await page.keyboard.up('Space');
  } else if (device === 'pad') {
    await hold({ pad: { axes: [1, 1] } });
    await hold({ pad: { buttons: { 0: 1 }, axes: [1] } }, 400);
  } else {
    const touch = await fingersOf(page);
    await touch('Start', [1, ...pixel(...middle(10))]);
    await touch('Move', [1, ...pixel(...middle(11))]);
    await touch('End');
    // Chromium takes so quick a drag for a fling, and the next tap only stops that.
    await hold({ touch: 'h1' }, 0);
  }
  const status = () => expect.poll(() => pass(20).then(() => page.textContent('output')));
  await status().toMatch(/^Solved in 1 move/);
  await hold({ keys: 'KeyR', pad: 'north', touch: '#watch' }, 20);
  await status().toMatch(/^Replay/);
  await hold({ keys: 'KeyN', pad: 'start', touch: '#shuffle' });
  await status().toBe('0 moves');
  expect((await world()).tiles[0]).not.toBe(0);
});
