import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { clickAt, expectAccessible, keys, named, PAD, PAGE, pad, seen } from './helpers.js';

const open = useChromium();
const { south, east, west, bumper, select, up, down, left, right } = PAD;

const COLUMN = '<p><button id=a>A</button><p><button id=b>B</button><p><button id=c>C</button>';
const FORM = `
  <p><button id=play>Play</button>
  <p><a id=help href="#help">Help</a>
  <p><label><input id=music type=checkbox> Music</label>
  <p><button disabled>Continue</button><button hidden>Secret</button>
  <p><label><input id=easy type=radio name=level checked> Easy</label><label><input id=hard type=radio name=level> Hard</label>
  <p><label>Volume <input id=volume type=range max=10 value=5></label>
  <p><label>Size <select id=size><option>Small<option disabled>Middle<option>Large<option>Huge</select></label>`;

/** A game that binds all that steers, and a screen inside its element. `log` holds what the screen was told. */
async function screen(markup, { steer = true, prepare } = {}) {
  const page = await open(PAGE, {}, prepare);
  await page.evaluate(
    ([markup, steer]) => {
      start({
        jump: button(['Space', 'Enter', 'PadSouth']),
        back: button(['Escape', 'PadEast']),
        fire: button(['MouseLeft']),
        mute: button(['KeyM', 'PadNorth']),
        move: stick([ARROWS, 'PadLeftStick', { up: ['PadUp'], down: ['PadDown'] }]),
      });
      plug('Xbox');
      window.root = main.appendChild(Object.assign(document.createElement('div'), { innerHTML: markup }));
      window.log = [];
      for (const type of ['click', 'change'])
        root.addEventListener(type, ({ target }) => log.push(`${type} ${target.id}`));
      if (steer) window.end = navigate(root, source, { onBack: () => log.push('back') });
    },
    [markup, steer],
  );
  return page;
}

const at = (page) => page.evaluate(() => document.activeElement.id);
const log = (page) => page.evaluate(() => log.splice(0));
const value = (page, id) => page.locator(`#${id}`).inputValue();
const KEYS = {
  [south]: 'Enter',
  [east]: 'Escape',
  [up]: 'ArrowUp',
  [down]: 'ArrowDown',
  [left]: 'ArrowLeft',
  [right]: 'ArrowRight',
};
const BY = { pad, keys: (page, ...controls) => keys(page, ...controls.map((control) => KEYS[control])) };

async function path(page, ...controls) {
  const ids = [];
  for (const control of controls) {
    await pad(page, control);
    ids.push(await at(page));
  }
  return ids.join(' ');
}

test.each(['pad', 'keys'])('by %s, each kind of widget works once, and the game hears nothing', async (device) => {
  const page = await screen(FORM);
  const press = (...controls) => BY[device](page, ...controls);
  await press(south, down, south);
  expect(await page.evaluate(() => location.hash)).toBe('#help');
  await press(down, south, down);
  await page.locator('#easy').focus();
  await press(right);
  expect(await log(page)).toEqual(['click play', 'click help', 'click music', 'change music']);
  await press(south, down, right, right, left, down, right);
  expect([await value(page, 'volume'), await value(page, 'size')]).toEqual(['6', 'Large']);
  await press(south, down, south, south, up, east, east);
  expect([await value(page, 'size'), await at(page)]).toEqual(['Huge', 'size']);
  expect((await log(page)).join()).toBe(
    'click hard,change hard,change volume,change volume,change volume,change size,change size,back',
  );
  expect(await seen(page)).toMatchObject({ pressed: [], down: [] });
  await keys(page, 'ArrowUp', 'KeyM');
  expect((await seen(page)).pressed).toEqual(['mute']);
});

test('the focus follows the layout and not the order of the document', async () => {
  const cells = [...'ihgfedcba'].map((id, index) => `<button id=${id} style="order: ${-index}">${id}</button>`);
  const page = await screen(
    `<div style="display: grid; grid: auto-flow 40px / repeat(3, 80px)">${cells.join('')}</div>`,
  );
  await page.locator('#a').focus();
  expect(await path(page, right, down, right, right, down, left, left, up, up, up)).toBe('b e f f i h g d a g');
  // A stick that is pushed askew moves once.
  await page.evaluate(() => [setPad(['axis', 1], -0.8), setPad(['axis', 0], 0.55), setPad(['axis', 1], 0)]);
  expect(await at(page)).toBe('d');
});

