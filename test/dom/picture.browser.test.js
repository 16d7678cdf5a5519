import { expect, inject, onTestFinished, test } from 'vitest';
import { useFirefox } from '../support/firefox.js';
import { launchWebKit } from '../support/webkit.js';
import { startDisplay } from '../support/x11.js';
import { fingersOf } from './fingers.js';
import { read, useTestPage } from './open-page.js';

useTestPage({ hasTouch: true, viewport: { width: 800, height: 400 } });

const openFirefox = useFirefox();

const near = (x, y) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });

/** Puts a canvas of 200 by 100 pixels in two wrappers, each at the top left of the page, and styles them. */
const arrange = (page, own, parent = '', grandparent = '') =>
  page.evaluate(
    ([own, parent, grandparent]) => {
      const [outer, inner] = [document.createElement('div'), document.createElement('div')];
      const fixed = 'position: absolute; left: 0; top: 0; transform-origin: 0 0;';
      Object.assign(canvas, { width: 200, height: 100 });
      canvas.style.cssText = `${fixed} width: 200px; height: 100px; ${own}`;
      inner.style.cssText = fixed + parent;
      outer.style.cssText = fixed + grandparent;
      // The walk up the tree must cross a shadow root and a slot.
      outer.attachShadow({ mode: 'open' }).appendChild(inner).append(document.createElement('slot'));
      document.body.appendChild(outer).append(canvas);
    },
    [own, parent, grandparent],
  );

const SQUARE = 'width: 300px; height: 300px;';
const TURNED = 'transform: translate(300px, 0) rotate(90deg)';

// Each has the pixel at which a quarter across and a fifth down of the picture is, worked out from its style.
const LAYOUTS = [
  ['a border and padding', [60, 50], 'border: 4px solid; border-top-width: 24px; padding: 6px 30px 0 6px'],
  ['border-box sizing', [60, 32], 'box-sizing: border-box; border: 20px solid'],
  ['contain', [75, 105], `${SQUARE} object-fit: contain`],
  ['cover', [150, 60], `${SQUARE} object-fit: cover; object-position: left`],
  ['none, from the far corner', [140, 215], `${SQUARE} object-fit: none; object-position: right 10px bottom 5px`],
  ['scale-down', [100, 120], `${SQUARE} object-fit: scale-down`],
  ['contain inside padding', [85, 40], `${SQUARE} padding: 10px; object-fit: contain; object-position: 0 0`],
  ['a quarter turn', [280, 50], TURNED],
  ['a mirror', [150, 20], 'transform: translate(200px) scaleX(-1)'],
  ['a skew', [70, 20], 'transform: skewX(45deg)'],
  ['the single properties', [280, 100], 'translate: 300px; rotate: 90deg; scale: 2 1'],
  ['a turn about y', [150, 20], 'translate: 200px; rotate: y 180deg'],
  ["the ancestors' turn and stretch", [260, 50], '', 'transform: scale(1, 2)', TURNED],
  [
    'an odd angle with a border',
    [200, 85],
    'border: solid; border-width: 40px 0 0 10px',
    'translate: 200px; rotate: 45deg',
  ],
  ['zoom', [120, 60], 'border: 10px solid', 'zoom: 2'],
  [
    'perspective',
    [100, 40],
    'transform: matrix3d(1,0,0,-0.01, 0,1,0,0, 0,0,1,0, 0,0,0,1); left: 0; clip-path: inset(0 60% 0 0)',
  ],
];

test('a click is placed in the picture, whatever the style', async ({ page }) => {
  await page.evaluate(() => void mount({ at: tw.pointer() }));
  for (const [name, [x, y], ...styles] of LAYOUTS) {
    await arrange(page, ...styles);
    await page.mouse.click(x, y);
    expect.soft((await read(page)).at, name).toEqual(near(0.25, 0.2));
  }
});

async function openWebKit(path) {
  const display = await startDisplay();
  const page = await launchWebKit(display.name);
  onTestFinished(() => page.close().finally(display.close));
  await page.goto(inject('origin') + path);
  return page;
}

test.each([
  ['Firefox', openFirefox],
  ['WebKit', openWebKit],
])('%s describes those styles in ways that read the same', async (browser, open) => {
  const page = await open('/test/dom/page.html');
  await expect.poll(() => page.evaluate(() => 'mount' in window)).toBe(true);
  await page.evaluate(() => void mount({ at: tw.pointer() }));
  for (const [name, [clientX, clientY], ...styles] of LAYOUTS) {
    // With no GPU, WebKit draws a perspective flat.
    if (browser === 'WebKit' && name === 'perspective') continue;
    await arrange(page, ...styles);
    const at = await page.evaluate(
      (init) => {
        canvas.dispatchEvent(new PointerEvent('pointermove', init));
        return game.read().at;
      },
      { clientX, clientY, pointerType: 'mouse' },
    );
    expect.soft(at, name).toEqual(near(0.25, 0.2));
  }
});

test('a fullscreen canvas has bars, and escapes the turn of its ancestors', async ({ page }) => {
  await arrange(page, '', TURNED);
  await page.evaluate(() => {
    canvas.width = canvas.height = 400;
    mount({ at: tw.cursor(), tenth: [{ control: 'MouseLeft', region: [0.05, 0, 0.1, 1] }] });
    addEventListener('keydown', () => canvas.requestFullscreen());
  });
  await page.keyboard.press('f');
  await page.waitForFunction(() => document.fullscreenElement && canvas.offsetWidth === 800);
  await page.mouse.click(240, 100);
  expect(await read(page)).toMatchObject({ at: near(0.1, 0.25), tenth: { presses: 1 } });
  await page.mouse.move(100, 100);
  await expect.poll(() => page.evaluate(() => game.read() && game.input.actions.at.over)).toBe(false);
});

test("swipes, drags and regions go by a turned element's own sides", async ({ page }) => {
  await arrange(page, 'scale: 1.5', TURNED);
  await page.evaluate(() => {
    const right = [{ control: 'SwipeRight', region: [0, 0, 0.5, 1] }];
    mount({ right, others: ['SwipeUp', 'SwipeDown', 'SwipeLeft'], moved: tw.motion(['TouchDrag']) });
  });
  const touch = await fingersOf(page);
  await touch('Start', [1, 200, 50]);
  await touch('Move', [1, 190, 250]);
  await touch('End');
  await expect
    .poll(() => read(page))
    .toMatchObject({ right: { presses: 1 }, others: { presses: 0 }, moved: near(200, 10) });
});
