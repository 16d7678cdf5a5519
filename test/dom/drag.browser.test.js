import { describe, expect, test } from 'vitest';
import { fingersOf } from './fingers.js';
import { read, useTestPage } from './open-page.js';

useTestPage({ hasTouch: true, isMobile: true });

const near = (x, y) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });
const seen = (page) => expect.poll(() => read(page));

describe('drags', () => {
  /** Returns what runs some ticks and gives the drags so far, in pixels of the canvas, which is 400 by 300. */
  async function watchDrags(page) {
    await page.evaluate(() => {
      mount({ grab: tw.drag(['MouseLeft', 'Touch']), at: tw.cursor() });
      window.drags = [];
    });
    return () =>
      page.evaluate(() => {
        const { grab, at } = game.input.actions;
        for (let i = 0; i < 8; i++) {
          game.input.tick();
          const pixels = [grab.startX * 400, grab.startY * 300, grab.x * 400, grab.y * 300, at.x * 400].map(Math.round);
          if (grab.released) drags.push(grab.cancelled ? 'cancelled' : pixels.join());
        }
        return drags;
      });
  }

  test('several between two ticks keep their own starts and ends, on and off the element', async ({ page }) => {
    const drags = await watchDrags(page);
    const touch = await fingersOf(page);
    for (const [from, to] of [
      [20, 200],
      [300, 600],
    ]) {
      await page.mouse.move(from, 30);
      await page.mouse.down();
      await page.mouse.move(to, 60, { steps: 3 });
      await page.mouse.up();
      await page.mouse.move(300, 90);
      await touch('Start', [1, from, 150]);
      await touch('Move', [1, to, 450]);
      await touch('End');
    }
    await expect
      .poll(drags)
      .toEqual(['20,30,200,60,200', '20,150,200,450,200', '300,30,600,60,400', '300,150,600,450,400']);
  });

  test('several that arrive while the page is blocked get a tick each from the running loop', async ({ page }) => {
    await page.evaluate(() => {
      const { input } = mount({ grab: tw.drag(['MouseLeft']) });
      const { grab } = input.actions;
      window.drags = [];
      tw.run(input, { tick: () => grab.released && drags.push([grab.startX, grab.x]) });
      canvas.addEventListener('pointerdown', () => stall(400), { once: true });
    });
    const cdp = await page.context().newCDPSession(page);
    const send = (type, x, buttons) =>
      cdp.send('Input.dispatchMouseEvent', { type: `mouse${type}`, x: x * 400, y: 50, button: 'left', buttons });
    const strokes = [
      [0.25, 0.5],
      [0.75, 1.5],
      [0.5, 0.125],
    ];
    await Promise.all(
      strokes.flatMap(([from, to]) => [send('Pressed', from, 1), send('Moved', to, 1), send('Released', to, 0)]),
    );
    await expect.poll(() => page.evaluate(() => drags)).toEqual(strokes);
  });

  test('a second finger neither presses nor moves it, and a touch that is taken away cancels', async ({ page }) => {
    const drags = await watchDrags(page);
    const touch = await fingersOf(page);
    await touch('Start', [1, 100, 100]);
    await touch('Start', [1, 100, 100], [2, 300, 200]);
    await touch('Move', [1, 120, 100], [2, 340, 200]);
    await seen(page).toMatchObject({ grab: { x: expect.closeTo(0.3, 2) }, at: { x: expect.closeTo(0.3, 2) } });
    await touch('End', [1, 120, 100]);
    await touch('End');
    await touch('Start', [1, 10, 10]);
    await touch('Cancel');
    await expect.poll(drags).toEqual(['100,100,120,100,120', 'cancelled']);
  });

  test('the cursor is over the element only while the mouse is, and not under what covers it', async ({ page }) => {
    await page.mouse.move(600, 10);
    await page.evaluate(() => {
      mount({ at: tw.cursor() });
      const cover = document.body.appendChild(document.createElement('div'));
      cover.style.cssText = 'position: absolute; left: 0; top: 0; width: 50px; height: 50px';
    });
    const over = () => expect.poll(() => page.evaluate(() => game.read() && game.input.actions.at.over));
    await over().toBe(false);
    for (const [x, expected] of [
      [100, true],
      [500, false],
      [399, true],
      [20, false],
    ]) {
      await page.mouse.move(x, 10);
      await over().toBe(expected);
    }
  });
});

