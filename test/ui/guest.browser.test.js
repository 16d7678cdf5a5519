import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { addMenu, bindingsOf, keys, named, PAD, PAGE, pad, seen } from './helpers.js';

// A game lives in someone else's page, among frames, dialogs and security policies.

const open = useChromium();

async function pageWith(markup) {
  const page = await open(PAGE);
  await page.evaluate((markup) => {
    start({ jump: button(['Space']), move: stick([ARROWS]) });
    main.insertAdjacentHTML('beforeend', markup);
  }, markup);
  return page;
}

test('keys come back when a frame that took the focus is removed', async () => {
  const page = await pageWith('<iframe srcdoc="<button>Advert</button>"></iframe>');
  await page.frameLocator('iframe').getByRole('button').click();
  await page.evaluate(() => {
    // An automated browser says that it has the focus, whatever happens.
    document.hasFocus = () => false;
    main.lastChild.remove();
  });
  await keys(page, 'Space');
  expect((await seen(page)).pressed).toEqual(['jump']);
});

const DIALOG = `<button onclick="help.showModal()">Help</button>
  <dialog id=help><form method=dialog><button>Close</button></form></dialog>`;

test.each([
  ['mouse', 'mouse', true],
  ['mouse', 'key', true],
  ['key', 'mouse', true],
  ['key', 'key', false],
])('a dialog opened by %s and closed by %s gives Space to the game: %s', async (opener, closer, jumps) => {
  const page = await pageWith(DIALOG);
  const state = async () => [(await seen(page)).pressed.length, await page.evaluate(() => help.open)];
  await (opener === 'mouse' ? named(page, 'Help').click() : keys(page, 'Tab', 'Space'));
  await (closer === 'mouse' ? named(page, 'Close').click() : keys(page, 'Space'));
  await keys(page, 'Space');
  expect(await state()).toEqual([+jumps, !jumps]);
  if (!jumps) return;
  await page.evaluate(() => main.insertAdjacentHTML('beforeend', '<button>Next</button>'));
  await keys(page, 'Tab', 'Shift+Tab', 'Space');
  expect(await state()).toEqual([1, true]);
});

test('a select and a label that were clicked keep no bound key', async () => {
  const page = await pageWith(
    '<select id=size><option>S<option>L</select><label for=music>Music</label><input id=music type=checkbox>',
  );
  await page.getByText('Music').click();
  await keys(page, 'Space');
  await page.locator('select').click();
  await page.locator('select').click();
  await keys(page, 'ArrowDown', 'Space');
  const state = () => page.evaluate(() => [music.checked, size.value]);
  expect([(await seen(page)).pressed, await state()]).toEqual([
    ['jump', 'jump'],
    [true, 'S'],
  ]);
  await keys(page, 'Tab', 'Shift+Tab', 'ArrowDown');
  expect(await state()).toEqual([true, 'L']);
});

test('on a navigate screen, the Controls button that the mouse is done with keeps no key, and can be steered to', async () => {
  const page = await pageWith('<div id=root></div>');
  await page.evaluate(() => {
    window.menu = root.appendChild(controlsMenu(input));
    navigate(root, source);
  });
  await named(page, 'Controls').click();
  await named(page, 'Done').click();
  await keys(page, 'Space');
  expect([(await seen(page)).pressed, await page.evaluate(() => menu.open)]).toEqual([['jump'], false]);
  await keys(page, 'ArrowDown', 'Space');
  await named(page, 'Done').waitFor();
});

/** Rebinds jump and holds its on-screen button, in a page or a frame. */
async function useEverything(page, place = page) {
  await named(place, 'Controls').click();
  await named(place, 'Jump: Space').click();
  await keys(page, 'KeyJ');
  const layout = await place
    .getByRole('dialog')
    .evaluate((dialog) => [getComputedStyle(dialog).display, getComputedStyle(dialog).backgroundColor]);
  await keys(page, 'Escape');
  await place.getByRole('img', { name: 'J', exact: true }).waitFor();
  await place.locator('[data-action=jump]').click();
  expect([layout, await bindingsOf(page, 'jump')]).toEqual([
    ['flex', 'rgb(255, 255, 255)'],
    ['KeyJ', 'PadSouth'],
  ]);
  expect((await place.locator('[data-action=jump]').boundingBox()).width).toBeLessThan(100);
  expect((await seen(page)).pressed).toEqual(['jump']);
}

const addEverything = (page) =>
  page.evaluate(() => {
    const parent = window.stage ?? main;
    start('plain', { source: browser(parent) });
    parent.append(controlsMenu(input), actionPrompt(input, 'jump'), touchControls(input, { show: 'always' }));
  });

test('the UI works in a frame of the same origin', async () => {
  const page = await open(PAGE);
  await page.evaluate(() => {
    const frame = Object.assign(document.createElement('iframe'), { width: 900, height: 600 });
    window.stage = document.body.insertBefore(frame, main).contentDocument.body;
  });
  await addEverything(page);
  await useEverything(page, page.frameLocator('iframe'));
});

test('the UI works with no inline styles and one Trusted Types policy', async () => {
  const policy = "style-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";
  const page = await open(PAGE, {}, (page) =>
    page.route(`**${PAGE}`, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': policy } });
    }),
  );
  await page.evaluate(() => {
    window.violations = [];
    addEventListener('securitypolicyviolation', ({ sample, violatedDirective }) =>
      violations.push(violatedDirective + sample),
    );
  });
  await addEverything(page);
  await useEverything(page);
  expect(await page.evaluate(() => violations)).toEqual([]);
});

test('the UI works with neither adopted sheets nor popovers', async () => {
  const page = await open(PAGE);
  await page.evaluate(() => [delete ShadowRoot.prototype.adoptedStyleSheets, delete HTMLElement.prototype.showPopover]);
  await addEverything(page);
  await useEverything(page);
});

test('a second copy of Tickwise has its own UI under the same tags', async () => {
  const page = await open(PAGE);
  await page.evaluate(() => defineElements());
  // Another path gives the browser other modules.
  await page.route('**/copy/**', async (route) => {
    const response = await route.fetch({ url: route.request().url().replace('/copy/', '/') });
    await route.fulfill({ response, body: (await response.text()).replaceAll('"/src/', '"/copy/src/') });
  });
  await page.evaluate(`import('/copy/test/ui/page.js').then(() => {})`);
  await addEverything(page);
  await useEverything(page);
});

test('while the dialog loads the game gets no press, Back gives up, and a failure closes the menu', async () => {
  const page = await open(PAGE);
  const request = new Promise((resolve) => page.route('**/menu/dialog.ts*', resolve));
  await addMenu(page);
  await page.evaluate(() => [plug('Xbox'), menu.show()]);
  await keys(page, 'Space');
  await pad(page, PAD.south, PAD.east);
  expect([await page.evaluate(() => menu.open), (await seen(page)).pressed]).toEqual([false, []]);
  await page.evaluate(() => menu.show());
  await (await request).abort();
  await page.waitForFunction(() => !menu.open);
  await keys(page, 'Space');
  expect((await seen(page)).pressed).toEqual(['jump']);
  expect(page.errors.splice(0)[0]).toContain('dialog.ts');
});
