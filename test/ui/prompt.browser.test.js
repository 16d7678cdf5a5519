import { expect, test } from 'vitest';
import { PHONE, useChromium } from '../support/chromium.js';
import { keys, PAD, PAGE, pad, seen } from './helpers.js';

const open = useChromium();

async function openPrompts(context, prepare) {
  const page = await open(PAGE, context, prepare);
  await page.evaluate(() => {
    main.append(actionPrompt(start(), 'jump', { text: 'Press {control} to jump' }), actionPrompt(input, 'move'));
    main.append(actionPrompt(input, 'move', { direction: 'up' }));
  });
  return page;
}

async function labels(page) {
  await seen(page);
  return page
    .locator('tickwise-prompt')
    .getByRole('img')
    .evaluateAll((images) => images.map((image) => image.ariaLabel));
}

const withLayoutMap = (entries) => (page) =>
  page.addInitScript((entries) => {
    navigator.keyboard.getLayoutMap = () => (entries ? Promise.resolve(new Map(entries)) : Promise.reject(new Error()));
  }, entries);

test('a prompt follows the last device and any rebind', async () => {
  const page = await openPrompts({}, withLayoutMap([]));
  expect(await labels(page)).toEqual(['Space', 'W, A, S, D', 'W']);
  expect(await page.locator('tickwise-prompt').first().ariaSnapshot()).toBe(
    '- text: Press\n- img "Space"\n- text: to jump',
  );

  for (const [name, label] of [
    ['Xbox Wireless Controller', 'A'],
    ['Pro Controller', 'B'],
  ]) {
    await page.evaluate((name) => plug(name), name);
    await pad(page, PAD.north);
    expect(await labels(page)).toEqual([label, 'Left stick', 'Left stick']);
  }
  await page.evaluate(() => {
    input.rebind('move', [DPAD]);
    input.rebind('jump', ['Control+KeyJ']);
  });
  expect(await labels(page)).toEqual(['Ctrl + J', 'D-pad', 'D-pad up']);
  await page.evaluate(() => resetBindings(input, 'move') ?? input.rebind('jump', []));
  await keys(page, 'KeyP');
  expect(await labels(page)).toEqual(['Not bound', 'W, A, S, D', 'W']);
});

test('on a phone it names the on-screen control, or the touch that is bound', async () => {
  const page = await openPrompts(PHONE);
  expect(await labels(page)).toEqual(['Space', 'W, A, S, D', 'W']);
  await page.evaluate(() => main.append(touchControls(input, { right: ['jump'] })));
  expect(await labels(page)).toEqual(['Jump', 'W, A, S, D', 'W']);
  await page.evaluate(() => void Object.assign(main.lastChild, { right: undefined }));
  expect(await labels(page)).toEqual(['Jump', 'Move', 'Move up']);
  await page.evaluate(() => input.rebind('jump', ['Space', 'SwipeUp']));
  expect((await labels(page))[0]).toBe('Swipe up');
});

test('it does not name on-screen controls that the page has hidden', async () => {
  const page = await open(PAGE, PHONE);
  await page.evaluate(() => main.append(touchControls(start())));
  const label = () => expect.poll(() => page.evaluate(() => promptFor(input, 'jump').label));
  await label().toBe('Jump');
  await page.evaluate(() => main.toggleAttribute('hidden'));
  await label().toBe('Space');
  await page.evaluate(() => main.toggleAttribute('hidden'));
  await label().toBe('Jump');
});

test("keys are named by the browser's layout map", async () => {
  const page = await openPrompts({}, withLayoutMap(Object.entries({ KeyW: ',', KeyA: 'a', KeyS: 'o', KeyD: 'e' })));
  expect((await labels(page))[1]).toBe(',, A, O, E');
});

test('with no layout map, one key of an AZERTY keyboard teaches its neighbours', async () => {
  const page = await openPrompts({}, withLayoutMap(undefined));
  const type = (init) => page.evaluate((init) => dispatchEvent(new KeyboardEvent('keydown', init)), init);
  await type({ code: 'KeyS', key: 'ß', altKey: true });
  await type({ code: 'KeyD', key: 'Process' });
  await type({ code: 'KeyW', key: 'z' });
  expect((await labels(page))[1]).toBe('Z, Q, S, D');
});