test('a scrolling list is walked to its end, and a button beside a slider can be reached', async () => {
  const items = [...'uvwxyz'].map((id) => `<p><button id=${id}>${id}</button>`).join('');
  const page = await screen(`<p><input id=s type=range aria-label=S><button id=r>Reset</button></p>
    <div style="height: 70px; overflow: auto">${items}</div><p><button id=ok>OK</button>`);
  expect(await path(page, ...Array(8).fill(down), up)).toBe('r u v w x y z ok z');
});

test('a held direction repeats after a delay, and stops at the end', async () => {
  const page = await screen(`${COLUMN}<p><button id=d>D</button>`, { prepare: (page) => page.clock.install() });
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.evaluate(() => setPad(['axis', 1], 1));
  const after = (ms) => page.clock.runFor(ms).then(() => at(page));
  expect([await after(350), await after(80), await after(1000)]).toEqual(['b', 'c', 'd']);
  await page.evaluate(() => end());
  await page.evaluate(() => setPad(['axis', 1], 0.9));
  expect((await seen(page)).y).toBe(0);
});

test.each([
  ['Enter', (page) => page.keyboard.down('Enter'), (page) => page.keyboard.up('Enter')],
  ['Space', (page) => page.keyboard.down('Space'), (page) => page.keyboard.up('Space')],
  ['Escape', (page) => page.keyboard.down('Escape'), (page) => page.keyboard.up('Escape')],
  ['an arrow', (page) => page.keyboard.down('ArrowDown'), (page) => page.keyboard.up('ArrowDown')],
  ['a pad', (page) => page.evaluate(() => setPad(0, 1)), (page) => page.evaluate(() => setPad(0, 0))],
])('%s, held as the menu opens, does not work it', async (_, hold, lift) => {
  const page = await screen(COLUMN, { steer: false });
  await hold(page);
  await page.evaluate(() => void navigate(root, source, { onBack: () => log.push('back') }));
  await hold(page);
  await lift(page);
  expect([await log(page), await at(page), (await seen(page)).down]).toEqual([[], 'a', []]);
});

test.each(['KeyD', 'Space'])('%s, held as the menu opens, types nothing until it is pressed again', async (key) => {
  const page = await screen('<input id=name aria-label=Name>', { steer: false });
  await page.keyboard.down(key);
  await page.evaluate(() => void navigate(root, source));
  await page.keyboard.down(key);
  await page.keyboard.up(key);
  expect(await value(page, 'name')).toBe('');
  for (let i = 0; i < 3; i++) await page.keyboard.down(key);
  expect(await value(page, 'name')).toHaveLength(3);
});

test('a key whose own handler opens the menu does not work it', async () => {
  const page = await screen(COLUMN, { steer: false });
  await page.evaluate(() => document.body.addEventListener('keydown', () => navigate(root, source), { once: true }));
  await keys(page, 'Enter');
  expect(await log(page)).toEqual([]);
  await keys(page, 'Enter');
  expect(await log(page)).toEqual(['click a']);
});

test('no press that closes a menu reaches the game, and the next one does', async () => {
  const page = await screen(COLUMN, { steer: false });
  const twice = (key) => async () => {
    await page.keyboard.down(key);
    await page.keyboard.down(key);
    await page.keyboard.up(key);
  };
  const ways = [twice('Enter'), twice('Space'), twice('Escape'), () => pad(page, south), () => pad(page, east)];
  for (const close of [...ways, () => page.click('#a')]) {
    await page.evaluate(() => {
      window.isClosed = false;
      root.onclick = () => {
        stop();
        window.isClosed = true;
      };
      const stop = navigate(root, source, { onBack: root.onclick });
    });
    await close();
    expect([await page.evaluate(() => isClosed), (await seen(page)).pressed]).toEqual([true, []]);
  }
  await keys(page, 'Space');
  await pad(page, east);
  expect((await seen(page)).pressed).toEqual(['jump', 'back']);
});

