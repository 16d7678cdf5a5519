import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { entryPoints } from '../../scripts/api.js';
import { BUILDS } from '../../scripts/standalone.js';
import { launchChromium } from '../support/chromium.js';

const { unpkg } = JSON.parse(readFileSync('package.json', 'utf8'));
const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), 'tickwise-'));
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function openFile(html) {
  const file = join(folder, 'index.html');
  writeFileSync(file, html);
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(pathToFileURL(file).href);
  return { page, errors };
}

test.each(Object.entries(BUILDS))(
  '%s has every value of its entry points, and imports nothing',
  async (name, { format, entries }) => {
    const wanted = entryPoints()
      .filter(({ entry }) => entries.includes(entry.replace('tickwise', '.')))
      .flatMap(({ exports }) => exports.flatMap(({ name, isValue }) => (isValue ? name : [])));
    const { page, errors } = await openFile('<!doctype html>');
    const content = readFileSync(`dist/${name}`, 'utf8');
    if (format === 'iife') await page.addScriptTag({ content });
    else
      await page.evaluate(
        `import(URL.createObjectURL(new Blob([${JSON.stringify(content)}], { type: 'text/javascript' }))).then((all) => { window.Tickwise = all; })`,
      );
    expect([(await page.evaluate('Object.keys(Tickwise)')).sort(), errors]).toEqual([[...new Set(wanted)].sort(), []]);
    expect(content).toMatch(/^[\0-~]*$/);
  },
);

test("the manual's page plays from file://, with the script that `unpkg` names", async () => {
  cpSync(unpkg, join(folder, 'tickwise.min.js'));
  const [, html] = /^```html\n([\s\S]*?)^```/m.exec(readFileSync('docs/no-bundler.md', 'utf8'));
  const { page, errors } = await openFile(html);
  await page.keyboard.down('KeyD');
  await page.waitForFunction('hero.x > 40');
  await page.keyboard.up('KeyD');
  await page.evaluate(
    'window.highest = 0; (function watch() { highest = Math.max(highest, hero.y); requestAnimationFrame(watch); })()',
  );
  await page.keyboard.press('Space');
  await page.waitForFunction('highest > 0');
  await page.getByRole('button', { name: 'Controls' }).click();
  await page.getByRole('button', { name: 'Jump: Space' }).waitFor();
  expect(errors).toEqual([]);
});

test('a game that shows no UI runs under a Trusted Types allowlist, with no inline styles', async () => {
  cpSync(unpkg, join(folder, 'tickwise.min.js'));
  const policy = "require-trusted-types-for 'script'; trusted-types portal; style-src 'none'";
  const { page, errors } = await openFile(`<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <script>
      var violations = [];
      addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));
    </script>
    <canvas></canvas><script src="tickwise.min.js"></script>
    <script>
      const { browser, button, createInput, run } = Tickwise;
      const input = createInput({ jump: button(['Space', 'Touch']) }, { source: browser(document.querySelector('canvas')) });
      run(input, { tick: () => (window.jumped ||= input.actions.jump.pressed) });
    </script>`);
  await page.waitForFunction(() => window.jumped === false);
  await page.keyboard.press('Space');
  await page.waitForFunction(() => window.jumped);
  expect([errors, await page.evaluate(() => window.violations)]).toEqual([[], []]);
});

test('the UI and the inspector need only the stated policy, and no inline styles', async () => {
  cpSync(unpkg, join(folder, 'tickwise.min.js'));
  const policy = "require-trusted-types-for 'script'; trusted-types lit-html; style-src 'none'";
  const { page, errors } = await openFile(`<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <canvas></canvas><iframe></iframe><script src="tickwise.min.js"></script>
    <script>
      var violations = [];
      addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));
      const { actionPrompt, browser, button, controlsMenu, createInput, inspect, touchControls } = Tickwise;
      const input = createInput({ jump: button(['Space']) }, { source: browser(document.querySelector('canvas')) });
      document.body.append(controlsMenu(input), actionPrompt(input, 'jump'), touchControls(input, { show: 'always' }));
      inspect(input);
      inspect(input, { parent: frames[0].document.body });
    </script>`);
  await page.getByRole('button', { name: 'Controls' }).click();
  await page.getByRole('button', { name: 'Jump: Space' }).press('Enter');
  await page.getByText('Press a key.').waitFor();
  await page.keyboard.press('KeyJ');
  await page.getByRole('button', { name: 'Jump: J' }).waitFor();
  expect([errors, await page.evaluate(() => window.violations)]).toEqual([[], []]);
});

test('a Phaser game of two script tags has sceneInput', async () => {
  cpSync(unpkg, join(folder, 'tickwise.min.js'));
  cpSync(process.env.PHASER_PATH ?? 'engines/node_modules/phaser-oldest/dist/phaser.min.js', join(folder, 'phaser.js'));
  const { page, errors } = await openFile(`<!doctype html>
    <script src="phaser.js"></script><script src="tickwise.min.js"></script>
    <script>
      function create() {
        const tick = ({ jump }) => (window.jumped ||= jump.pressed);
        Tickwise.sceneInput(this, { jump: Tickwise.button(['Space']) }, { tick });
      }
      new Phaser.Game({ type: Phaser.CANVAS, physics: { default: 'arcade' }, scene: { create } });
    </script>`);
  await page.waitForFunction(() => window.jumped === false);
  await page.keyboard.press('Space');
  await page.waitForFunction(() => window.jumped);
  expect(errors).toEqual([]);
});
