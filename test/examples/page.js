import { readFileSync } from 'node:fs';
import { useChromium } from '../support/chromium.js';

/** What a test does with a game's page. The events are real; the clock is the test's, so load changes nothing. */
function play(page) {
  // main.ts exports its state, and importing it again gives the module that is running.
  const read = (name) =>
    page.evaluate(`import(document.querySelector('script[src*="main.ts"]').src).then((main) => main.${name})`);
  const pass = (milliseconds = 50) => page.clock.runFor(milliseconds);

  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
    await pass();
  }

  /** At these fractions of the canvas. */
  async function tap(x, y) {
    const box = await page.locator('canvas').first().boundingBox();
    await page.touchscreen.tap(box.x + box.width * x, box.y + box.height * y);
    await pass();
  }

  async function until(condition) {
    for (let tries = 0; !condition(await read('game')); tries++) {
      if (tries > 100) throw new Error(`Never true: ${condition}`);
      await pass(250);
    }
  }

  async function download() {
    const saving = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Download' }).click();
    return readFileSync(await (await saving).path());
  }

  async function drop(bytes, name) {
    const dataTransfer = await page.evaluateHandle(
      ([bytes, name]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      [[...bytes], name],
    );
    await page.dispatchEvent('canvas', 'drop', { dataTransfer });
  }

  async function reload() {
    await page.reload();
    await pass();
  }

  /** Focus that moves into a frame leaves the window, as it does for another program. */
  async function leave() {
    await page.evaluate(() => document.body.appendChild(document.createElement('iframe')).contentWindow.focus());
    await pass();
  }

  const picture = () => page.evaluate(() => document.querySelector('canvas').toDataURL());
  return { page, read, game: () => read('game'), pass, press, tap, until, download, drop, reload, leave, picture };
}

/** Returns `open(path, contextOptions?)` for one test file. */
export function useGames(executablePath) {
  const open = useChromium([], executablePath);
  return async (path, options = { viewport: { width: 900, height: 520 } }) => {
    const player = play(await open(path, options, (page) => page.clock.pauseAt(Date.UTC(2030, 0))));
    await player.pass();
    return player;
  };
}

/** Returns `touch(...points)`, which puts down exactly those fingers, and `pointOn(selector)` to find a point. */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return {
    touch: (...points) =>
      session.send('Input.dispatchTouchEvent', {
        type: points.length ? 'touchStart' : 'touchEnd',
        touchPoints: points.map((point, id) => ({ ...point, id })),
      }),
    async pointOn(selector, across = 0.5) {
      await page.locator(selector).waitFor();
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return { x: x + width * across, y: y + height / 2 };
    },
  };
}