test.each([
  ['Space', 'Escape', 'hidden', ['jump']],
  ['Enter', 'Escape', 'hidden and stopped', ['jump']],
  ['NumpadEnter', 'KeyP', 'hidden', []],
])('%s in the frame in which %s left the menu %s clicks nothing in it', async (key, closer, how, pressed) => {
  const page = await screen(COLUMN, { steer: false });
  await page.evaluate((how) => {
    function close() {
      root.hidden = true;
      if (how !== 'hidden') end();
      // A level loads, and the next keys wait.
      for (const start = performance.now(); performance.now() < start + 100; );
    }
    const end = navigate(root, source, { onBack: close });
    addEventListener('keydown', ({ code }) => code === 'KeyP' && close());
  }, how);
  const { keyboard } = page;
  await Promise.all([keyboard.down(closer), keyboard.down(key), keyboard.up(key), keyboard.up(closer)]);
  expect(await log(page)).toEqual([]);
  expect((await seen(page)).pressed).toEqual(pressed);
});

test.each(['pad', 'keys'])('by %s, the latest navigation that is shown has the turn', async (device) => {
  const page = await screen(`${COLUMN}<div id=inner hidden><button id=x>X</button><button id=y>Y</button></div>`);
  const press = (...controls) => BY[device](page, ...controls);
  await page.evaluate(() => {
    navigate(inner, source, { onBack: () => inner.toggleAttribute('hidden') });
    b.onclick = () => inner.toggleAttribute('hidden');
  });
  await press(down, south, right, up, south, east);
  expect([await log(page), await at(page)]).toEqual([['click b', 'click x'], 'b']);
  await page.evaluate(() => root.toggleAttribute('hidden'));
  await expect.poll(() => at(page)).toBe('');
  await press(south);
  expect((await seen(page)).pressed).toEqual(['jump']);
});

test.each(['pad', 'keys'])('by %s, a dialog keeps the focus, and Back closes only that', async (device) => {
  const page = await screen(COLUMN);
  const press = (...controls) => BY[device](page, ...controls);
  await page.evaluate(() => {
    document.body.insertAdjacentHTML(
      'beforeend',
      '<dialog id=sure><button id=no>No</button><button id=yes>Yes</button>',
    );
    a.onclick = () => sure.showModal();
    sure.addEventListener('cancel', (event) => event.preventDefault(), { once: true });
  });
  await press(south, right, right, east);
  expect(await at(page)).toBe('yes');
  await press(east);
  expect([await at(page), await log(page)]).toEqual(['a', ['click a']]);
});

test('the controls menu and a capture each come first while they last', async () => {
  const page = await screen(COLUMN);
  await page.evaluate(() => {
    window.menu = main.appendChild(controlsMenu(input, { button: false }));
    a.onclick = () => menu.show();
    b.onclick = async () => log.push(await captureControl(input));
  });
  await pad(page, south);
  await named(page, 'Done').waitFor();
  await pad(page, down, east);
  await keys(page, 'Enter', 'ArrowDown', 'Escape', 'ArrowDown', 'Enter', 'ArrowDown');
  await pad(page, south, east);
  expect([await log(page), await at(page)]).toEqual([
    ['click a', 'click a', 'click b', 'ArrowDown', 'click b', 'PadEast'],
    'b',
  ]);
});

test('a navigation that starts under the controls menu does not take over its questions', async () => {
  const page = await screen(COLUMN, { steer: false });
  await page.evaluate(() => {
    window.menu = main.appendChild(controlsMenu(input));
    menu.show();
    navigate(root, source, { onBack: () => log.push('back') });
  });
  await named(page, 'Reset all').click();
  await pad(page, select, select);
  await expect.poll(() => at(page)).toBe('a');
  expect([await log(page), await page.evaluate(() => menu.open)]).toEqual([[], false]);
});

