import { loadRecording, monkey, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import * as sim from '../../examples/comet/sim.ts';
import { fingers } from '../examples/page.js';
import { PHONE } from '../support/chromium.js';
import { useComet } from './comet-page.js';

const open = useComet();

async function expectToVerify(comet, file) {
  const { tick } = await comet.world();
  expect(verify(loadRecording(file), sim)).toMatchObject({ ok: true, ticks: tick });
}

async function expectOnTitle(comet, name) {
  const { score } = await comet.world();
  expect(score).toBeGreaterThan(0);
  expect(await comet.scenes()).toEqual(['title']);
  expect((await comet.title()).slice(-2)).toEqual([`1  ${name}`, `${score}`]);
}

/** Puts a rock on the comet's last life. */
async function loseWith({ page, pass }, score) {
  await page.evaluate((score) => {
    const { world } = game.scene.getScene('play');
    Object.assign(world, { score, lives: 1, rocks: [{ ...world.comet }] });
  }, score);
  await pass();
}

test('by keys alone', async () => {
  const comet = await open();
  const { page, keys, pass, world, scenes } = comet;
  expect(await comet.prompts()).toEqual(['W, A, S, D', 'Space', 'Esc']);
  await keys('ArrowRight', 'Enter', 'ArrowRight', 'ArrowDown', 'ArrowLeft', 'ArrowDown', 'Space');
  await keys('Escape');
  expect(await page.evaluate('JSON.parse(localStorage.comet)')).toMatchObject({
    rockSpeed: 5,
    shake: 4,
    rumble: false,
  });

  await keys('ArrowLeft', 'Space');
  expect(await world()).toMatchObject({ rockSpeed: 5, recharging: 0 });
  await page.keyboard.down('KeyD');
  await pass(600);
  await keys('Escape');
  await page.keyboard.up('KeyD');
  const paused = await world();
  expect(paused.score).toBe(100);

  await keys('ArrowDown', 'ArrowLeft', 'Enter');
  for (let i = 0; i < 30 && !(await comet.button('Dash: Space').evaluate((one) => one.matches(':focus'))); i++) {
    await keys('ArrowDown');
  }
  const { picture } = await comet.line('play');
  await keys('Enter', 'KeyJ', 'Escape');
  expect((await comet.line('play')).picture).not.toBe(picture);
  expect(await scenes()).toEqual(['pause']);
  expect(await comet.prompts()).toEqual(['W, A, S, D', 'J', 'Esc']);
  expect(await world()).toEqual(paused);
  await keys('Escape', 'Space');
  expect(await scenes()).toEqual(['play']);
  expect((await world()).recharging).toBe(0);
  await keys('KeyJ');
  expect((await world()).recharging).toBeGreaterThan(0);

  await keys('KeyP', 'ArrowDown', 'ArrowDown', 'ArrowLeft');
  await expectToVerify(comet, await comet.download(() => keys('Enter')));
  await keys('KeyP');
  await comet.reach('high-score');
  await keys('a', 'd', 'p');
  await keys('Enter');
  await expectOnTitle(comet, 'ADP');

  await comet.reload();
  expect(await comet.prompts()).toEqual(['W, A, S, D', 'J', 'Esc']);
  expect(await comet.title()).toContain('1  ADP');
});

test('by pad alone', async () => {
  const comet = await open();
  const { pad, setPad, world, scenes } = comet;
  await setPad({});
  await pad('right', 'south', 'right', 'east');
  expect(await comet.prompts()).toEqual(['Left stick', 'A', 'Menu']);
  await pad('left', 'south');
  expect(await world()).toMatchObject({ rockSpeed: 5, recharging: 0 });
  await setPad({ axes: [1, 0] }, 600);
  await pad('start', 'down', 'left', 'south');
  expect(await scenes()).toEqual(['pause']);
  for (let i = 0; i < 30 && !(await comet.button('Dash: A').evaluate((one) => one.matches(':focus'))); i++) {
    await pad('down');
  }
  await pad('south');
  await setPad({ buttons: { 5: 1 } });
  await setPad({});
  await pad('east');
  expect(await comet.prompts()).toEqual(['Left stick', 'RB', 'Menu']);
  await pad('east');
  await setPad({ buttons: { 5: 1 }, axes: [-1, 0] });
  expect((await world()).dashing).toBeGreaterThan(0);

  await pad('start', 'down', 'down', 'left');
  await expectToVerify(comet, await comet.download(() => pad('south')));
  await pad('start');
  await comet.reach('high-score');
  await pad('south', 'right', 'right', 'south', 'left', 'left', 'south', 'right');
  await pad('south', 'south', 'down', 'south');
  await expectOnTitle(comet, 'CAB');
});

test('by touch alone', async () => {
  const comet = await open(PHONE);
  const { page, tap, button, pass, world, scenes } = comet;
  const onScreen = (text) => page.locator('tickwise-touch').getByText(text);
  await tap(button('Options'));
  await tap(page.getByLabel('Rumble'));
  await tap(button('Back'));
  await tap(button('Play'));
  expect((await comet.line('play')).visible).toBe(false);

  const { touch, pointOn } = await fingers(page);
  const thumb = await pointOn('tickwise-touch [part~=stick]');
  const pushed = { ...thumb, x: thumb.x + 80 };
  await touch(thumb);
  await touch(pushed);
  await pass(150);
  await touch(pushed, await pointOn('tickwise-touch [part~=button]:has-text("Dash")'));
  await pass(200);
  await touch();
  expect((await world()).recharging).toBeGreaterThan(0);

  await tap(onScreen('Pause'));
  expect(await scenes()).toEqual(['pause']);
  await tap(button('Controls'));
  await tap(button('Done'));
  await tap(button('Resume'));
  await tap(onScreen('Pause'));
  await expectToVerify(comet, await comet.download(() => tap(button('Bug report'))));
  await tap(button('Resume'));

  await comet.reach('high-score');
  await tap(page.getByLabel('Your initials'));
  // As a phone's own keyboard does.
  await page.keyboard.insertText('tap');
  await tap(button('Continue'));
  await expectOnTitle(comet, 'TAP');
});

test('by mouse alone', async () => {
  const comet = await open();
  const { page, button, pass, world, scenes } = comet;
  async function click(locator, options) {
    const { x, y, width, height } = await locator.boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2, options);
    await pass();
  }
  const canvas = page.locator('canvas');
  await click(button('Options'), { clickCount: 2 });
  expect(await page.evaluate('localStorage.comet')).toBeUndefined();
  await pass(600);
  await click(button('Back'));
  await pass(600);
  await click(button('Play'));
  expect((await world()).recharging).toBe(0);

  const { x, y, width, height } = await canvas.boundingBox();
  await page.mouse.move(x + width * 0.7, y + height / 2);
  await pass();
  await page.mouse.move(x + width * 0.75, y + height / 2);
  await pass(1000);
  expect(await world()).toMatchObject({ score: 100, comet: { x: expect.closeTo(600, -1) } });
  await click(canvas);
  expect((await world()).dashing).toBeGreaterThan(0);

  await page.evaluate(() => addEventListener('contextmenu', (event) => (window.menuEvent = event), true));
  await click(canvas, { button: 'right' });
  expect(await page.evaluate('menuEvent.defaultPrevented')).toBe(true);
  expect(await scenes()).toEqual(['pause']);
  await pass(600);
  await expectToVerify(comet, await comet.download(() => click(button('Bug report'))));
  await click(button('Resume'));
  await comet.reach('high-score');
  for (const letter of 'MX⌫OU') await click(page.locator('#letters').getByText(letter));
  await click(button('Continue'));
  await expectOnTitle(comet, 'MOU');
});

