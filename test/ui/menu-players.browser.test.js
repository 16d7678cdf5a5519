import { expect, test } from 'vitest';
import { PHONE, useChromium } from '../support/chromium.js';
import {
  addMenu,
  bindingsOf,
  clickAt,
  expectAccessible,
  focused,
  keys,
  named,
  PAD,
  PAGE,
  pad,
  seen,
} from './helpers.js';

// What the menu offers depends on the player's devices, and on the game's other inputs.

const open = useChromium();
const { south, east, select, down } = PAD;

/** Runs `setUp` in the page, and shows the menu of what it returns. */
async function showMenu(setUp, context) {
  const page = await open(PAGE, context);
  await page.evaluate(`window.menu = main.appendChild(controlsMenu((${setUp})())); menu.show()`);
  await named(page, 'Done').waitFor();
  return page;
}

const question = (page) => page.locator('[part=question]');
const choices = (page) => question(page).getByRole('button').allTextContents();
const tabs = (page) => page.getByRole('tab').allTextContents();
const selected = (page) => page.getByRole('tab', { selected: true }).textContent();
const isOpen = (page) => page.evaluate(() => menu.open);
const switches = (page) => page.getByRole('switch').evaluateAll((all) => all.map((one) => one.ariaLabel.split(':')[0]));

async function resetAll(page) {
  await named(page, 'Reset all').click();
  await named(page, 'Reset').click();
  await page.getByText('All controls are reset.').waitFor();
}

test('a player is offered only their own devices', async () => {
  const page = await showMenu(() => {
    start('plain', { devices: [source.keyboard] }).rebind('fire', ['MouseLeft']);
    return input;
  });
  expect(await tabs(page)).toEqual(['Keyboard']);
  expect(await page.getByRole('listitem').filter({ hasText: 'Fire' }).textContent()).toContain('Not bound');
  await named(page, 'Add to Fire').click();
  expect(await question(page).textContent()).not.toMatch(/click/i);
  await keys(page, 'Escape');

  await page.evaluate(() => [menu.close(), input.setDevices([source.mouse]), menu.show()]);
  await named(page, 'Add to Dash').click();
  expect(await question(page).textContent()).not.toContain('Press a key');
  await page.getByText('Click or scroll here').click({ button: 'middle' });
  expect(await bindingsOf(page, 'dash')).toContain('MouseMiddle');
});

test('the second half of a double click chooses nothing', async () => {
  const page = await showMenu(() => start());
  // Over the place of each part of the question in turn.
  for (const part of ['[part=mouse]', 'button >> nth=0']) {
    await named(page, 'Jump: Space').click();
    const { x, y } = await question(page).locator(part).boundingBox();
    await keys(page, 'Escape');
    await named(page, 'Jump: Space').evaluate(
      (chip, at) => {
        chip.style.cssText = `position: fixed; z-index: 1; left: ${at.x}px; top: ${at.y}px`;
      },
      { x, y },
    );
    // The browser is told when each press happened, so a slow machine cannot part them.
    const session = await page.context().newCDPSession(page);
    const timestamp = Date.now() / 1000;
    for (const clickCount of [1, 2]) {
      for (const type of ['mousePressed', 'mouseReleased']) {
        await session.send('Input.dispatchMouseEvent', {
          type,
          x: x + 20,
          y: y + 20,
          button: 'left',
          clickCount,
          timestamp,
        });
      }
    }
    expect(await question(page).textContent()).toContain('Press a key.');
    await keys(page, 'Escape');
    await named(page, 'Jump: Space').evaluate((chip) => chip.removeAttribute('style'));
  }
  expect(await bindingsOf(page, 'jump')).toEqual(['Space', 'PadSouth']);
});

test('the second half of a double click on Done is not for the game, and a later click is', async () => {
  const page = await showMenu(() => {
    main.style.cssText = 'position: fixed; inset: 0; width: auto; height: auto';
    return start();
  });
  const { x, y } = await named(page, 'Done').boundingBox();
  const session = await page.context().newCDPSession(page);
  const began = Date.now() / 1000;
  async function click(clickCount, timestamp) {
    for (const type of ['mousePressed', 'mouseReleased']) {
      await session.send('Input.dispatchMouseEvent', {
        type,
        x: x + 9,
        y: y + 9,
        button: 'left',
        clickCount,
        timestamp,
      });
    }
  }
  await click(1, began);
  await click(2, began + 0.1);
  expect([await isOpen(page), (await seen(page)).pressed]).toEqual([false, []]);
  await click(1, began + 1);
  expect((await seen(page)).pressed).toEqual(['fire']);
});

