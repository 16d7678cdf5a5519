import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { advance, betweenFrames, bundle, PHASERS, serving } from './bundle.js';

const open = useChromium(['--enable-unsafe-swiftshader']);

const withHero = (code) =>
  `import { hero } from './recipes/game${code.includes('-dt') ? '-dt' : ''}.ts'; window.hero = hero; ${code}`;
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

async function start(code) {
  const page = await open(
    '/bundled/',
    { viewport: { width: 320, height: 200 } },
    serving(await bundle(withHero(code))),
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
  ['Phaser', `import './recipes/phaser.ts';`],
  ['PixiJS', `import './recipes/pixi.ts';`],
  ['three.js', `import './recipes/three.ts';`],
  ['Excalibur', `import './recipes/excalibur.ts';`],
  ['KAPLAY', `import './recipes/kaplay.ts';`],
  ['React', REACT],
  ...['phaser', 'pixi', 'three', 'excalibur', 'kaplay'].map((name) => [
    `${name}-dt`,
    `import './recipes/${name}-dt.ts';`,
  ]),
])('%s counts taps shorter than a frame, and taps in a stall', async (_, code) => {
  const page = await start(code);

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

/** The recipe's text, with a loading screen that lasts until the page calls `loaded()`. */
function withLoadingScreen(name) {
  const slow = 'new Promise((resolve) => (window.loaded = resolve))';
  const excalibur = `
    const { DefaultLoader } = await import('excalibur');
    window.game = game;
    window.loader = () => new DefaultLoader({ loadables: [{ isLoaded: false, load: () => ${slow} }] });
    game.start(loader());`;
  return readFileSync(new URL(`../../engines/recipes/${name}.ts`, import.meta.url), 'utf8')
    .replace(/'\.\/(.*)\.js'/, `'./recipes/$1.ts'`)
    .replace('await game.start();', excalibur)
    .replace(/^const k = .*/m, `$& k.load(${slow});`)
    .concat('window.hero = hero;');
}

test.each(['excalibur', 'excalibur-dt', 'kaplay', 'kaplay-dt'])('%s drops taps on a loading screen', async (name) => {
  const page = await open(
    '/bundled/',
    { viewport: { width: 320, height: 200 } },
    serving(await bundle(withLoadingScreen(name))),
  );
  let jumps = 0;
  async function tapUntil(over) {
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    await tap(page, 7);
    // Load can only lengthen this wait, which is past `maxStall` or past the last moments before the first tick.
    await page.waitForTimeout(jumps ? 2100 : 300);
    await page.evaluate(`void ${over}`);
    await expectJumps(page, jumps);
    await tap(page, 1);
    await expectJumps(page, ++jumps);
  }
  await page.waitForFunction('window.loaded');
  await tapUntil('loaded()');
  if (name !== 'excalibur') return;

  await page.evaluate('game.stop()');
  await tapUntil('game.start()');
});

test('the scenes of a Phaser game share one menu, which rebinds a scene that has not begun', async () => {
  const page = await open('/bundled/', {}, serving(await bundle(withHero(`import './recipes/phaser-scenes.ts';`))));
  await page.getByRole('button', { name: 'Controls' }).click();
  await page.getByRole('button', { name: 'Jump: Space' }).click();
  await page.keyboard.press('KeyJ');
  await page.getByRole('button', { name: 'Jump: J' }).waitFor();
  await page.keyboard.press('Escape');
  await page.locator('canvas').click();
  await page.keyboard.press('Enter');
  await runTicks(page, 1);
  await page.keyboard.press('Space');
  await page.keyboard.press('KeyJ');
  await expectJumps(page, 1);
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

test.each(Object.entries(PHASERS))(
  'the pause menu works by keys and by mouse, and the prompt follows, in %s',
  async (_, phaser) => {
    const code = `
    import Phaser from 'phaser';
    import './recipes/phaser-menu.ts';
    const { prototype } = Phaser.Scenes.Systems;
    const { step } = prototype;
    prototype.step = function (...given) {
      step.apply(this, given);
      window.scene = this.scene;
      [window.hint, ...window.rows] = this.displayList.list;
    };`;
    const page = await open('/bundled/', {}, serving(await bundle(withHero(code), phaser)));
    await page.waitForFunction('window.scene');
    const textures = () => page.evaluate('scene.textures.getTextureKeys().filter((key) => /prompt/.test(key)).length');
    const width = await page.evaluate('hint.width');
    await page.evaluate('hint.setText("Press {jump} to jump, and {move} to run")');
    expect([await page.evaluate('hint.width'), await textures()]).toEqual([expect.toSatisfy((now) => now > width), 1]);
    const before = await page.evaluate('hint.width');
    await page.evaluate(() => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === 3, value: +(index === 3) }));
      const pad = { id: 'Xbox', index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons };
      let polls = 0;
      const idle = { ...pad, buttons: buttons.map(() => ({ pressed: false, value: 0 })) };
      navigator.getGamepads = () => [{ ...(++polls > 10 && polls < 20 ? pad : idle), timestamp: performance.now() }];
      dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: idle }));
    });
    await page.waitForFunction(`hint.width !== ${before}`);

    await page.keyboard.press('Escape');
    await page.waitForFunction('rows[1].alpha === 0.5');
    await page.keyboard.press('ArrowDown');
    await page.waitForFunction('rows[0].alpha === 0.5');
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('Space');
    await page.waitForFunction('!rows[0].visible');
    await expectJumps(page, 0);

    // Under this camera the middle of "Restart" is drawn at (88, 136).
    await page.evaluate('window.old = rows[1], void scene.cameras.main.setZoom(2).setScroll(30, -25)');
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Restart' }).waitFor({ state: 'attached' });
    await page.mouse.click(88, 136);
    await page.waitForFunction('rows[1] !== old');
    expect([await page.getByRole('button').count(), await textures()]).toEqual([0, 1]);
    await page.keyboard.press('Space');
    await expectJumps(page, 1);
    await page.keyboard.press('Escape');
    await page.waitForFunction('rows[0].visible');
    expect(await page.getByRole('button').count()).toBe(2);
  },
);
