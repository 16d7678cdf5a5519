import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { advance, betweenFrames, bundle, PHASERS, serving } from './bundle.js';

const open = useChromium(['--enable-unsafe-swiftshader']);

const HERO = `import { hero } from './recipes/game.ts'; window.hero = hero;`;
const REACT = `
  import { createElement, StrictMode } from 'react';
  import { createRoot } from 'react-dom/client';
  import { Game } from './recipes/react.tsx';
  window.root = createRoot(document.body.appendChild(document.createElement('div')));
  root.render(createElement(StrictMode, null, createElement(Game)));`;

/** The hero moves on each tick while an arrow is held, so this proves that ticks have run. */
async function runTicks(page, ticks) {
  await page.keyboard.down('ArrowRight');
  await advance(page, 'hero.x', ticks);
  await page.keyboard.up('ArrowRight');
}

async function start(code, phaser) {
  const page = await open(
    '/bundled/',
    { viewport: { width: 320, height: 200 } },
    serving(await bundle(code + HERO, phaser)),
  );
  await page.waitForFunction('window.hero');
  // A tap before the engine has booted reaches nobody, so tap until one moves the hero.
  await expect.poll(() => page.keyboard.press('ArrowRight').then(() => page.evaluate('hero.x'))).toBeGreaterThan(0);
  return page;
}

async function tap(page, times) {
  for (let i = 0; i < times; i++) await page.keyboard.press('Space');
}

async function expectJumps(page, jumps) {
  await runTicks(page, 12);
  expect(await page.evaluate('hero.jumps')).toBe(jumps);
}

test.each([
  ...Object.entries(PHASERS).map(([name, phaser]) => [name, `import './recipes/phaser.ts';`, phaser]),
  ['PixiJS', `import './recipes/pixi.ts';`],
  ['three.js', `import './recipes/three.ts';`],
  ['Excalibur', `import './recipes/excalibur.ts';`],
  ['KAPLAY', `import './recipes/kaplay.ts';`],
  ['React', REACT],
])('%s counts taps shorter than a frame, and taps in a stall', async (_, code, phaser = undefined) => {
  const page = await start(code, phaser);

  await betweenFrames(page, () => tap(page, 1));
  await expectJumps(page, 1);
  await betweenFrames(page, () => tap(page, 6));
  await expectJumps(page, 7);

  // The first key blocks the main thread, and the browser queues the rest behind it.
  await page.evaluate(() => {
    const stall = ({ timeStamp }) => {
      while (performance.now() < timeStamp + 400);
    };
    addEventListener('keydown', stall, { once: true });
  });
  const devtools = await page.context().newCDPSession(page);
  const types = Array(5).fill(['keyDown', 'keyUp']).flat();
  await Promise.all(types.map((type) => devtools.send('Input.dispatchKeyEvent', { type, code: 'Space', key: ' ' })));
  await expectJumps(page, 12);

  // A held key repeats.
  for (let i = 0; i < 3; i++) await page.keyboard.down('Space');
  await expectJumps(page, 13);
});

test('React under StrictMode attaches twice, shows each jump once, and leaves nothing behind', async () => {
  const counting = `
    window.keydowns = { added: 0, removed: 0 };
    for (const [method, count] of [['addEventListener', 'added'], ['removeEventListener', 'removed']]) {
      const original = window[method].bind(window);
      window[method] = (type, ...rest) => { keydowns[count] += type === 'keydown'; original(type, ...rest); };
    }`;
  const page = await start(counting + REACT);
  const { added, removed } = await page.evaluate('keydowns');
  expect(removed).toBeGreaterThan(0);
  expect(added).toBe(2 * removed);

  await tap(page, 2);
  await page.getByText('Jumps: 2').waitFor();
  await page.evaluate('root.unmount()');
  expect(await page.evaluate('keydowns')).toEqual({ added, removed: added });
});

test.each(Object.entries(PHASERS))('the square runs, jumps and is rebound in %s', async (_, phaser) => {
  // The recipe keeps its game to itself, so the test notes the scene as Phaser steps it.
  const code = `
    import Phaser from 'phaser';
    import './recipes/phaser-square.ts';
    const { prototype } = Phaser.Scenes.Systems;
    const { step } = prototype;
    window.highest = Infinity;
    prototype.step = function (...given) {
      step.apply(this, given);
      window.scene = this.scene;
      window.square = this.displayList.first;
      highest = Math.min(highest, square.y);
    };`;
  const page = await open('/bundled/', {}, serving(await bundle(code, phaser)));
  async function jumpBy(key) {
    await page.waitForFunction('window.square?.body?.onFloor()');
    await page.evaluate('highest = Infinity');
    await page.keyboard.press(key);
    await page.waitForFunction('highest < 130');
  }
  await jumpBy('Space');
  await page.keyboard.down('KeyD');
  await advance(page, 'square.x');
  await page.keyboard.up('KeyD');

  await page.getByRole('button', { name: 'Controls' }).click();
  await page.getByRole('button', { name: 'Jump: Space' }).click();
  await page.keyboard.press('KeyJ');
  await page.getByRole('button', { name: 'Jump: J' }).waitFor();
  await page.keyboard.press('Escape');
  await page.evaluate('void scene.scene.restart()');
  await page.waitForFunction('square.x === 40');
  await jumpBy('KeyJ');
  expect(await page.locator('tickwise-menu').count()).toBe(1);
});