describe('two fingers', () => {
  const mountBoard = (page) =>
    page.evaluate(() => {
      const [zoom, turn, pan, sum] = [['Wheel', 'Pinch'], ['Twist'], ['TouchPan'], ['TouchDrag']].map((it) =>
        tw.motion(it),
      );
      mount({ zoom, turn, pan, sum, chord: ['Control+WheelUp'] });
    });

  test('they pan once, pinch and twist, and a finger that comes or goes makes no jump', async ({ page }) => {
    await mountBoard(page);
    const touch = await fingersOf(page);
    await touch('Start', [1, 100, 100]);
    await touch('Start', [1, 100, 100], [2, 140, 100]);
    await touch('Move', [1, 180, 100], [2, 220, 100]);
    await seen(page).toMatchObject({ pan: near(80, 0), sum: near(160, 0), zoom: near(0, 0), turn: near(0, 0) });
    await touch('Move', [1, 160, 100], [2, 240, 100]);
    await seen(page).toMatchObject({ pan: near(80, 0), zoom: near(0, -4), turn: near(0, 0) });
    await touch('Move', [1, 200, 60], [2, 200, 140]);
    await seen(page).toMatchObject({ turn: near(90, 0) });
    await touch('Move', [1, 220, 100], [2, 180, 100]);
    await touch('Move', [1, 200, 120], [2, 200, 80]);
    await seen(page).toMatchObject({ pan: near(80, 0), zoom: near(0, 0), turn: near(270, 0) });
    await touch('End', [1, 200, 120]);
    await touch('Move', [2, 200, 110]);
    await seen(page).toMatchObject({ pan: near(80, 30), zoom: near(0, 0), turn: near(270, 0) });
  });

  test.for(['touch', 'trackpad'])('a pinch by %s zooms the page only while it is not bound', async (by, { page }) => {
    const cdp = await page.context().newCDPSession(page);
    const touch = await fingersOf(page);
    const apart = (half) => [1, -1].map((side, id) => [id, 200 + side * half, 150]);
    async function pinch() {
      if (by === 'trackpad') {
        return cdp.send('Input.synthesizePinchGesture', { x: 200, y: 150, scaleFactor: 2, gestureSourceType: 'mouse' });
      }
      await touch('Start', ...apart(80));
      for (const half of [100, 120, 140, 160]) await touch('Move', ...apart(half));
      await touch('End');
    }
    await page.evaluate(() => void mount({ zoom: tw.motion(['Pinch']), wheel: ['Control+WheelUp', 'WheelUp'] }));
    await pinch();
    await seen(page).toMatchObject({ zoom: near(0, -4), wheel: { presses: 0 } });
    expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
    await page.evaluate(() => game.input.rebind('zoom', []));
    // The compositor learns of the change with a later frame.
    await expect.poll(() => pinch().then(() => page.evaluate(() => visualViewport.scale))).toBeGreaterThan(1);
    expect((await read(page)).wheel.presses).toBe(0);
  });

  test("Safari's gesture events pinch and twist once, from a trackpad and not from the screen", async ({ page }) => {
    await mountBoard(page);
    const gesture = () =>
      page.evaluate(() => {
        const send = (type, scale, rotation) =>
          !canvas.dispatchEvent(Object.assign(new MouseEvent(type, { cancelable: true }), { scale, rotation }));
        const prevented = [send('gesturestart', 1, 0), send('gesturechange', 0.8, 10)];
        canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: 22, ctrlKey: true }));
        prevented.push(send('gesturechange', 0.5, 30));
        send('gestureend', 0.5, 30);
        return prevented.join();
      });
    expect(await gesture()).toBe('true,true,true');
    const touch = await fingersOf(page);
    await touch('Start', [1, 100, 100], [2, 200, 100]);
    expect(await gesture()).toBe('true,true,true');
    await touch('End');
    await page.evaluate(() => game.input.pause());
    expect(await gesture()).toBe('false,false,false');
    expect(await read(page)).toMatchObject({ zoom: near(0, 4), turn: near(30, 0) });
  });
});
