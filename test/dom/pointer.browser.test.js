import { describe, expect, test } from 'vitest';
import { fingersOf } from './fingers.js';
import { read, useTestPage } from './open-page.js';

useTestPage({ hasTouch: true, deviceScaleFactor: 2 });

const ONCE = { presses: 1, releases: 1, cancels: 0, down: false };
const near = (x, y) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });
const seen = (page) => expect.poll(() => read(page));

describe('mouse', () => {
  test('all five buttons', async ({ page }) => {
    const names = { left: 'Left', right: 'Right', middle: 'Middle', back: 'Back', forward: 'Forward' };
    await page.evaluate((names) => {
      history.pushState(null, '', '#game');
      mount(Object.fromEntries(Object.entries(names).map(([name, side]) => [name, [`Mouse${side}`]])));
    }, names);
    const cdp = await page.context().newCDPSession(page);
    for (const [bit, button] of Object.keys(names).entries()) {
      await cdp.send('Input.dispatchMouseEvent', {
        type: 'mousePressed',
        x: 50,
        y: 50,
        button,
        buttons: 1 << bit,
        clickCount: 1,
      });
      expect((await read(page))[button].down).toBe(true);
      await cdp.send('Input.dispatchMouseEvent', {
        type: 'mouseReleased',
        x: 50,
        y: 50,
        button,
        buttons: 0,
        clickCount: 1,
      });
    }
    expect(Object.values(await read(page))).toEqual(Array(5).fill(ONCE));
    expect(page.url()).toMatch(/#game$/);
  });

  test('the position is right when the element is scaled and scrolled, and stops at its edge', async ({ page }) => {
    await page.evaluate(() => {
      canvas.style.cssText = 'margin: 600px 0 0 300px; transform: scale(1.5, 0.5)';
      mount({ at: tw.pointer(), right: [{ control: 'MouseLeft', region: [0.5, 0, 0.5, 1] }] });
      scrollTo(0, 500);
    });
    const box = await page.locator('canvas').boundingBox();
    await page.mouse.click(box.x + box.width / 4, box.y + box.height * 0.8);
    expect(await read(page)).toMatchObject({ at: near(0.25, 0.8), right: { presses: 0 } });
    await page.mouse.move(box.x + box.width * 0.75, box.y + box.height / 2);
    await page.mouse.down();
    await page.mouse.move(990, 5);
    await page.mouse.up();
    expect(await read(page)).toEqual({ at: { x: 1, y: 0 }, right: ONCE });
  });

  test('motion adds up, once, whichever event carries it', async ({ page }) => {
    await page.mouse.move(10, 10);
    await page.evaluate(() => void mount({ look: tw.motion(['MouseMove']) }));
    await page.mouse.move(210, 110, { steps: 10 });
    expect((await read(page)).look).toEqual({ x: 200, y: 100 });
    await page.evaluate(() => canvas.dispatchEvent(new MouseEvent('mousemove', { movementX: 7, bubbles: true })));
    expect((await read(page)).look).toEqual({ x: 207, y: 100 });
  });

  test('motion can be bound to a region', async ({ page }) => {
    await page.mouse.move(10, 10);
    await page.evaluate(() => void mount({ look: tw.motion([{ control: 'MouseMove', region: [0.5, 0, 0.5, 1] }]) }));
    for (const x of [100, 190, 210, 300]) await page.mouse.move(x, 10);
    expect((await read(page)).look).toEqual({ x: 110, y: 0 });
  });

  test('a nudge is not use, and a stroke is', async ({ page }) => {
    await page.mouse.move(10, 10);
    await page.evaluate(() => void mount({ a: ['KeyA'] }));
    const lastKind = () => page.evaluate(() => game.read() && game.input.lastDevice.kind);
    await page.keyboard.press('a');
    await page.mouse.move(14, 13);
    expect(await lastKind()).toBe('keyboard');
    await page.mouse.move(200, 100);
    expect(await lastKind()).toBe('mouse');
  });

  test('the wheel scrolls the page only while it is not bound and active', async ({ page }) => {
    await page.evaluate(() => void mount({ zoom: tw.motion(['Wheel']) }));
    await page.mouse.move(50, 250);
    await page.mouse.wheel(0, 240);
    await seen(page).toEqual({ zoom: { x: 0, y: 1 } });
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.evaluate(() => game.input.pause());
    await page.mouse.wheel(0, 240);
    await page.waitForFunction(() => scrollY > 0);
  });

  test("a turn under Control is the browser's, and one that a chord binds is the game's", async ({ page }) => {
    await page.evaluate(() => {
      mount({ next: ['WheelDown'], zoom: ['Alt+WheelDown'] });
      window.prevented = [];
      addEventListener('wheel', (event) => prevented.push(event.defaultPrevented));
    });
    await page.mouse.move(50, 250);
    for (const [index, modifier] of ['Alt', 'Control'].entries()) {
      await page.keyboard.down(modifier);
      await page.mouse.wheel(0, 240);
      await page.waitForFunction((count) => prevented.length > count, index);
      await page.keyboard.up(modifier);
    }
    expect(await page.evaluate('prevented')).toEqual([true, false]);
    await seen(page).toMatchObject({ next: { presses: 0 }, zoom: { presses: 1 } });
  });
});

describe('pointer lock', () => {
  const mountLock = (page) =>
    page.evaluate(() => {
      const { source } = mount({ fire: ['MouseLeft'], walk: ['KeyW'] });
      window.heard = [];
      window.lock = tw.pointerLock(source, {
        onChange: (locked) => heard.push(locked),
        onRefused: (error) => heard.push(`${error.code}: ${error.message}`),
      });
    });
  const heard = (page) => expect.poll(() => page.evaluate(() => window.heard));

  test('the locking click does not fire, the next does, and the end is heard', async ({ page }) => {
    await mountLock(page);
    await page.mouse.click(50, 50);
    await heard(page).toEqual([true]);
    expect((await read(page)).fire.presses).toBe(0);
    await page.mouse.down();
    await page.keyboard.down('w');
    await page.evaluate(() => lock.exit());
    await heard(page).toEqual([true, false]);
    expect(await read(page)).toMatchObject({ fire: { presses: 1, cancels: 1 }, walk: { presses: 1, cancels: 1 } });
  });

  test('raw movement is asked for, and done without where it is refused', async ({ page }) => {
    await mountLock(page);
    const result = await page.evaluate(async () => {
      const asked = [];
      canvas.requestPointerLock = async (options) => {
        asked.push(!!options?.unadjustedMovement);
        if (options) throw new DOMException('No raw movement', 'NotSupportedError');
      };
      return { given: await lock.request(), asked, heard };
    });
    expect(result).toEqual({ given: true, asked: [true, false], heard: [] });
  });

  test('a refusal is reported once, by promise, by event or by a missing method', async ({ page }) => {
    await mountLock(page);
    const answers = await page.evaluate(async () => {
      const refuse = () => void setTimeout(() => document.dispatchEvent(new Event('pointerlockerror')));
      const answers = [];
      for (const method of [() => Promise.reject(new Error('Too soon')), refuse, undefined]) {
        canvas.requestPointerLock = method;
        answers.push(await lock.request());
      }
      return answers;
    });
    expect(answers).toEqual([false, false, false]);
    await heard(page).toEqual(
      [/^pointer-lock: .*Too soon/, /no reason/, /refused/].map((text) => expect.stringMatching(text)),
    );
  });

  test('disposing ends the lock and gives the click back', async ({ page }) => {
    await mountLock(page);
    await page.mouse.click(50, 50);
    await heard(page).toEqual([true]);
    await page.evaluate(() => lock.dispose());
    await page.waitForFunction(() => !document.pointerLockElement);
    await page.mouse.click(50, 50);
    await seen(page).toMatchObject({ fire: { presses: 1 } });
  });
});

describe('touch', () => {
  test('fingers hold regions apart, by where each began', async ({ page }) => {
    await page.evaluate(() => {
      const half = (x) => [{ control: 'Touch', region: [x, 0, 0.5, 1] }];
      mount({ left: half(0), right: half(0.5), any: ['Touch', 'MouseLeft'], at: tw.pointer() });
    });
    const touch = await fingersOf(page);
    await touch('Start', [1, 100, 150]);
    await touch('Start', [1, 100, 150], [2, 300, 150]);
    await touch('Move', [1, 360, 30], [2, 300, 150]);
    await seen(page).toMatchObject({ left: { down: true }, right: { presses: 1, down: true }, at: near(0.9, 0.1) });
    await touch('End', [1, 360, 30]);
    await seen(page).toMatchObject({ left: ONCE, right: { down: true } });
    await touch('Cancel');
    await seen(page).toMatchObject({ right: { cancels: 1 }, any: { presses: 2, releases: 1, down: false } });
  });

  test('a swipe is one press, a drag is motion, and neither scrolls', async ({ page }) => {
    const ways = { Up: [0, -1], Down: [0, 1], Left: [-1, 0], Right: [1, 0] };
    await page.evaluate((ways) => {
      mount({ ...Object.fromEntries(ways.map((way) => [way, [`Swipe${way}`]])), drag: tw.motion(['TouchDrag']) });
    }, Object.keys(ways));
    const touch = await fingersOf(page);
    for (const [way, [x, y]] of Object.entries(ways)) {
      const before = await read(page);
      await touch('Start', [1, 200, 150]);
      for (const far of [40, 80, 120]) await touch('Move', [1, 200 + x * far, 150 + y * far]);
      await touch('End');
      await seen(page).toEqual({
        ...before,
        [way]: ONCE,
        drag: near(before.drag.x + 120 * x, before.drag.y + 120 * y),
      });
      expect(await page.evaluate(() => scrollY)).toBe(0);
    }
  });

  test('a tap is one press, no swipe and no mouse', async ({ page }) => {
    await page.evaluate(
      () =>
        void mount({ tap: ['Touch'], other: ['SwipeUp', 'SwipeDown', 'MouseLeft'], look: tw.motion(['MouseMove']) }),
    );
    await page.touchscreen.tap(50, 50);
    await page.touchscreen.tap(250, 250);
    await seen(page).toMatchObject({ tap: { presses: 2, releases: 2 }, other: { presses: 0 }, look: { x: 0, y: 0 } });
  });

  test('gestures are taken only while touch is bound and active', async ({ page }) => {
    const styles = await page.evaluate(() => {
      canvas.style.touchAction = 'pan-y';
      const { input } = mount({ a: ['Space'] });
      const steps = [() => {}, () => input.rebind('a', ['Touch']), input.pause, input.resume, input.dispose];
      return steps.map((step) => step() ?? getComputedStyle(canvas).touchAction);
    });
    expect(styles).toEqual(['pan-y', 'none', 'pan-y', 'none', 'pan-y']);
  });
});
