import { beforeAll, describe, expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { advance, betweenFrames, bundle, PHASERS, serving } from './bundle.js';
import { playFrames, recordCrash, startGame } from './phaser-page.js';

const open = useChromium();

const GLOBALS = `
  import Phaser from 'phaser';
  import * as core from 'tickwise';
  import { createControls } from 'tickwise/bindings';
  import { createPause } from 'tickwise/dom';
  import * as plugin from 'tickwise/phaser';
  import { loadRecording, record, verify } from 'tickwise/replay';
  Object.assign(window, core, plugin, { Phaser, createControls, createPause, loadRecording, record, verify });`;

const ticks = (page, scene = 'a') => advance(page, `seen.${scene}.ticks`, 6);
const frames = (page) => advance(page, 'game.loop.frame', 3);

/** What a scene has read, once whatever is on its way has had time to arrive. */
async function seen(page, scene = 'a') {
  // A frame that catches up runs many ticks from before the presses, so those do not count.
  await frames(page);
  await ticks(page, scene);
  return page.evaluate(`seen.${scene}`);
}

describe.each(Object.entries(PHASERS))('%s', (name, phaser) => {
  const hasFixedMatter = name !== 'Phaser 3.60';
  let script;
  beforeAll(async () => {
    script = await bundle(GLOBALS, phaser);
  });

  async function start(setup, context) {
    const page = await open('/bundled/', { viewport: { width: 320, height: 200 }, ...context }, serving(script));
    await page.evaluate(startGame, setup);
    await page.waitForFunction('seen.a.ticks');
    expect(`Phaser ${await page.evaluate('Phaser.VERSION')}`).toContain(name);
    return page;
  }

  test.each([
    ['Arcade', { physics: 'arcade', world: { fps: 120 } }, 120, 'steps'],
    ['Matter', { physics: 'matter' }, 60, hasFixedMatter && 'steps'],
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
    else if (tickRate > 60) expect(counts.ticks).toBeGreaterThan(counts.steps);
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

  test.each([
    ['Arcade', { physics: 'arcade', world: { fps: 240 } }],
    ['the loop', { options: { tickRate: 240 } }],
  ])('on %s, no tick follows one that pauses or restarts its scene', async (_, setup) => {
    const page = await start(setup);
    await page.evaluate('void (a.onTick = () => (window.last ??= seen.a.ticks) && a.scene.pause())');
    await page.waitForFunction('a.sys.isPaused()');
    expect(await page.evaluate('seen.a.ticks - last')).toBe(0);

    await page.evaluate('a.onTick = () => seen.a.creates < 2 && a.scene.restart(), void a.scene.resume()');
    await page.waitForFunction('seen.a.creates > 1');
    expect((await seen(page)).creates).toBe(2);
  });

  test.each([
    ['Arcade', { physics: 'arcade' }],
    ['Matter', { physics: 'matter' }],
    ['frames', { options: { step: 'frame' } }],
    ['a scene that it pauses too', { physics: 'arcade' }, 'paused ? a.scene.pause() : a.scene.resume()'],
  ])('createPause stops the ticks and the bodies of %s', async (_, setup, onChange = '0') => {
    const page = await start(setup);
    await page.evaluate(`void createPause(a.controls, { onChange: (paused) => ${onChange} })`);
    await page.keyboard.press('Escape');
    await frames(page);
    const { ticks: before, steps } = await page.evaluate('seen.a');
    await page.keyboard.press('Space');
    await frames(page);
    expect(await page.evaluate('seen.a')).toMatchObject({ ticks: before, steps });

    await betweenFrames(page, async () => {
      await page.keyboard.press('Escape');
      await page.keyboard.press('Space');
    });
    const after = await seen(page);
    expect([after.jumps, after.steps > steps]).toEqual([1, !!setup.physics]);
  });

  test('a menu skips what is hidden or destroyed, slides, rests with its scene, and ends with the game', async () => {
    const page = await start();
    await page.evaluate(() => {
      window.own = [];
      window.rows = ['One', 'Two', 'Three', 'Volume'].map((text, row) => a.add.text(10, 20 * row, text));
      const items = rows.map((object) => ({ object, onSelect: () => own.push(object.text) }));
      items[3] = { object: rows[3], value: 0.5, onChange: (value) => own.push(value) };
      window.menu = sceneMenu(a, { items });
      scenePrompt(a, a.controls, '{jump}', 80, 45);
      rows[1].setVisible(false);
      rows[2].destroy();
    });
    await frames(page);
    for (const key of ['Enter', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
    await expect.poll(() => page.evaluate('own')).toEqual(['One', 0.6]);

    await page.evaluate('void a.sys.sleep()');
    expect(await page.getByRole('slider').count()).toBe(0);
    await page.evaluate('void a.sys.wake()');
    expect([await page.getByRole('slider').count(), await page.evaluate('menu.focused')]).toEqual([1, 3]);
    await page.evaluate('game.destroy(true)');
    await expect.poll(() => page.getByRole('slider').count()).toBe(0);
  });

  test('a drag that ends off the canvas reaches Phaser and the game', async () => {
    const page = await start();
    await page.evaluate(() => {
      window.own = [];
      for (const name of ['gameout', 'pointerupoutside']) a.input.on(name, () => own.push(name));
    });
    await page.mouse.move(80, 45);
    await page.mouse.down();
    await page.mouse.move(300, 180, { steps: 3 });
    await page.mouse.up();
    await expect.poll(() => page.evaluate('own')).toEqual(['gameout', 'pointerupoutside']);
    expect([(await seen(page)).fires, await page.evaluate('a.controls.actions.fire.down')]).toEqual([1, false]);
  });

  test('presses made in a paused scene never arrive, even if the game resumed the input meanwhile', async () => {
    const page = await start();
    await page.evaluate('a.controls.pause(), a.sys.pause(), a.controls.resume(), 0');
    for (let i = 0; i < 3; i++) await page.keyboard.press('Space');
    await page.evaluate('void a.sys.resume()');
    await page.keyboard.press('Space');
    expect((await seen(page)).jumps).toBe(1);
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

  test('ticks at its tickRate on any display, however the world is stepped', async () => {
    const page = await start();
    const accumulator = `for (this.owed = (this.owed ?? 0) + delta; this.owed >= 1000 / 60; this.owed -= 1000 / 60)`;
    const [arcade, matter] = [{ arcade: {} }, { matter: {} }];
    const byHand = { matter: { autoUpdate: false } };
    const disable = 'this.physics.disableUpdate?.() ?? this.events.off("update", this.physics.world.update)';
    const scenes = [
      { physics: arcade, inStep: true },
      { physics: matter, inStep: hasFixedMatter },
      { physics: { matter: { runner: { isFixed: true } } }, inStep: hasFixedMatter },
      { physics: arcade, later: disable },
      { physics: arcade, create: disable, later: 'this.physics.enableUpdate()', inStep: true },
      { physics: { arcade: { customUpdate: true } }, update: 'this.physics.world.update(0, delta)', inStep: true },
      { physics: { arcade: { customUpdate: true } }, tick: 'this.physics.world.step(1 / 60)', inStep: true },
      { physics: arcade, later: 'this.physics.world.setFPS(120)' },
      { physics: arcade, later: 'this.physics.world.setFPS(20)' },
      { physics: arcade, later: 'this.physics.world.timeScale = 4' },
      { physics: arcade, later: 'this.physics.world.fixedStep = false' },
      {
        physics: arcade,
        create: 'this.physics.world.timeScale = 2',
        later: 'this.physics.world.timeScale = 1',
        inStep: true,
      },
      { physics: arcade, create: 'this.physics.world.setFPS(240)', rate: 240, inStep: true },
      { physics: matter, later: 'this.matter.set30Hz()' },
      { physics: matter, later: 'this.matter.pause()' },
      { physics: matter, later: 'this.matter.world.engine.timing.timeScale = 0.25', inStep: hasFixedMatter },
      { physics: matter, later: 'this.matter.world.autoUpdate = false' },
      { physics: byHand },
      { physics: byHand, tick: 'this.matter.step(1000 / 60)', inStep: true },
      { physics: byHand, tick: 'this.matter.step(10)', options: { tickRate: 100 }, rate: 100, inStep: true },
      { physics: byHand, update: `${accumulator} this.matter.step(1000 / 60)`, inStep: true },
      { physics: byHand, update: 'this.matter.step(1000 / 60)' },
    ];
    for (const hertz of [30, 60, 75, 144]) {
      const results = await page.evaluate(playFrames, { scenes, hertz });
      results.forEach(({ ticks, steps, jumps, tickRate }, index) => {
        const { rate = 60, inStep } = scenes[index];
        const which = `${hertz} Hz, ${JSON.stringify(scenes[index])}`;
        expect({ tickRate, jumps }, which).toEqual({ tickRate: rate, jumps: 3 });
        expect(Math.abs(ticks - 2 * rate), which).toBeLessThanOrEqual(rate / 15);
        if (inStep) expect(ticks, which).toBe(steps);
      });
    }
  });

  test('with elapsed() it keeps real time, in slow motion too, and time away does not count', async () => {
    const page = await start();
    const scenes = [
      { options: { step: 'frame' } },
      { physics: { arcade: {} }, inStep: true },
      { physics: { arcade: {} }, later: 'this.physics.world.timeScale = 4', inStep: true },
      { physics: { arcade: {} }, later: 'this.physics.world.setFPS(120)', inStep: true },
    ];
    for (const [hertz, refocus] of [[30], [144], [30, true]]) {
      const results = await page.evaluate(playFrames, { scenes, hertz, timed: true, refocus });
      results.forEach(({ ms, ticks, steps, jumps }, index) => {
        expect(jumps).toBe(3);
        if (scenes[index].inStep) expect(ticks).toBe(steps);
        expect(Math.abs(ms - 2000), `${hertz} Hz, scene ${index}`).toBeLessThan(scenes[index].inStep ? 140 : 0.01);
      });
    }

    const lengths = await page.evaluate(() => {
      const lengths = [];
      sceneInput(a, { dt: elapsed() }, { step: 'frame', tick: ({ dt }) => lengths.push(Math.round(dt.ms)) });
      let time = 0;
      function frame(ms) {
        time += ms;
        game.step(time, 10);
      }
      for (const ms of [10, 10, 200, 5000]) frame(ms);
      for (const [leave, back] of [
        [() => a.sys.pause(), () => a.sys.resume()],
        [() => a.sys.sleep(), () => a.sys.wake()],
        [() => game.pause(), () => game.resume()],
        [() => game.onHidden(), () => game.onVisible()],
      ]) {
        leave();
        back();
        frame(700);
      }
      return lengths;
    });
    expect(lengths).toEqual([10, 10, 200, 250, 10, 10, 10, 10]);
  });

  test('a recording on each kind of step verifies through a pause, and after a step that threw', async () => {
    const page = await start({ physics: 'arcade' });
    for (const step of ['physics', 'loop', 'frame']) {
      expect(await page.evaluate(recordCrash, step), step).toMatchObject({
        paused: { ok: true },
        mended: { ok: true, ticks: 30 },
      });
    }
  });

  test("scenes that are given controls share the player's bindings, and leave them when they stop", async () => {
    const page = await start({ shared: true });
    await page.evaluate('a.controls.rebind("jump", ["KeyJ"]), a.scene.start("b"), 0');
    await page.waitForFunction('seen.b.ticks');
    await page.keyboard.press('Space');
    await page.keyboard.press('KeyJ');
    expect(await seen(page, 'b')).toMatchObject({ jumps: 1 });
    expect(await page.evaluate('controls.inputs.map((input) => input === b.controls)')).toEqual([true]);

    await expect(page.evaluate('sceneInput(b, controls)')).rejects.toThrow('{ controls }');
    await expect(page.evaluate('sceneInput(b, {}, { controls: b.controls })')).rejects.toThrow('createControls()');
    const last = await page.evaluate('controls.dispose(), seen.b.ticks');
    await frames(page);
    expect(await page.evaluate('seen.b.ticks')).toBe(last);
  });

  test('refuses what cannot work, and says why', async () => {
    const page = await start({ physics: 'arcade' });
    await expect(page.evaluate('sceneInput(new Phaser.Scene(), {})')).rejects.toThrow('in create()');
    await expect(page.evaluate('sceneInput(a, {}, { tick() {}, tickRate: 30 })')).rejects.toThrow('Did you mean 60?');
    expect(await page.evaluate('sceneInput(a, {}, { clock: (stamp) => stamp, maxStall: 5000 }).paused')).toBe(false);
    await expect(page.evaluate('sceneInput(a, {}, { step: "fram" })')).rejects.toThrow('Did you mean "frame"?');
  });
});