test("a pad's question names a pad's button, and shows none that it cannot reach", async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await page.evaluate(() => plug('Xbox'));
  await pad(page, select);
  await named(page, 'Done').waitFor();
  await pad(page, down, south);
  expect(await page.locator('#detail').textContent()).toBe(
    'Press a button on the gamepad. To cancel, press View or wait.',
  );
  expect(await choices(page)).toEqual([]);
  await pad(page, select);
  await named(page, 'Jump: A').click();
  expect(await choices(page)).toEqual(['Remove', 'Cancel']);
});

test('when the pad that opened it drops out, another can close it', async () => {
  const page = await showMenu(() => {
    createInput({}, { source });
    plug('First');
    return start('plain', { devices: [source.devices.at(-1)] });
  });
  await pad(page, down, south);
  await page.evaluate(() => plug('Second'));
  await pad(page, east);
  expect(await question(page).isVisible()).toBe(true);
  await page.evaluate(() => unplug(0));
  await page.getByText('Nothing is changed.').waitFor();
  await pad(page, east);
  expect(await isOpen(page)).toBe(false);
});

test('a set-up with no Select has other ways in, and Reset all removes it', async () => {
  const page = await open(PAGE);
  await addMenu(page);
  await page.evaluate(() => {
    plug('Odd pad', '');
    const controls = { PadSouth: 'PadButton2', PadEast: 'PadButton1', PadRightBumper: 'PadButton3' };
    loadBindings(input, JSON.stringify({ version: 1, actions: {}, pads: { 'Odd pad': controls } }));
  });
  await pad(page, 2, 1, 3);
  expect([(await seen(page)).pressed, await isOpen(page)]).toEqual([['jump', 'dash'], false]);
  await pad(page, 9);
  await page.getByText('hold the bottom and right buttons').waitFor();
  await pad(page, 1);
  await page.evaluate(() => [setPad(1, 1), setPad(2, 1)]);
  await resetAll(page);
  await page.getByText('Its buttons are not known yet.').waitFor();
  expect(await page.evaluate(() => localStorage.test)).not.toContain('Odd pad');
});

test('a phone opens on what a finger can use, and asks for no key until it has a keyboard', async () => {
  const page = await open(PAGE, PHONE);
  await addMenu(page, 'halves');
  await named(page, 'Controls').tap();
  expect(await selected(page)).toBe('Touch');
  await named(page, 'Left: Tap, left half').waitFor();
  await expectAccessible(page);
  await named(page, 'Keyboard', 'tab').tap();
  await named(page, 'Left: A').tap({ force: true });
  expect(await question(page).isVisible()).toBe(false);
  await keys(page, 'Enter', 'KeyJ');
  expect(await bindingsOf(page, 'left')).toContain('KeyJ');

  await page.reload();
  await addMenu(page);
  await page.evaluate(() => menu.show());
  await named(page, 'Done').waitFor();
  expect(await selected(page)).toBe('Settings');
});

test('a region is shown, and stays with its row through a rebind', async () => {
  const page = await showMenu(() => start('halves'));
  const click = (button) => page.locator('[part=mouse]').click({ button });
  await named(page, 'Left: Left click, left half').click();
  await click('right');
  await named(page, 'Right: Left click, right half').click();
  await click('right');
  await named(page, 'Right: Right click, right half').focus();
  await keys(page, 'Delete');
  await named(page, 'Add to Right').click();
  await click('left');
  await named(page, 'Right: Left click, right half').waitFor();
  await named(page, 'Edges: Middle click, 90–100% across').focus();
  await keys(page, 'Delete');
  expect(await bindingsOf(page, 'edges')).toEqual([{ control: 'MouseMiddle', region: [0, 0, 0.1, 1] }]);
  expect(await page.evaluate(() => findConflicts(input))).toEqual([]);
});

