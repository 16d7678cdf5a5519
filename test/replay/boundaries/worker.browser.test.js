import { loadRecording, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { useChromium } from '../../support/chromium.js';
import * as game from '../game.js';

const open = useChromium();

test('snapshots of real keys drive a simulation in a Worker, whose recording replays in Node', async () => {
  const page = await open('/test/replay/boundaries/worker.html');
  await page.waitForFunction('window.finish !== undefined');
  await page.keyboard.press('Space');
  await page.keyboard.down('KeyD');
  await page.keyboard.down('ArrowLeft');
  await page.waitForFunction('world.column < -5 && world.x > 5');

  const { world, file } = await page.evaluate('finish()');
  expect(world).toEqual(await page.evaluate('world'));
  expect(world.jumps).toBe(1);
  expect(verify(loadRecording(Uint8Array.from(file)), game).ok).toBe(true);
});
