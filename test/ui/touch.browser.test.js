import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { keys, seen } from './helpers.js';
import { expectSeen, phoneWith } from './phone.js';

const open = useChromium();

const openPhone = (game = 'plain', options = {}) =>
  phoneWith(open, ([game, options]) => main.append(touchControls(start(game), options)), [game, options]);

test('two fingers move and jump at once, and it replays', async () => {
  const { page, at, put, lift } = await openPhone();
  // As text, because Vitest would rewrite the import.
  await page.evaluate(`import('/src/replay/index.ts').then((replay) => {
    Object.assign(window, { replay, recorder: replay.record(input) });
  })`);
  await put(1, await at('move'));
  await put(1, await at('move', 1, 0));
  await put(2, await at('jump'));
  await expectSeen(page, { pressed: ['jump'], down: ['jump'], x: expect.closeTo(1, 2) });
  await lift(2);
  await put(1, await at('move', 0, -0.35));
  await expectSeen(page, { down: [], x: expect.closeTo(0, 1), y: expect.closeTo(-0.5, 1) });
  await lift(1);
  await expectSeen(page, { pressed: ['jump'], cancelled: [], x: 0, y: 0 });

  const jumps = await page.evaluate(() => {
    const player = replay.play(replay.loadRecording(recorder.save()), input.definitions);
    const found = [];
    while (player.tick()) if (player.actions.jump.pressed) found.push(Math.round(player.actions.move.x));
    return found;
  });
  expect(jumps).toEqual([1]);
  expect(await page.evaluate(() => input.lastDevice.kind)).toBe('touch');
});

test('a finger slides from button to button, two can share one, and a lost touch cancels', async () => {
  const { page, at, put, lift, cancel } = await openPhone();
  await put(1, await at('jump'));
  await put(1, await at('dash'));
  await expectSeen(page, { pressed: expect.arrayContaining(['jump', 'dash']), down: ['dash'] });
  await put(2, await at('dash', 0.2));
  await lift(1);
  await expectSeen(page, { down: ['dash'] });
  await put(2, { x: 200, y: 200 });
  await expectSeen(page, { down: [], cancelled: [] });
  await put(2, await at('fire'));
  await expectSeen(page, { down: ['fire'] });
  await cancel();
  await expectSeen(page, { down: [], cancelled: ['fire'] });
  expect((await seen(page)).pressed).toHaveLength(3);
});

test('a floating stick is centred where the finger lands, and presses keys if that is all there is', async () => {
  const { page, put } = await openPhone('plain', { left: [{ stick: 'move', floating: true }], right: ['jump'] });
  await page.evaluate(() => input.rebind('move', [WASD]));
  await put(1, { x: 150, y: 450 });
  await expectSeen(page, { x: 0, y: 0 });
  await put(1, { x: 100, y: 500 });
  await expectSeen(page, { x: expect.closeTo(-Math.SQRT1_2, 2), y: expect.closeTo(Math.SQRT1_2, 2) });
});

test('a button presses its action after any rebind', async () => {
  const { page, at, put } = await openPhone();
  await page.evaluate(() => {
    input.rebind('dash', ['PadSouth', 'KeyJ']);
    input.rebind('jump', ['Control+KeyJ']);
  });
  await put(1, await at('jump'));
  await expectSeen(page, { pressed: ['jump'] });
});

test("a d-pad works an axis and a button, and is not also the game's own touch", async () => {
  const dpad = { dpad: { x: 'shift', up: 'hardDrop' }, diagonals: false };
  const { page, at, put } = await openPhone('contexts', { left: [dpad] });
  await put(1, await at('shift', -0.7, -0.6));
  await expectSeen(page, { x: -1, pressed: [] });
  await put(1, await at('shift', 0.1, -0.8));
  await expectSeen(page, { x: 0, pressed: ['hardDrop'] });
  await put(2, { x: 200, y: 200 });
  await expectSeen(page, { pressed: ['hardDrop', 'poke'], down: ['hardDrop', 'poke'] });
});

