import axe from 'axe-core';
import { expect, test } from 'vitest';
import { PHONE, useChromium } from '../support/chromium.js';

const open = useChromium();

async function start(options) {
  const page = await open('/test/inspector/page.html', options);
  await page.waitForFunction('window.traced?.ticks');
  return page;
}

const text = (page, selector) => expect.poll(() => page.locator(selector).first().innerText());
const click = (page, name) => page.getByRole('button', { name }).click();
const shownTick = async (page) => Number(/tick (\d+)/.exec(await page.locator('summary').innerText())[1]);
const picture = (page) => page.getByRole('img', { name: 'Timeline' }).evaluate((canvas) => canvas.toDataURL());
const ticks = async (page, more) =>
  page.waitForFunction(`traced.ticks > ${more + (await page.evaluate('traced.ticks'))}`);

async function choose(page, name, bytes) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), click(page, 'Open…')]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) });
}

test('says what became of real presses, and shows contexts, sticks, bytes and delay', async () => {
  const page = await start();
  await page.keyboard.press('Space');
  await text(page, 'li').toMatch(/Space\s+jump: delivered on tick \d+\s+[\d.]+ ms/);
  await page.keyboard.press('KeyE');
  await text(page, 'li').toContain('interact: hidden by the context vehicle');
  await page.keyboard.press('Control+KeyS');
  await text(page, 'li').toContain('move down: outmatched by Control+KeyS');
  await page.getByLabel('Chat').press('KeyW');
  await text(page, 'li').toMatch(/KeyW\s+typed in a field/);
  expect(await page.evaluate('traced.presses.at(-1).fate')).toBe('typed');
  await page.getByLabel('Volume').press('ArrowLeft');
  await text(page, 'li').toMatch(/ArrowLeft\s+went to a focused slider/);
  await page.getByRole('button', { name: 'Mute' }).press('Space');
  await text(page, 'li').toMatch(/Space\s+went to a focused button/);

  await page.evaluate('pad.set("PadLeftX", 0.25)');
  await expect.poll(() => page.locator('.raw').first().getAttribute('cx')).toBe('0.25');
  expect(await page.locator('.dead-zone circle').getAttribute('r')).toBe('0.3');
  await text(page, 'figcaption').toContain('0.00, 0.00');
  await page.evaluate('pad.set("PadLeftX", 1)');
  await text(page, 'figcaption').toContain('1.00, 0.00');
  await text(page, 'dl').toMatch(/play › vehicle\s+delay\s+[\d.]+ ms median\s+[\d.]+ ms longest/);
  const hex = await page.evaluate('[...input.snapshot].map((byte) => byte.toString(16).padStart(2, 0)).join(" ")');
  await text(page, 'code').toContain(hex);

  await page.evaluate('document.activeElement.blur(), loop.pause()');
  await page.keyboard.press('Space');
  await text(page, 'li').toContain('the input was paused');

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run("tickwise-inspector")');
  expect(violations.map(({ id }) => id)).toEqual([]);
});

test('freezes and scrubs while the game goes on with its keys', async () => {
  const page = await start();
  await ticks(page, 10);
  await page.keyboard.press('Space');
  await ticks(page, 10);
  await click(page, 'Freeze');
  const [frozenAt, frozen] = [await shownTick(page), await picture(page)];
  await page.keyboard.press('Space');
  await ticks(page, 5);
  expect(await page.evaluate('traced.presses.map((press) => press.fate)')).toEqual(['delivered', 'delivered']);
  expect([await shownTick(page), await picture(page)]).toEqual([frozenAt, frozen]);

  await click(page, 'Previous tick');
  expect(await shownTick(page)).toBe(frozenAt - 1);
  for (const [key, behind] of [
    ['ArrowLeft', 2],
    ['ArrowDown', 3],
    ['ArrowRight', 2],
  ]) {
    await page.getByRole('slider', { name: 'Time' }).press(key);
    await expect.poll(() => shownTick(page)).toBe(frozenAt - behind);
  }
  await page.evaluate('document.activeElement.blur()');
  await click(page, 'Space');
  const pressedOn = await page.evaluate('traced.presses[0].tick');
  expect(await shownTick(page)).toBe(pressedOn);
  expect(await page.locator('.changed').getAttribute('title')).toContain('jump');
  expect(await picture(page)).not.toBe(frozen);

  const { x, y } = await page.getByRole('img', { name: 'Timeline' }).boundingBox();
  await page.mouse.move(x + 300, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 100, y + 10, { steps: 2 });
  await page.mouse.up();
  await expect.poll(() => shownTick(page)).toBeGreaterThan(pressedOn);
  await page.getByRole('slider', { name: 'Time' }).press('Home');
  await text(page, 'summary').toContain('no tick yet');

  await click(page, 'Go live');
  await expect.poll(() => shownTick(page)).toBeGreaterThan(frozenAt);
});