test('settings say which device they affect, and a toggle is offered where the game says that the action is held', async () => {
  const page = await showMenu(() =>
    start({
      look: motion(['MouseMove', 'TouchDrag']),
      walk: stick([WASD, 'PadLeftStick']),
      west: button(['KeyH', 'ArrowLeft']),
      east: button(['KeyL', 'ArrowRight']),
      punch: button(['KeyJ']),
      kick: button(['KeyK']),
      special: combos({ flurry: ['punch', 'down+kick'] }, { directions: 'walk' }),
      leanLeft: button(['KeyQ']),
      leanRight: button(['KeyE']),
      dodge: gesture(['KeyV'], { doubleTap: 200 }),
      pause: button(['KeyP', 'PadStart']),
      jump: button(['Space', 'ArrowUp'], { buffer: 100 }),
      crouch: button(['ArrowDown'], { toggle: false }),
      bow: gesture(['KeyX'], { hold: 500 }),
    }),
  );
  await named(page, 'Settings', 'tab').click();
  expect(await switches(page)).toEqual(['Look', 'Look', 'Walk', 'Walk', 'Crouch', 'Bow']);
  const described = (name) => named(page, name, 'slider').evaluate((one) => one.ariaDescribedByElements[0].textContent);
  expect([await described('Look: Sensitivity'), await described('Walk: Sensitivity')]).toEqual([
    'Mouse, Touch',
    'Gamepad',
  ]);
  await page.evaluate(() => main.appendChild(touchControls(input, { show: 'always' })).updateComplete);
  await named(page, 'Keyboard', 'tab').click();
  await named(page, 'Settings', 'tab').click();
  expect(await described('Walk: Sensitivity')).toBe('Touch, Gamepad');
  // As an earlier visit may have stored it.
  await page.evaluate(() => configure(input, 'west', { toggle: true }));
  await named(page, 'West: Hold as toggle', 'switch').click();
  expect(await page.evaluate(() => getSettings(input, 'west').toggle)).toBe(false);
});

test("another input's control is asked about, taken, and given back by Reset all", async () => {
  const page = await showMenu(() => {
    window.system = createInput({ quit: button(['KeyQ']) }, { source });
    return start();
  });
  const quit = () => page.evaluate(() => getBindings(system, 'quit'));
  await keys(page, 'ArrowDown', 'Enter', 'KeyQ');
  expect(await page.locator('#detail').textContent()).toBe('Q is in use for Quit.');
  await named(page, 'Swap').click();
  expect(await quit()).toEqual(['Space']);
  await resetAll(page);
  expect(await quit()).toEqual(['KeyQ']);

  // Only this half of a swap would be stored.
  await page.evaluate(() => void keepBindings(input, 'test'));
  await named(page, 'Jump: Space').click();
  await keys(page, 'KeyQ');
  expect(await choices(page)).toEqual(['Cancel', 'Keep both']);
  await keys(page, 'ArrowRight', 'Enter');
  expect(await focused(page)).toBe('Jump: Q. Shared with Quit');
});

test('Reset all gives back what was taken from an action with no menu, wherever the control has gone since', async () => {
  const page = await showMenu(() => {
    const shell = { quit: button(['KeyQ', 'PadStart']), mute: button(['KeyM']), help: button(['KeyH']) };
    const play = { left: button(['KeyA']), right: button(['KeyD']) };
    window.controls = createControls({ ...play, ...shell }, { source });
    window.other = createInput({ map: button(['KeyT']) }, { source });
    keepBindings(controls, 'test');
    const game = controls.input(play);
    bindControl(game, 'left', 'KeyQ', { replaces: 'KeyA', resolve: 'swap' });
    bindControl(game, 'left', 'KeyM', { replaces: 'KeyQ', resolve: 'replace' });
    bindControl(game, 'left', 'KeyZ', { replaces: 'KeyM' });
    bindControl(game, 'right', 'Shift+KeyT', { resolve: 'replace' });
    controls.rebind('help', ['KeyU']);
    return game;
  });
  await resetAll(page);
  expect(await page.evaluate(() => [JSON.parse(localStorage.test).actions, getBindings(other, 'map')])).toEqual([
    { help: { keyboard: ['KeyU'] } },
    ['KeyT'],
  ]);
});

test('Reset all leaves a player on another pad alone', async () => {
  const page = await showMenu(() => {
    start({ mute: button(['KeyM']) });
    for (const name of ['One', 'Two']) plug(name);
    const actions = { jump: button(['PadSouth']), dash: button(['PadEast']) };
    const [first, second] = source.devices.slice(-2).map((pad) => createInput(actions, { source, devices: [pad] }));
    keepBindings(second, 'test');
    second.rebind('jump', ['PadEast']);
    second.rebind('dash', []);
    window.before = localStorage.test;
    return first;
  });
  await resetAll(page);
  expect(await page.evaluate(() => localStorage.test === before)).toBe(true);
});

test.each([true, false])('Reset all removes a set-up that an ended scene applied, kept: %s', async (kept) => {
  const page = await open(PAGE);
  await page.evaluate((kept) => {
    const title = start();
    plug('Odd pad', '');
    if (kept) keepBindings(title, 'test');
    loadBindings(title, JSON.stringify({ version: 1, actions: {}, pads: { 'Odd pad': { PadSouth: 'PadButton2' } } }));
    window.menu = main.appendChild(controlsMenu(start()));
    if (kept) keepBindings(input, 'test');
    title.dispose();
    menu.show();
  }, kept);
  await named(page, 'Gamepad', 'tab').click();
  await named(page, 'Reset Odd pad').waitFor();
  await resetAll(page);
  await page.getByText('Its buttons are not known yet.').waitFor();
});

