import { describe, expect, test } from 'vitest';
import { fingersOf } from './fingers.js';
import { useTestPage } from './open-page.js';

useTestPage({ hasTouch: true });

const loadUi = (page) => page.evaluate(`import('/src/ui/index.ts').then((ui) => void Object.assign(window, { ui }))`);
const heard = (page) => expect.poll(() => page.evaluate(() => log.join(' ')));

/** A game with no loop, which writes what it hears in `log`. `asked` counts the frames and timers that were asked for. */
const start = (page, options = {}) =>
  page.evaluate(({ repeat, timestep, ...sourceOptions }) => {
    window.asked = 0;
    window.pending = new Set();
    const { setTimeout, clearTimeout, setInterval, clearInterval } = window;
    window.setTimeout = (work, ms) => {
      const id = setTimeout(() => pending.delete(id) && work(), ms);
      return pending.add(id) && id;
    };
    window.setInterval = (work, ms) => [...pending.add(setInterval(work, ms))].at(-1);
    window.clearTimeout = (id) => pending.delete(id) && clearTimeout(id);
    window.clearInterval = (id) => pending.delete(id) && clearInterval(id);
    window.requestAnimationFrame = () => asked++;
    window.log = [];
    const actions = {
      move: tw.direction([tw.ARROWS, 'Swipe', 'PadLeftStick'], { repeat, buffer: 50 }),
      a: tw.button(['KeyA']),
      b: tw.button(['KeyB']),
      zoom: tw.motion(['Wheel']),
      ...(timestep && { dt: tw.elapsed() }),
    };
    window.input = tw.createInput(actions, { source: tw.browser(canvas, sourceOptions) });
    window.handlers = {
      move: ({ value }) => log.push(value),
      a: () => log.push('a'),
      b: () => log.push('b'),
      zoom: ({ y }) => log.push(`zoom${y}`),
    };
    window.stop = tw.listen(input, handlers);
    window.tap = (code) => {
      for (const type of ['keydown', 'keyup'])
        document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
    };
  }, options);

describe.each([false, true])('with elapsed() %s', (timestep) => {
  test("a handler runs inside the key's own task, with its stamp, and then the page is idle", async ({ page }) => {
    await start(page, { timestep });
    await page.evaluate(() => {
      handlers.a = (_, { time }) => log.push(time === event.timeStamp, navigator.userActivation.isActive);
      addEventListener('keydown', () => log.push('later listener'));
    });
    await page.keyboard.press('KeyA');
    await page.keyboard.press('ArrowUp');
    await page.mouse.move(50, 50);
    await page.mouse.wheel(0, 100);
    await heard(page).toBe('true true later listener up later listener zoom1');
    await expect.poll(() => page.evaluate(() => asked + pending.size)).toBe(0);
  });

  test('a held direction repeats, and never sooner than it should', async ({ page }) => {
    await start(page, { timestep, repeat: { delay: 200, interval: 50 } });
    await page.evaluate(() => {
      handlers.move = (_, { time }) => log.push(time);
    });
    await page.keyboard.down('ArrowLeft');
    await expect.poll(() => page.evaluate(() => log.length)).toBeGreaterThan(4);
    const times = await page.evaluate(() => log);
    expect(times[1] - times[0]).toBeGreaterThan(180);
    expect(times[4] - times[0]).toBeGreaterThan(330);
  });
});

test('presses come in their order, past a handler that throws, and not in a pause or after the end', async ({
  page,
}) => {
  await start(page);
  await page.evaluate(async () => {
    addEventListener('error', (event) => event.preventDefault() ?? log.push('error'));
    handlers.b = () => log.push('b') && undefined.fault;
    for (const code of ['KeyB', 'KeyA', 'KeyA', 'ArrowUp', 'KeyB', 'KeyA']) tap(code);
  });
  await heard(page).toBe('b error a a up b error a');
  await page.evaluate(async () => {
    log.length = 0;
    const pause = tw.createPause(input);
    for (const code of ['Escape', 'KeyA', 'Escape', 'ArrowDown']) tap(code);
    await new Promise(queueMicrotask);
    pause.dispose();
    input.rebind('a', ['KeyJ']);
    handlers.a = () => log.push('last') && stop();
    for (const code of ['KeyJ', 'KeyJ']) tap(code);
  });
  await heard(page).toBe('down last');
});

test('a pad is heard with no loop, and one flick is one move', async ({ page }) => {
  await start(page, { pollRate: 0 });
  await page.evaluate(() => {
    window.setPads = fakePads(window);
    setPads([{}]);
    setPads([{ axes: [0.58, 0.8] }]);
  });
  await heard(page).toBe('down');
  await page.evaluate(() => setPads([]));
  await expect.poll(() => page.evaluate(() => pending.size)).toBe(0);
});