test('it stands still from the moment that its pad is unplugged', async () => {
  const { page, pad, setPad, pass, world, scenes } = await open();
  await setPad({});
  await pad('south');
  await page.evaluate(() => setPads([]));
  const left = await world();
  await pass(500);
  expect([await scenes(), await world()]).toEqual([['pause'], left]);
  await setPad({});
  await pad('south');
  expect(await scenes()).toEqual(['play']);
});

test('each score gets its own initials, and outlasts a reload before Continue', async () => {
  const comet = await open();
  async function lose(score) {
    await comet.keys('Enter');
    await loseWith(comet, score);
    await comet.reach('high-score');
  }
  await lose(300);
  await comet.keys('a', 'b', 'c', 'Enter');
  await lose(200);
  await comet.keys('x', 'y');
  await comet.reload();
  await comet.keys('Enter');
  await loseWith(comet, 100);
  await comet.reload();
  expect((await comet.title()).slice(-6)).toEqual(['1  ABC', '300', '2  XY', '200', '3  YOU', '100']);
});

test('taps of the dash key that go on past the end type nothing', async () => {
  const comet = await open();
  await comet.keys('Enter');
  await loseWith(comet, 100);
  await comet.keys(...Array(20).fill('Space'));
  expect(await comet.scenes()).toEqual(['high-score']);
  expect(await comet.page.getByLabel('Your initials').inputValue()).toBe('');
});

