import { readFileSync } from 'node:fs';
import { useChromium } from '../support/chromium.js';

const PAD = { south: 0, east: 1, start: 9, up: 12, down: 13, left: 14, right: 15 };

/** Returns `open(contextOptions?)`. The events are real and the clock is the test's, so load changes nothing. */
export function useComet() {
  // Phaser then draws on a 2D canvas, which is far quicker than WebGL with no graphics card.
  const openPage = useChromium(['--disable-3d-apis']);

  return async function open(options) {
    const page = await openPage('/examples/comet/?seed=1', options, (page) => page.clock.pauseAt(Date.UTC(2030, 0)));
    const pass = (milliseconds = 70) => page.clock.runFor(milliseconds);
    const scenes = () =>
      page.evaluate(() =>
        game.scene
          .getScenes(true)
          .map(({ scene }) => scene.key)
          .slice(1),
      );

    async function reach(scene) {
      for (let tries = 0; !(await scenes()).includes(scene); tries++) {
        if (tries > 400) throw new Error(`Never reached ${scene}`);
        // One long frame is quicker to draw than many short ones.
        await page.clock.fastForward(180);
      }
      await pass();
    }

    async function boot() {
      await page.evaluate(`Promise.all([import('/examples/comet/main.ts'), import('/test/dom/fake-pads.js')]).then(
        ([{ game }, { fakePads }]) => void Object.assign(window, { game, setPads: fakePads(window) }))`);
      await reach('title');
    }

    async function keys(...names) {
      for (const name of names) {
        await page.keyboard.press(name);
        await pass();
      }
    }

    async function setPad(state, milliseconds) {
      await page.evaluate((state) => setPads([{ id: 'Xbox Wireless Controller', ...state }]), state);
      await pass(milliseconds);
    }

    async function pad(...names) {
      for (const name of names) {
        await setPad({ buttons: { [PAD[name]]: 1 } });
        await setPad({});
      }
    }

    /** By its place, since a locator's own tap waits for animation frames. */
    async function tap(locator) {
      const { x, y, width, height } = await locator.boundingBox();
      await page.touchscreen.tap(x + width / 2, y + height / 2);
      await pass();
    }

    async function download(act) {
      const [file] = await Promise.all([page.waitForEvent('download'), act()]);
      return readFileSync(await file.path());
    }

    await boot();
    return {
      page,
      pass,
      scenes,
      reach,
      keys,
      setPad,
      pad,
      tap,
      download,
      reload: () => page.reload().then(boot),
      button: (name) => page.getByRole('button', { name, exact: true }),
      world: () => page.evaluate(() => game.scene.getScene('play').world),
      /** Whether the scene shows its line of prompts, and the box of that. */
      line: (key) =>
        page.evaluate((key) => {
          const line = game.scene.getScene(key).children.getByName('prompts');
          const { left, right, bottom } = line.getBounds();
          return { visible: line.visible, left, right, bottom, picture: line.texture.getSourceImage().toDataURL() };
        }, key),
      /** What the prompts stand for. */
      prompts: () =>
        page.evaluate(`Promise.all([import('/src/bindings/index.ts'), import('/examples/comet/game.ts')]).then(
          ([{ promptFor }, { controls }]) => ['move', 'dash', 'pause'].map((name) => promptFor(controls, name).label))`),
      /** All the text that the title draws. */
      title: () => page.evaluate(() => game.scene.getScene('title').children.list.flatMap(({ text }) => text ?? [])),
    };
  };
}
