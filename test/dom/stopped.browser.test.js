import { expect, test } from 'vitest';
import { useTestPage } from './open-page.js';

useTestPage();

test('a plain tick() drops a press from before a blocked page, and idle ticks share a reading of the clock', async ({
  page,
}) => {
  const seen = await page.evaluate(() => {
    const { input, read } = mount({ jump: ['Space'] }, { maxStall: undefined });
    const now = performance.now.bind(performance);
    let readings = 0;
    performance.now = () => ++readings && now();
    for (let tick = 0; tick < 100; tick++) input.tick();
    performance.now = now;
    for (const type of ['keydown', 'keyup'])
      canvas.dispatchEvent(new KeyboardEvent(type, { code: 'Space', bubbles: true }));
    stall(2100);
    return { readings, presses: read().jump.presses, dropped: input.dropped };
  });
  expect(seen).toEqual({ readings: 1, presses: 0, dropped: 1 });
});
