import { beforeAll, describe, expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { advance, betweenFrames, bundle, PHASERS, serving } from './bundle.js';
import { startGame } from './phaser-page.js';

const open = useChromium();

const GLOBALS = `
  import Phaser from 'phaser';
  import * as core from 'tickwise';
  import * as plugin from 'tickwise/phaser';
  Object.assign(window, core, plugin, { Phaser });`;

const ticks = (page, scene = 'a') => advance(page, `seen.${scene}.ticks`, 6);
const frames = (page) => advance(page, 'game.loop.frame', 3);

/** What a scene has read, once whatever is on its way has had time to arrive. */
async function seen(page, scene = 'a') {
  await ticks(page, scene);
  return page.evaluate(`seen.${scene}`);
}

describe.each(Object.entries(PHASERS))('%s', (name, phaser) => {
  let script;
  beforeAll(async () => {
    script = await bundle(GLOBALS, phaser);
  });

  async function start(setup, context) {
    const page = await open('/bundled/', { viewport: { width: 320, height: 200 }, ...context }, serving(script));
    await page.evaluate(startGame, setup);
    await page.waitForFunction('seen.a.ticks');
    expect(`Phaser ${await page.evaluate('Phaser.VERSION[0]')}`).toBe(name);
    return page;
  }

  test.each([
    ['Arcade', { physics: 'arcade', world: { fps: 120 } }, 120, 'steps'],
    ['Matter', { physics: 'matter' }, 60, 'steps'],
    ['frames, for update() to read', { options: { inUpdate: true } }, 60, 'frames'],
    ['its own loop beside Arcade', { physics: 'arcade', options: { step: 'loop', tickRate: 200 } }, 200],
  ])('ticks with %s', async (_, setup, tickRate, clock = undefined) => {
    const page = await start(setup);
    await betweenFrames(page, async () => {
      for (let i = 0; i < 4; i++) await page.keyboard.press('Space');
    });
    const counts = await seen(page);
    expect(counts.jumps).toBe(4);
    expect(await page.evaluate('a.controls.tickRate')).toBe(tickRate);
    if (clock) expect(counts.ticks).toBe(counts[clock]);
    else expect(counts.ticks).toBeGreaterThan(counts.steps);
  });

  test('goes on ticking while Arcade has no body or is paused', async () => {
    const page = await start({ physics: 'arcade', body: false });
    await page.keyboard.press('Space');
    expect(await seen(page)).toMatchObject({ jumps: 1, steps: 0 });

    await page.evaluate('void a.physics.add.existing(a.add.rectangle(8, 8, 4, 4))');
    const [before, after] = [await seen(page), await seen(page)];
    expect(after.ticks - before.ticks).toBe(after.steps - before.steps);

    const steps = await page.evaluate('a.physics.pause(), seen.a.steps');
    await page.keyboard.press('Space');
    expect(await seen(page)).toMatchObject({ jumps: 2, steps });
  });

  test('a key held across a pause, a sleep or a restart neither sticks, presses again nor needs two presses', async () => {
    const page = await start({ physics: 'arcade' });
    let jumps = 0;
    for (const [leave, back] of [
      ['a.scene.pause()', 'a.scene.resume()'],
      ['a.scene.sleep()', 'a.scene.wake()'],
      ['game.pause()', 'game.resume()'],
      ['a.scene.stop()', 'game.scene.start("a")'],
      ['a.scene.restart()', '0'],
    ]) {
      const change = (code) => page.evaluate(`void ${code}`).then(() => frames(page));
      await page.keyboard.down('Space');
      await page.keyboard.down('KeyD');
      expect(await seen(page), leave).toMatchObject({ jumps: ++jumps, down: true, move: 1 });

      await change(leave);
      await change(back);
      expect(await seen(page), leave).toMatchObject({ jumps, down: false, move: 1 });
      await page.keyboard.down('Space');
      await page.keyboard.up('Space');
      await page.keyboard.down('Space');
      expect(await seen(page), leave).toMatchObject({ jumps: ++jumps, down: true });

      // This time the keys lift while the scene is away, and a tap is made there.
      await change(leave);
      await page.keyboard.up('Space');
      await page.keyboard.up('KeyD');
      if (back !== '0') await page.keyboard.press('Space');
      await change(back);
      expect(await seen(page), leave).toMatchObject({ jumps, down: false, move: 0 });
    }
    expect(await page.evaluate('seen.a.cancels')).toBeGreaterThanOrEqual(6);
  });

  test('the key that starts another scene does not press there, and the old scene lets go', async () => {
    const page = await start({ physics: 'matter' });
    const listeners =
      '["update", "pause"].map((name) => a.events.listenerCount(name) + game.events.listenerCount(name))';
    const running = await page.evaluate(listeners);
    await page.evaluate('void (a.onTick = () => a.controls.actions.jump.pressed && a.scene.start("b"))');
    await page.keyboard.down('KeyA');
    await page.keyboard.down('Space');
    await page.waitForFunction('seen.b.ticks');
    const left = await page.evaluate('seen.a');
    await page.keyboard.down('Space');
    expect(await seen(page, 'b')).toMatchObject({ jumps: 0, down: false, move: -1 });
    await page.keyboard.up('Space');
    await page.keyboard.press('Space');
    expect(await seen(page, 'b')).toMatchObject({ jumps: 1 });
    expect(await page.evaluate('seen.a')).toEqual(left);

    await page.evaluate('void b.scene.start("a")');
    await ticks(page);
    expect(await page.evaluate(listeners)).toEqual(running);
  });

  test("respects the game's own pause and dispose, and leaves the page when the game is destroyed", async () => {
    const page = await start();
    await page.evaluate('a.controls.pause(), a.sys.pause(), a.sys.resume(), 0');
    expect(await page.evaluate('a.controls.paused')).toBe(true);

    await page.evaluate('void (a.onTick = () => (window.last ??= seen.a.ticks) && a.controls.dispose())');
    await page.waitForFunction('window.last');
    await frames(page);
    expect(await page.evaluate('seen.a.ticks - last')).toBe(0);

    const devtools = await page.context().newCDPSession(page);
    const { objectId } = (await devtools.send('Runtime.evaluate', { expression: 'window' })).result;
    async function keyListeners() {
      const { listeners } = await devtools.send('DOMDebugger.getEventListeners', { objectId });
      return listeners.filter(({ type }) => type === 'keyup').length;
    }
    expect(await keyListeners()).toBeGreaterThan(1);
    await page.evaluate('game.destroy(true)');
    await expect.poll(keyListeners).toBe(0);
  });

  test("Phaser's own buttons, wheel and text entry work on controls that are bound", async () => {
    const page = await start({}, { hasTouch: true });
    await page.evaluate(() => {
      window.own = { downs: 0, ups: 0, wheels: 0, text: '' };
      const box = a.add.rectangle(80, 45, 160, 90).setInteractive();
      box.on('pointerdown', () => own.downs++).on('pointerup', () => own.ups++);
      box.on('wheel', () => own.wheels++);
      // Phaser may emit one queued key event several times in a frame.
      const met = new Set();
      a.input.keyboard.on('keydown', (event) => {
        if (!met.has(event)) own.text += event.key;
        met.add(event);
      });
      document.body.append(document.createElement('input'));
      document.body.style.height = '2000px';
    });
    await frames(page);
    await page.mouse.click(80, 45);
    await page.touchscreen.tap(80, 45);
    await page.keyboard.type('a d');
    expect(await page.evaluate('scrollY')).toBe(0);
    await page.mouse.wheel(0, 100);
    await expect.poll(() => page.evaluate('own')).toEqual({ downs: 2, ups: 2, wheels: 1, text: 'a d' });
    expect(await seen(page)).toMatchObject({ fires: 3, jumps: 1 });
    expect(await page.evaluate('scrollY')).toBe(0);

    await page.locator('input').click();
    await page.keyboard.type('a d');
    expect(await page.locator('input').inputValue()).toBe('a d');
    expect(await seen(page)).toMatchObject({ jumps: 1 });

    await page.mouse.click(80, 45);
    await page.keyboard.press('Space');
    expect(await seen(page)).toMatchObject({ jumps: 2 });
  });

  test('made in init(), it waits for the scene to load, and a press made meanwhile never arrives', async () => {
    const page = await start();
    let deliver;
    await page.route('**/level.txt', (route) => {
      deliver = () => route.fulfill({ body: 'level' });
    });
    await page.evaluate(() => {
      seen.slow = { ticks: 0, jumps: 0 };
      function tick({ jump }) {
        seen.slow.ticks++;
        seen.slow.jumps += jump.pressed;
      }
      function init() {
        sceneInput(this, { jump: button(['Space']) }, { tick });
      }
      function preload() {
        this.load.text('level', 'level.txt');
      }
      game.scene.add('slow', { init, preload }, true);
    });
    await expect.poll(() => deliver).toBeDefined();
    await page.keyboard.press('Space');
    await frames(page);
    expect(await page.evaluate('seen.slow.ticks')).toBe(0);
    await deliver();
    await ticks(page, 'slow');
    await page.keyboard.press('Space');
    expect(await seen(page, 'slow')).toMatchObject({ jumps: 1 });
  });

  test('refuses what cannot work, and says why', async () => {
    const page = await start({ physics: 'arcade' });
    await expect(page.evaluate('sceneInput(new Phaser.Scene(), {})')).rejects.toThrow('in create()');
    await expect(page.evaluate('sceneInput(a, {}, { tick() {}, tickRate: 30 })')).rejects.toThrow('Did you mean 60?');
    await expect(page.evaluate('sceneInput(a, {}, { step: "fram" })')).rejects.toThrow('Did you mean "frame"?');
  });
});
