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
  await seatsAfter([], 0);
  await page.getByRole('button', { name: 'Resume' }).click();
  expect(await seatsAfter([], 14_000)).toEqual([0, 1]);
  expect(await seatsAfter([null, { id: 'B' }], 1500)).toEqual([1]);
  expect(await page.locator('.note').first().textContent()).toBe('Press a button to join');
  expect(await seatsAfter([pressing('A'), { id: 'B' }], 1000)).toEqual([1, 0]);
});

test("a seat shows its pad's name without the numbers that browsers add", async () => {
  const { page, pass } = await open('/examples/arena/');
  await page.evaluate(
    `import('/test/dom/fake-pads.js').then(({ fakePads }) => { window.setPads = fakePads(window); })`,
  );
  const first = { id: '054c-9cc-Wireless Controller' };
  const second = { id: 'Xbox 360 Controller (XInput STANDARD GAMEPAD)' };
  const pressing = (pad) => ({ ...pad, buttons: { 0: 1 } });
  for (const pads of [[pressing(first)], [first, pressing(second)]]) {
    await page.evaluate((pads) => setPads(pads), pads);
    await pass(100);
  }
  const names = await page.locator('.note').allTextContents();
  expect(names.slice(0, 2)).toEqual(['Wireless Controller', 'Xbox 360 Controller']);
});