test('keeps a bounded past, opens a recording of all of it, and explains a bad file', async () => {
  const page = await start();
  const bytes = await page.evaluate(() => {
    loop.stop();
    input.resume();
    const recorder = record(input);
    for (let tick = 0; tick < 5000; tick++) {
      if (tick === 30 || tick === 4990) pad.press('Space');
      else pad.release('Space');
      input.tick();
    }
    return [...recorder.save()];
  });
  await click(page, 'Freeze');
  const last = await shownTick(page);
  await page.getByRole('slider', { name: 'Time' }).press('Home');
  expect(last - (await shownTick(page))).toBe(3599);

  await choose(page, '<b>run.tickwise', bytes);
  await text(page, 'summary').toContain('<b>run.tickwise');
  await text(page, 'ol').toContain('jump: delivered on tick 30');
  await page.getByRole('slider', { name: 'Time' }).press('End');
  expect(await shownTick(page)).toBe(4999);
  await text(page, 'li').toContain('jump: delivered on tick 4990');

  await choose(page, 'notes.txt', 'hello');
  await text(page, '[role=alert]').toMatch(/^notes\.txt: .*recording/);
  expect(await shownTick(page)).toBe(4999);
});

test('shows a connection, and actions that are places or plain values', async () => {
  const page = await open('/test/inspector/online.html');
  await text(page, 'dl').toMatch(/round trip\s+\d+ ms\s+depth\s+\d+\s+dry ticks\s+\d+\s+rollback\s+0/);
  await text(page, 'dl').toMatch(/dt\s+ms 16\.67\s+look\s+x 0, y 0\s+seat\s+present true/);
  await page.evaluate('pad.point(0.25, 0.5), pad.press("MouseLeft"), pad.point(0.75, 0.25)');
  await text(page, 'figure:has(path)').toMatch(/pull\s+0\.75, 0\.25/);
  await page.evaluate('link.down = true');
  await page.waitForFunction('receiver.stats.dryTicks > 20');
  const dry = await page.evaluate('(link.down = false), receiver.stats.dryTicks');
  const shown = async () => Number(/dry ticks\s+(\d+)/.exec(await page.locator('dl').innerText())[1]);
  await expect.poll(shown).toBeGreaterThanOrEqual(dry);
});

test('lays out a recording with uneven ticks by their lengths', async () => {
  const page = await open('/test/inspector/online.html');
  const bytes = await page.evaluate(() => {
    loop.stop();
    const recorder = record(input);
    for (const ms of [...Array(40).fill(1000), 0, 0, 5]) input.update(ms);
    return [...recorder.save()];
  });
  await choose(page, 'uneven.tickwise', bytes);
  await text(page, 'summary').toContain('uneven');
  const slider = page.getByRole('slider', { name: 'Time' });
  await slider.fill('23500');
  expect(await shownTick(page)).toBe(23);
  await slider.press('End');
  for (const [tick, ms] of [
    [42, 5],
    [41, 0],
    [40, 0],
    [39, 1000],
  ]) {
    await expect.poll(() => shownTick(page)).toBe(tick);
    await text(page, 'dl').toMatch(new RegExp(`dt\\s+ms ${ms}\\s`));
    await slider.press('ArrowLeft');
  }
});

test('fits a phone, folds, sits in a parent and leaves', async () => {
  const page = await start(PHONE);
  const box = await page.locator('details').boundingBox();
  expect([box.x >= 0, box.y >= 0, box.x + box.width <= 390]).toEqual([true, true, true]);
  await page.evaluate('remove(), (remove = inspect(input, { open: false, parent: document.body })), 0');
  await page.keyboard.press('Space');
  expect(await page.locator('details').innerText()).toBe('Inspector');
  await page.locator('summary').tap();
  await text(page, 'li').toContain('jump: delivered');
  await page.evaluate('remove(), remove()');
  expect(await page.locator('tickwise-inspector').count()).toBe(0);
});

test('a frozen timeline is drawn again for a new width', async () => {
  const page = await start();
  await click(page, 'Freeze');
  await page.setViewportSize({ width: 320, height: 568 });
  const timeline = page.getByRole('img', { name: 'Timeline' });
  await expect
    .poll(() => timeline.evaluate(({ width, clientWidth }) => width === clientWidth && width < 320))
    .toBe(true);
});