test('a callback that throws is reported, and leaks nothing', async () => {
  const page = await screen(COLUMN, { steer: false });
  await page.evaluate(() => void navigate(root, source, { onBack: () => JSON.parse('{') }));
  await pad(page, east, down);
  await keys(page, 'Escape', 'ArrowDown');
  expect([await at(page), (await seen(page)).pressed, page.errors.splice(0).length]).toEqual(['c', [], 2]);
  await expect(page.evaluate(() => navigate(null, source))).rejects.toThrow(/root/);
  await expect(page.evaluate(() => navigate(root, input))).rejects.toThrow(/source/);
  await expect(page.evaluate(() => navigate(root, source, { onback() {} }))).rejects.toThrow(/"onBack"/);
});

test('a pad spells a name, and keys type one', async () => {
  const page = await screen('<p><label>Name <input id=who maxlength=3></label><p><button id=save>Save</button>');
  await pad(page, south, south, right, south, west, down, south);
  await expectAccessible(page);
  await pad(page, left, south);
  expect(await named(page, 'Done').evaluate((done) => done.matches(':focus'))).toBe(true);
  await pad(page, south);
  expect([await value(page, 'who'), await at(page), await log(page)]).toEqual(['ALK', 'who', ['change who']]);
  await keys(page, 'End', 'Backspace', 'ArrowLeft', 'Space', 'ArrowDown');
  expect([await value(page, 'who'), await at(page)]).toEqual(['A L', 'save']);
  await pad(page, up, south);
  await page.evaluate(() => end());
  expect([await page.getByRole('dialog').count(), (await seen(page)).pressed]).toEqual([0, []]);
});

test('bumpers turn tabs, a drawn slider gets arrow keys, and shadow roots are entered', async () => {
  const page =
    await screen(`<div role=tablist><button id=t role=tab aria-selected=true>T</button><button id=u role=tab tabindex=-1>U</button></div>
    <div id=drawn role=slider tabindex=0>Slider</div><div id=host></div>`);
  await page.evaluate(() => {
    drawn.onkeydown = ({ key }) => log.push(key);
    host.attachShadow({ mode: 'open' }).innerHTML = '<button>Inside</button>';
  });
  await pad(page, bumper, down, right, down, south);
  expect([await log(page), (await seen(page)).down]).toEqual([['click u', 'ArrowRight', 'click host'], []]);
});

test('any source steers, and only the listed pads', async () => {
  const page = await screen(COLUMN, { steer: false });
  await page.evaluate(() => {
    const remote = manual();
    navigate(root, [source, remote], { devices: [] });
    for (const key of ['ArrowDown', 'Enter']) [remote.press(key), remote.release(key)];
  });
  await pad(page, south);
  expect([await log(page), (await seen(page)).pressed]).toEqual([['click b'], ['jump']]);
});

test('a screen that is shown again opens on its autofocus', async () => {
  const page = await screen('<p><button id=a>A</button><p><button id=b autofocus>B</button><p><button id=c>C</button>');
  await pad(page, down);
  await page.evaluate(() => root.toggleAttribute('hidden'));
  await page.evaluate(() => root.toggleAttribute('hidden'));
  expect(await at(page)).toBe('b');
});

test.each(['made', 'shown', 'swapped'])('the second half of a double click misses a screen that is %s', async (how) => {
  const page = await screen('<button id=options>Options</button>');
  await page.evaluate((how) => {
    const next = Object.assign(document.createElement('div'), { innerHTML: '<button id=music>Music on</button>' });
    next.onclick = () => log.push('music');
    next.hidden = true;
    root[how === 'swapped' ? 'append' : 'after'](next);
    if (how === 'shown') navigate(next, source);
    options.onclick = () => {
      (how === 'swapped' ? options : root).hidden = true;
      next.hidden = false;
      if (how === 'made') navigate(next, source);
    };
  }, how);
  await clickAt(page, await page.locator('#options').boundingBox(), 0, 100);
  expect(await log(page)).toEqual(['click options']);
  await clickAt(page, await page.locator('#music').boundingBox(), 2000);
  expect(await log(page)).toContain('music');
});