test('a dash in the same frame as the key that resumes counts, and a double Escape leaves it paused', async () => {
  const { page, keys, world, scenes, button } = await open();
  await keys('Enter', 'Escape');
  await page.keyboard.press('Escape');
  await keys('Escape');
  expect([await scenes(), await button('Resume').isVisible()]).toEqual([['pause'], true]);
  await page.keyboard.press('Escape');
  await keys('Space');
  expect((await world()).dashing).toBeGreaterThan(0);
});

test('long key names stay inside the canvas', async () => {
  const comet = await open();
  await comet.keys('Enter');
  await comet.page.evaluate(`import('/examples/comet/game.ts').then(({ controls }) => {
    controls.rebind('move', [{ up: ['NumpadMultiply'], left: ['NumpadSubtract'], down: ['NumpadDecimal'], right: ['MediaTrackPrevious'] }]);
    controls.rebind('dash', ['Control+Shift+AudioVolumeDown']);
  })`);
  await comet.pass();
  const { left, right, bottom } = await comet.line('play');
  expect([left > 0, right - left > 500, right < sim.SIZE, bottom < sim.SIZE]).toEqual([true, true, true, true]);
});

test('whatever is stored, it opens and keeps what makes sense', async () => {
  const comet = await open();
  for (const [stored, shown] of [
    ['{"scores":null,"rockSpeed":"fast"}', []],
    ['{"scores":[null,{"name":"OLD","score":5},{"name":1}]}', ['1  OLD', '5']],
    ['null', []],
  ]) {
    await comet.page.evaluate((stored) => localStorage.setItem('comet', stored), stored);
    await comet.reload();
    expect((await comet.title()).slice(2)).toEqual(shown);
    await comet.keys('Enter');
    expect((await comet.world()).rockSpeed).toBe(3);
  }
});

test('leaving the window pauses, and a run that is quit leaves no input behind', async () => {
  const { page, keys, pass, scenes } = await open();
  await keys('Enter');
  // Focus that moves into a frame leaves the window, as it does for another program.
  await page.evaluate(() => document.body.appendChild(document.createElement('iframe')).contentWindow.focus());
  await pass();
  expect(await scenes()).toEqual(['pause']);

  await page.evaluate(() => document.querySelector('[name=resume]').focus());
  await keys('ArrowDown', 'ArrowRight', 'Enter');
  expect(await scenes()).toEqual(['options']);
  await keys('Escape');
  expect(await scenes()).toEqual(['pause']);
  await keys('ArrowDown', 'ArrowDown', 'ArrowRight', 'Enter');
  expect(await scenes()).toEqual(['title']);
  expect(await page.evaluate(`import('/examples/comet/game.ts').then(({ controls }) => controls.inputs.length)`)).toBe(
    0,
  );
});

test('a key held at the end types no initials, and the scores of another tab are kept', async () => {
  const comet = await open();
  const { page, keys } = comet;
  await keys('Enter');
  await page.evaluate(() => {
    const other = document.body.appendChild(document.createElement('iframe')).contentWindow;
    other.localStorage.setItem('comet', JSON.stringify({ scores: [{ name: 'TAB', score: 9000 }] }));
    return new Promise((heard) => addEventListener('storage', () => heard()));
  });
  await page.keyboard.down('KeyD');
  await loseWith(comet, 100);
  await comet.reach('high-score');
  // A second `down` is the system's key repeat.
  await page.keyboard.down('KeyD');
  await page.keyboard.up('KeyD');
  await keys('m', 'e', 'Enter');
  expect(await comet.title()).toEqual(expect.arrayContaining(['1  TAB', '2  ME']));
});

test('a lost game cannot be paused, and no points are no high score', async () => {
  const comet = await open();
  await comet.keys('Enter');
  await loseWith(comet, 0);
  await comet.keys('Escape');
  expect(await comet.scenes()).toEqual(['play']);
  await comet.reach('high-score');
  expect(await comet.page.getByLabel('Your initials').isVisible()).toBe(false);
  await comet.keys('Enter');
  expect(await comet.scenes()).toEqual(['title']);
  expect(await comet.title()).not.toContain('1  YOU');
});

test('random play keeps the comet in the picture', () => {
  function step(world, input) {
    sim.step(world, input);
    const { x, y } = world.comet;
    if (!(Math.min(x, y) > 0 && Math.max(x, y) < sim.SIZE && world.lives >= 0)) throw new Error('out of bounds');
  }
  expect(monkey({ ...sim, step }, { runs: 10, ticks: 1200 })).toBeUndefined();
});