test('an axis lies the way that its keys do, and one with a single side is a button', async () => {
  const { page, at, put } = await openPhone('axes');
  await put(1, await at('throttle', 0, -0.9));
  await put(2, await at('brake'));
  await seen(page);
  expect(await page.evaluate(() => [input.actions.throttle.value, input.actions.brake.value])).toEqual([1, 1]);
  await page.evaluate(() => main.appendChild(controlsMenu(input)).show());
  await page.getByRole('tab', { name: 'Keyboard' }).tap();
  expect(await page.locator('.name').allInnerTexts()).toEqual(['Throttle down', 'Throttle up', 'Brake']);
});

test('widgets follow the context, and a finger left down does not press the next one', async () => {
  const { page, at, put, lift } = await openPhone('contexts');
  await put(1, await at('hardDrop'));
  await expectSeen(page, { pressed: ['hardDrop'] });
  await page.evaluate(() => input.setContexts(['menu']));
  expect(await page.getByRole('button').allTextContents()).toEqual(['Confirm']);
  await put(1, await at('confirm', 0.3));
  await lift(1);
  await expectSeen(page, { pressed: ['hardDrop'], cancelled: ['hardDrop'] });
});

test('they hide at a key, return at a touch, and keep inside the safe area', async () => {
  const { page, at, put } = await openPhone();
  await keys(page, 'KeyW');
  expect(await page.getByRole('button').count()).toBe(0);
  await put(1, { x: 200, y: 200 });
  const before = await at('move');
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setSafeAreaInsetsOverride', { insets: { left: 20, bottom: 34 } });
  await expect.poll(() => at('move')).toEqual({ x: expect.closeTo(before.x + 20), y: expect.closeTo(before.y - 34) });
  await expect(page.evaluate(() => touchControls(input, { left: [{ dpad: 'jump' }] }))).rejects.toThrow(/a stick or/);
});

test('a widget presses its action alone, whatever it is bound to', async () => {
  const { page, at, put, lift } = await phoneWith(open, () => {
    const input = start({ jump: button(['PadSouth']), talk: button(['PadSouth']), wave: button([]), move: stick([]) });
    main.append(touchControls(input));
    input.rebind('talk', []);
  });
  for (const name of ['jump', 'talk', 'wave']) {
    await put(1, await at(name));
    await lift(1);
    await seen(page);
  }
  await put(1, await at('move', 0.4, 0));
  await expectSeen(page, { pressed: ['jump', 'talk', 'wave'], x: expect.closeTo(0.62, 1) });
  expect(await page.evaluate(() => JSON.parse(saveBindings(input)).actions)).toEqual({ talk: { pad: [] } });
});

test('those of two inputs keep apart, also under a floating stick, and press only their own', async () => {
  const { page, at, put, lift } = await phoneWith(open, () => {
    window.system = createInput(
      { mute: button(['KeyM']), jump: button([]), pause: button([]) },
      { source, maxStall: Infinity },
    );
    main.append(
      touchControls(system, { left: ['mute'], topRight: ['pause'] }),
      touchControls(start(), { left: [{ stick: 'move', floating: true }], right: ['jump'], topRight: ['dash'] }),
    );
  });
  const boxes = await Promise.all((await page.locator('.widget').all()).map((widget) => widget.boundingBox()));
  const meet = (a, b) =>
    a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  expect([boxes.length, boxes.filter((a) => boxes.some((b) => meet(a, b)))]).toEqual([5, []]);
  expect((await at('pause')).y).toBeLessThan(60);
  for (const name of ['mute', 'pause', 'jump', 'dash']) {
    await put(1, await at(name));
    await lift(1);
  }
  await expectSeen(page, { pressed: ['jump', 'dash'] });
  const pressed = () => system.tick() && Object.keys(system.actions).filter((name) => system.actions[name].pressed);
  expect(await page.evaluate(pressed)).toEqual(['mute', 'pause']);
});