test('a glyph drawn on a canvas is the picture that its SVG is, and fits its own size', async () => {
  const page = await open(PAGE);
  const results = await page.evaluate(async () => {
    const controls = createControls({ act: button([]) }, { source });
    const ink = (draw, width) => {
      const context = new OffscreenCanvas(width * 4 + 16, 112).getContext('2d');
      draw(context);
      const { data } = context.getImageData(0, 0, context.canvas.width, 112);
      return Array.from({ length: data.length / 4 }, (_, index) => data[index * 4 + 3] > 127);
    };
    const results = [];
    for (const control of ['PadSouth', 'PadLeft', 'PadLeftTrigger', 'WheelDown', 'ArrowLeft', 'Control+KeyS']) {
      controls.rebind('act', [control]);
      const { glyph } = promptFor(controls, 'act');
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(glyph.svg)}` });
      await image.decode();
      const drawn = ink((context) => glyph.draw(context, 8, 8, 96), glyph.width);
      // An SVG image is cut off at its edges, and a drawing is not.
      const decoded = ink((context) => context.drawImage(image, 8, 8, glyph.width * 4, 96), glyph.width);
      const differing = drawn.filter((pixel, index) => pixel !== decoded[index]).length;
      results.push(differing / drawn.filter(Boolean).length);
    }
    return results;
  });
  for (const share of results) expect(share).toBeLessThan(0.2);
});

test('a prompt on controls follows a pad with no input and no tick', async () => {
  const page = await open(PAGE);
  await page.evaluate(() => {
    main.append(actionPrompt(createControls({ jump: button(['Space', 'PadSouth']) }, { source }), 'jump'));
    plug('Xbox Wireless Controller');
  });
  await page.getByRole('img', { name: 'Space', exact: true }).waitFor();
  await page.evaluate(() => {
    navigator.getGamepads()[0].buttons[3].value = 1;
  });
  await page.getByRole('img', { name: 'A', exact: true }).waitFor();
});

test('a prompt follows the keys and the mouse, and leaves a pad that is unplugged or unknown', async () => {
  const page = await open(PAGE);
  await page.evaluate(() => {
    main.append(actionPrompt(start(), 'fire'), actionPrompt(input, { menu: 'confirm' }));
    main.append(actionPrompt(input, { menu: 'back' }));
  });
  await page.mouse.click(500, 500);
  expect(await labels(page)).toEqual(['Left click', 'Left click', 'Esc']);
  await keys(page, 'ArrowLeft');
  expect(await labels(page)).toEqual(['F', 'Enter', 'Esc']);
  await page.evaluate(() => plug('Xbox'));
  await pad(page, PAD.north);
  expect(await labels(page)).toEqual(['RT', 'A', 'B']);
  await page.evaluate(() => unplug(0));
  expect(await labels(page)).toEqual(['F', 'Enter', 'Esc']);
  await page.evaluate(() => plug('Odd pad', ''));
  await pad(page, 5);
  expect(await labels(page)).toEqual(['Left click', 'Button 0', 'Button 1']);
});

test('drawPrompt keeps to the alignment and the width, returns what it drew, and leaves the context as it was', async () => {
  const page = await open(PAGE);
  const drawn = await page.evaluate(() => {
    const text = 'Press {jump} to jump, {move.up} to climb, {menu.back} to leave';
    start();
    return [['left'], ['center'], ['right'], ['left', 150], ['left', 20]].map(([textAlign, maxWidth]) => {
      const context = Object.assign(new OffscreenCanvas(1600, 600).getContext('2d'), { font: '20px serif', textAlign });
      const width = drawPrompt(context, input, text, 800, 50, { maxWidth });
      const { data } = context.getImageData(0, 0, 1600, 600);
      const inked = [...Array(1600 * 600).keys()].filter((at) => data[at * 4 + 3]);
      const columns = [...new Set(inked.map((at) => at % 1600))];
      const kept = context.textAlign === textAlign && context.getTransform().isIdentity;
      const size = measurePrompt(context, input, text, { maxWidth });
      return {
        width,
        left: Math.min(...columns),
        right: Math.max(...columns),
        bottom: inked.at(-1) / 1600,
        kept,
        size,
      };
    });
  });
  for (const [index, { width, left, right, kept, size }] of drawn.entries()) {
    expect(Math.abs(left - (800 - width * [0, 0.5, 1, 0, 0][index]))).toBeLessThan(4);
    expect(Math.abs(right - left - width)).toBeLessThan(5);
    expect([kept, size.width]).toEqual([true, width]);
  }
  expect(drawn[3].width).toBeLessThanOrEqual(150);
  expect(drawn[3].bottom).toBeGreaterThan(drawn[3].size.height);
  expect(drawn[3].size.height).toBeGreaterThanOrEqual(90);
  const misspelt = () => drawPrompt(new OffscreenCanvas(9, 9).getContext('2d'), input, '{jmup}', 0, 0);
  await expect(page.evaluate(misspelt)).rejects.toThrow(/"jump"/);
});

test('a no-break space keeps a glyph with its word', async () => {
  const page = await open(PAGE);
  const heights = await page.evaluate(() => {
    start();
    const context = new OffscreenCanvas(9, 9).getContext('2d');
    const options = { maxWidth: 10, lineHeight: 1 };
    return ['{jump} Jump', '{jump}\u00a0Jump'].map((text) => measurePrompt(context, input, text, options).height);
  });
  expect(heights).toEqual([2, 1]);
});

test('with no pad, prompts, closed menus and navigations run no timer and no frame', async () => {
  const page = await open(PAGE, {}, (page) => page.clock.install());
  await page.evaluate(() => {
    window.runs = 0;
    for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame']) {
      const real = window[name];
      window[name] = (run, delay) => real(() => run(runs++), delay);
    }
    const canvas = main.appendChild(document.createElement('canvas'));
    main.append(actionPrompt(start(), 'jump'), controlsMenu(input), touchControls(input));
    navigate(main, source);
    canvasMenu(source, { items: [{ label: 'Play', x: 0, y: 0, width: canvas.width, height: 9 }] });
    plug('Xbox');
  });
  await page.clock.runFor(100);
  await page.evaluate(() => unplug(0));
  await page.clock.runFor(100);
  const withPad = await page.evaluate(() => runs);
  expect(withPad).toBeGreaterThan(0);
  await page.clock.runFor(3000);
  expect(await page.evaluate(() => runs)).toBe(withPad);
});
