import { expect, test } from 'vitest';
import { useGames } from './page.js';

const open = useGames();

test('a seat waits 15 seconds for its pad, and is then free', async () => {
  const { page, game, pass } = await open('/examples/arena/', { viewport: { width: 200, height: 200 } });
  await page.evaluate(
    `import('/test/dom/fake-pads.js').then(({ fakePads }) => { window.setPads = fakePads(window); })`,
  );
  async function seatsAfter(pads, milliseconds) {
    await page.evaluate((pads) => setPads(pads), pads);
    // Few frames, each with several ticks.
    for (let passed = 0; passed < milliseconds; passed += 100) await page.clock.fastForward(100);
    await pass();
    return (await game()).fighters.map(({ seat }) => seat);
  }
  const pressing = (id) => ({ id, buttons: { 0: 1 } });

  await seatsAfter([pressing('A')], 0);
  expect(await seatsAfter([{ id: 'A' }, pressing('B')], 0)).toEqual([0, 1]);
  expect(await seatsAfter([], 14_000)).toEqual([0, 1]);
  expect(await seatsAfter([null, { id: 'B' }], 1500)).toEqual([1]);
  expect(await page.locator('.note').first().textContent()).toBe('Press a button to join');
  expect(await seatsAfter([pressing('A')], 1000)).toEqual([1, 0]);
});