test("with controls they follow the scenes' inputs, and a finger left down presses nothing in the next", async () => {
  const { page, at, put, lift } = await phoneWith(open, () => {
    const all = { jump: button(['Space']), pause: button(['Escape']) };
    window.controls = createControls(all, { source });
    const PATIENT = { maxStall: Infinity };
    window.scenes = {
      play: () => controls.input(all, PATIENT),
      paused: () => controls.input({ pause: all.pause }, PATIENT),
    };
    window.scene = scenes.play();
    main.append(touchControls(controls, { topRight: ['pause'] }));
  });
  const paused = () => page.evaluate(() => scene.tick() && scene.actions.pause.pressed);
  const labels = () => page.getByRole('button').allTextContents();
  await put(1, await at('pause'));
  expect([await labels(), await paused()]).toEqual([['Jump', 'Pause'], true]);
  await page.evaluate(() => {
    scene.dispose();
    window.scene = scenes.paused();
  });
  await put(1, await at('pause', 0.2));
  expect([await labels(), await paused()]).toEqual([['Pause'], false]);
  await lift(1);
  await put(1, await at('pause'));
  expect(await paused()).toBe(true);
});

test.each([
  ['the page is left', () => dispatchEvent(new Event('pagehide'))],
  [
    'a native menu opens',
    () => document.body.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true })) && window.seen(),
  ],
])('when %s, the fingers are forgotten and the stick works again', async (_, interrupt) => {
  const { page, at, put } = await openPhone();
  await put(1, await at('move', 0.8, 0));
  await put(2, await at('jump'));
  await expectSeen(page, { x: expect.closeTo(1, 2), down: ['jump'] });
  await page.evaluate(interrupt);
  await put(2, await at('jump', 0.2));
  await expectSeen(page, { x: 0, down: [], pressed: ['jump'], cancelled: ['jump'] });
  await put(3, await at('move', -0.8, 0));
  await expectSeen(page, { x: expect.closeTo(-1, 2) });
});

test('they press an input of controls that hears only the touch screen, and follow a change of their options', async () => {
  const { page, at, put } = await phoneWith(open, () => {
    const actions = { jump: button(['Space']), dash: button(['KeyX']) };
    const controls = createControls(actions, { source });
    window.game = controls.input(actions, { devices: [source.touch], maxStall: Infinity });
    window.screenControls = main.appendChild(touchControls(controls, { right: ['jump'] }));
  });
  await page.evaluate(() => Object.assign(screenControls, { right: ['dash'] }).updateComplete);
  await put(1, await at('dash'));
  await page.waitForFunction(() => game.tick() && game.actions.dash.down);
  expect(await page.locator('[data-action=jump]').count()).toBe(0);
});

test('a stick aims a cursor, and holds a button while it is pushed', async () => {
  const { page, at, put, lift } = await phoneWith(open, () => {
    start({ move: stick([WASD]), aim: cursor(), fire: button(['MouseLeft']) });
    main.append(touchControls(input, { left: ['move'], right: [{ stick: 'aim', hold: 'fire' }] }));
  });
  await put(1, await at('aim'));
  await put(2, await at('move', 0.9, 0));
  await expectSeen(page, { x: expect.closeTo(1, 2), pressed: [] });
  await put(1, await at('aim', -0.6, -0.8));
  await put(1, await at('aim', 0.6, -0.8));
  await expectSeen(page, { pressed: ['fire'], down: ['fire'] });
  await lift(1);
  await expectSeen(page, { pressed: ['fire'], down: [] });
  const aim = await page.evaluate(() => ({ ...input.actions.aim }));
  expect(aim).toMatchObject({ steered: true, directionX: expect.closeTo(0.6, 1), directionY: expect.closeTo(-0.8, 1) });
});

test('a button that is listed under both thumbs stays under both', async () => {
  const { page } = await openPhone('plain', { left: ['jump'], right: ['jump'] });
  await page.evaluate(() => input.rebind('dash', []));
  expect(await page.locator('[data-action=jump]').count()).toBe(2);
});
