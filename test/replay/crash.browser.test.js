import { loadRecording, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import * as game from './game.js';

const open = useChromium();

test("a report from a page's error event verifies in the fixed game, through a pause", async () => {
  const page = await open('/test/replay/crash.html');
  await page.waitForFunction(() => window.seen);
  await page.keyboard.press('Space');
  await page.waitForFunction(() => window.seen.world.jumps);
  await page.evaluate(() => window.seen.input.pause());
  await page.waitForFunction(() => window.seen.pausedTicks > 5);
  await page.evaluate(() => window.seen.input.resume());
  await page.keyboard.press('Space');
  const report = await (await page.waitForFunction(() => window.seen.report)).jsonValue();

  expect(page.errors.splice(0)).toEqual(['second jump']);
  const recording = loadRecording(Uint8Array.from(report));
  expect([recording.version, verify(recording, game).ok]).toEqual([3, true]);
});

test('a game that ticks by hand needs no call for its crash report to verify', async () => {
  const page = await open('/test/replay/crash.html?by-hand');
  await page.waitForFunction(() => window.seen);
  await page.keyboard.press('Space');
  await page.waitForFunction(() => window.seen.world.jumps);
  await page.keyboard.press('Space');
  const report = await (await page.waitForFunction(() => window.seen.report)).jsonValue();

  expect(page.errors.splice(0)).toEqual(['second jump']);
  const recording = loadRecording(Uint8Array.from(report));
  expect(verify(recording, game)).toMatchObject({ ok: true, threwAt: recording.length });
});