test.each([
  ['<input id=a aria-label=Initials>', ' '],
  ['<button id=a>Again</button>', 'click a'],
])('taps that began in the game do not work %s until the player stops', async (markup, result) => {
  const page = await screen(markup, { steer: false });
  const session = await page.context().newCDPSession(page);
  // The browser is told when each tap happened, so a slow machine cannot part them.
  const began = Date.now() - 200;
  async function tap(after) {
    const key = { code: 'Space', key: ' ', windowsVirtualKeyCode: 32, timestamp: (began + after) / 1000 };
    await session.send('Input.dispatchKeyEvent', { type: 'keyDown', text: ' ', ...key });
    await session.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key });
  }
  const outcome = () => page.evaluate(() => a.value + log.join());
  for (const after of [0, 100]) await tap(after);
  await page.evaluate(() => void navigate(root, source));
  for (const after of [250, 400, 600]) await tap(after);
  expect(await outcome()).toBe('');
  await tap(60_000);
  expect(await outcome()).toBe(result);
});

test('a pad with no standard mapping steers as most do, and is offered the set-up of a menu', async () => {
  const page = await screen(COLUMN);
  await page.evaluate(() => plug('Odd pad', ''));
  await pad(page, ['axis', 1], 0, 1);
  expect(await log(page)).toEqual(['click b', 'back']);
  await page.evaluate(() => main.append(controlsMenu(input, { button: false, openWith: [] })));
  await pad(page, 3);
  await page.getByText('1 of 20').waitFor();
});

test("a TV remote's Back goes back, in the controls menu too", async () => {
  const page = await screen(COLUMN);
  const back = () =>
    page.evaluate(() => {
      const init = { key: 'GoBack', bubbles: true, cancelable: true, composed: true };
      const target = window.menu?.shadowRoot.activeElement ?? document.activeElement;
      return ['keydown', 'keyup'].map((type) => target.dispatchEvent(new KeyboardEvent(type, init)))[0];
    });
  expect([await back(), await log(page)]).toEqual([false, ['back']]);
  await page.evaluate(() => {
    window.menu = main.appendChild(controlsMenu(input));
    menu.show();
  });
  await named(page, 'Jump: Space').click();
  await back();
  await page.getByText('Nothing is changed.').waitFor();
  await back();
  expect([await page.evaluate(() => menu.open), await log(page)]).toEqual([false, []]);
});

test.each(['pad', 'key'])("a Steam Deck's press is one press when its %s comes first", async (first) => {
  const page = await screen(`${COLUMN}<p><button id=d>D</button>`);
  await page.evaluate((first) => {
    // Both halves come in one task and on a stopped clock, so a slow machine cannot part them.
    window.deck = (button, code) => {
      const now = performance.now();
      performance.now = () => now;
      const key = (down) => {
        const event = new KeyboardEvent(down ? 'keydown' : 'keyup', {
          code,
          key: code,
          bubbles: true,
          cancelable: true,
        });
        const target = document.activeElement;
        const isLeft = target.dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: now }));
        if (isLeft && down && code === 'Enter' && target.matches('button')) target.click();
      };
      const halves = [(down) => setPad(button, down), key];
      for (const down of [1, 0]) for (const half of first === 'pad' ? halves : halves.toReversed()) half(down);
      delete performance.now;
    };
    input.tick();
    deck(13, 'ArrowDown');
    deck(0, 'Enter');
    deck(1, 'Escape');
  }, first);
  expect([await log(page), (await seen(page)).pressed]).toEqual([['click b', 'back'], []]);

  const presses = await page.evaluate(() => {
    end();
    const couch = [source.keyboard, source.devices[3]].map((device) =>
      createInput({ jump: button(['Enter', 'PadSouth']) }, { source, devices: [device], maxStall: Infinity }),
    );
    deck(0, 'Enter');
    const last = input.lastDevice.kind;
    // Another hand, on a key that this button does not send.
    deck(0, 'KeyM');
    return [last, couch.map((one) => one.tick() && one.actions.jump.pressed)];
  });
  expect(presses).toEqual(['pad', [true, true]]);
  expect((await seen(page)).pressed.sort()).toEqual(['jump', 'jump', 'mute']);
});