test("what another player's menu locks cannot be taken", async () => {
  const page = await showMenu(() => {
    const other = createInput({ jump: button(['Enter']), leave: button(['Backspace']) }, { source });
    main.append(controlsMenu(other, { locked: ['leave'] }));
    return start();
  });
  await keys(page, 'ArrowDown', 'Enter', 'Backspace');
  expect(await choices(page)).toEqual(['Cancel']);
  await keys(page, 'Enter', 'Enter', 'Enter');
  await named(page, 'Keep both').click();
  expect(await focused(page)).toBe('Jump: Enter. Shared with Jump (other player)');
});

test('a menu of controls rebinds every input, and leaves Escape to one that is live', async () => {
  const page = await open(PAGE);
  await page.evaluate(() => {
    const [play, system] = [{ jump: button(['Space']) }, { pause: button(['Escape'], { preventDefault: false }) }];
    const controls = createControls({ ...play, ...system }, { source });
    window.menu = main.appendChild(controlsMenu(controls));
    Object.assign(window, {
      input: controls.input(play),
      system: controls.input(system),
      later: () => controls.input(play),
    });
  });
  await keys(page, 'Escape');
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  expect(await isOpen(page)).toBe(false);
  await page.evaluate(() => system.dispose());
  await keys(page, 'Escape');
  await named(page, 'Jump: Space').click();
  await keys(page, 'KeyJ');
  expect(await page.evaluate(() => [input, later()].map((one) => getBindings(one, 'jump')))).toEqual([
    ['KeyJ'],
    ['KeyJ'],
  ]);
});

test('one menu serves a list of players, opens on whoever asked, and follows the list', async () => {
  const page = await open(PAGE);
  await page.evaluate(() => {
    window.players = [];
    window.menu = main.appendChild(controlsMenu(players));
    window.add = (key, device) => players.push(start({ jump: button([key, 'PadSouth']) }, { devices: [device] }));
  });
  await page.evaluate(() => [add('KeyW', source.keyboard), add('ArrowUp', source.keyboard)]);
  await keys(page, 'Escape');
  await named(page, 'Jump: W').waitFor();
  await keys(page, 'ArrowUp', 'ArrowRight', 'Enter');
  await named(page, 'Jump: Up arrow').click();
  await expectAccessible(page);
  await keys(page, 'KeyW');
  await named(page, 'Swap').click();
  expect(await page.evaluate(() => players.map((one) => getBindings(one, 'jump')[0]))).toEqual(['ArrowUp', 'KeyW']);
  await keys(page, 'Escape');
  await page.evaluate(() => [plug('Xbox'), add('KeyP', source.devices.at(-1))]);
  await pad(page, select);
  await named(page, 'Jump: A').waitFor();
  expect(await page.getByRole('button', { pressed: true }).textContent()).toBe('Player 3');
});

test('it offers no mouse that the source lacks, no mouse for a stick of a cursor, and no empty direction', async () => {
  const page = await showMenu(() => {
    const sources = [manual({ kind: 'keyboard' }), manual({ kind: 'pad' })];
    return start({ jump: button(['Space']), aim: cursor(['PadRightStick']) }, { source: sources });
  });
  const names = () => page.locator('.row .name').allInnerTexts();
  expect(await names()).toEqual(['Jump', 'Aim']);
  await named(page, 'Add to Jump').click();
  expect(await question(page).textContent()).not.toMatch(/click/i);
  await named(page, 'Cancel').click();
  await named(page, 'Gamepad', 'tab').click();
  expect(await names()).toEqual(['Jump', 'Aim\nWhole stick']);
  await named(page, 'Each direction of Aim').click();
  await named(page, 'Add to Aim up').waitFor();
  await page.evaluate(() => Object.assign(menu, { input: start({ aim: cursor(['PadRightStick']) }) }).show());
  await named(page, 'Settings', 'tab').click();
  expect((await names())[0]).toBe('Dead zone\nGamepad');
});

test('a double click on Skip skips two steps of a set-up', async () => {
  const page = await showMenu(() => {
    plug('Xbox');
    return start();
  });
  await named(page, 'Gamepad', 'tab').click();
  await named(page, 'Set up').click();
  await clickAt(page, await named(page, 'Skip').boundingBox(), 1000, 1100);
  expect(await question(page).textContent()).toContain('3 of 20');
});