test('fingers that swipe together are one move, a pinch is none, and a crooked start does not count', async ({
  page,
}) => {
  await start(page, { swipeDistance: 10 });
  const touch = await fingersOf(page);
  const strokes = [
    [
      [100, 50, 100, 150],
      [120, 50, 120, 150],
      [200, 50, 200, 150],
    ],
    [
      [180, 100, 220, 100],
      [160, 100, 240, 100],
      [80, 100, 320, 100],
    ],
    [
      [100, 100, 200, 100],
      [100, 100, 300, 100],
    ],
    [
      [100, 50],
      [112, 51],
      [114, 120],
    ],
    [
      [100, 100],
      [100, 80],
    ],
  ];
  for (const stroke of strokes) {
    for (const [step, places] of stroke.entries()) {
      const fingers = [0, 1].map((id) => [id, ...places.slice(id * 2, id * 2 + 2)]).slice(0, places.length / 2);
      await touch(step ? 'Move' : 'Start', ...fingers);
    }
    await touch('End');
  }
  await heard(page).toBe('right down up');
});

describe('aim and look', () => {
  const polled = (page, read) => expect.poll(() => page.evaluate(`game.input.tick() && ${read}`));

  test('aim is a true angle, also over an overlay and off the element', async ({ page }) => {
    await page.evaluate(() => {
      document.body.insertAdjacentHTML('beforeend', '<div style="position:fixed;inset:0 0 0 250px"></div>');
      mount({ gun: tw.aim() });
    });
    for (const [x, y, degrees] of [
      [100, 50, -135],
      [300, 250, 45],
      [600, 550, 45],
      [600, 150, 0],
    ]) {
      await page.mouse.move(x, y);
      await polled(page, 'Math.round(game.input.actions.gun.angle * 180 / Math.PI) + 0').toBe(degrees);
    }
    expect(await page.evaluate(() => game.input.actions.gun.over)).toBe(false);
  });

  test('a cursor alone follows a finger', async ({ page }) => {
    await page.evaluate(() => mount({ at: tw.cursor() }));
    const touch = await fingersOf(page);
    await touch('Start', [0, 380, 280]);
    for (const x of [340, 200, 40]) await touch('Move', [0, x, x / 2]);
    await polled(page, 'game.input.actions.at.x').toBeCloseTo(0.1, 2);
  });

  test('under pointerLock, a free mouse does not look and a pad does', async ({ page }) => {
    await page.evaluate(() => {
      tw.pointerLock(mount({ look: tw.motion(['MouseMove', 'PadRightStick']) }).source);
      window.setPads = fakePads(window);
    });
    await page.mouse.move(10, 10);
    await page.mouse.move(200, 200, { steps: 4 });
    expect(await page.evaluate(() => game.input.tick() && game.input.actions.look.x)).toBe(0);
    await page.evaluate(() => setPads([{ axes: [0, 0, 1, 0] }]));
    await polled(page, 'game.input.actions.look.x').toBeCloseTo(800 / 60, 1);
  });
});

test('a pause follows each way of losing the player, unless that is turned off', async ({ page }) => {
  await loadUi(page);
  const seen = await page.evaluate(async () => {
    const { input } = mount({ jump: tw.button(['Space']) });
    const menu = document.body.appendChild(ui.controlsMenu(input));
    const setPads = fakePads(window);
    const losses = {
      blur: () => ['blur', 'focus'].map((type) => dispatchEvent(new Event(type))),
      hidden() {
        for (const value of [true, false]) {
          Object.defineProperty(document, 'hidden', { value, configurable: true });
          document.dispatchEvent(new Event('visibilitychange'));
        }
      },
      pad: () => [[{}], []].map((pads) => setPads(pads)),
      pointerLock: () => document.dispatchEvent(new Event('pointerlockchange')),
      async menu() {
        await new Promise((onopen) => menu.addEventListener('open', onopen, { once: true }) ?? menu.show());
        menu.close();
      },
    };
    const seen = [];
    for (const [name, lose] of Object.entries(losses)) {
      for (const wanted of [undefined, false]) {
        const pause = tw.createPause(input, { on: { [name]: wanted }, onChange: (_, reason) => seen.push(reason) });
        await lose();
        pause.dispose();
      }
    }
    return seen;
  });
  expect(seen).toEqual(['blur', 'hidden', 'pad', 'pointerLock', 'menu']);
});

test('one Escape either works a menu or toggles the pause', async ({ page }) => {
  await loadUi(page);
  await page.evaluate(() => {
    const { input } = mount({ jump: tw.button(['Space']) });
    window.menu = document.body.appendChild(ui.controlsMenu(input));
    window.pause = tw.createPause(input);
  });
  const state = () => expect.poll(() => page.evaluate(() => [pause.paused, menu.open]));
  await page.keyboard.press('Escape');
  await state().toEqual([true, false]);
  await page.getByRole('button', { name: 'Controls' }).click();
  await page.getByRole('tablist').waitFor();
  await page.keyboard.press('Escape');
  await state().toEqual([true, false]);
  await page.keyboard.press('Escape');
  await state().toEqual([false, false]);
});
