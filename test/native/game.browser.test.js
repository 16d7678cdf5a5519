import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { end, startDisplay } from '../support/x11.js';

const FILE = '.cache/native.tickwise';
const open = useChromium();

test('Lane Dodger plays in an SDL window by keys, mouse and pad, and its recording verifies in Chromium', async () => {
  await build({ configFile: 'native/vite.config.js' });
  mkdirSync('.cache', { recursive: true });
  rmSync(FILE, { force: true });
  const display = await startDisplay();
  const game = fork('native/dist/main.js', ['--seed', '3', '--record', FILE], {
    execArgv: ['--import', './test/native/remote.js'],
    env: {
      ...process.env,
      DISPLAY: display.name,
      SDL_VIDEODRIVER: 'x11',
      SDL_RENDER_DRIVER: 'software',
      SDL_FRAMEBUFFER_ACCELERATION: '0',
    },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  onTestFinished(() => end(game).then(display.close));
  const printed = game.stdout.toArray();
  const exited = once(game, 'exit');
  const tell = (...message) => game.send(message) && once(game, 'message');
  const id = await display.xdotool('search --sync --onlyvisible --name Lane.Dodger:');
  const root = await display.xdotool('search --maxdepth 0 --name .*');
  const title = async () => {
    await tell('frames', 1);
    return display.xdotool('getwindowname', id);
  };
  async function act(action) {
    await action;
    await tell('frames', 4);
  }

  await act(display.xdotool('windowfocus --sync', id));
  await act(tell('plug'));
  await display.xdotool('key space');
  await expect.poll(title).toContain('steer');
  await act(display.xdotool('key Left'));
  await act(display.xdotool('key --delay 0 d Right'));
  await act(display.xdotool('mousemove --window', id, '50 300 click 1'));
  await act(tell('button', 13, 1));
  await act(tell('button', 13, 0));
  await act(tell('axis', 0, 32767));
  await act(tell('axis', 0, 0));

  await display.xdotool('windowfocus', root);
  await expect.poll(title).toContain('paused');
  await display.xdotool('windowfocus', id);
  await expect.poll(title).toContain('steer');
  for (let waits = 0; waits < 100 && (await title()).includes('steer'); waits++) await tell('frames', 30);
  expect(await title()).toContain('Space starts');
  await display.xdotool('key q');
  expect(await exited).toEqual([0, null]);

  const page = await open('/test/examples/blank.html');
  const replayed = await page.evaluate(
    `import('/test/native/replay.js').then(({ replay }) => replay([${[...readFileSync(FILE)]}]))`,
  );
  expect(replayed.lanes).toEqual([0, -1, 0, 1, 0, -1, 0]);
  expect(replayed.verdict).toMatchObject({ ok: true, ticks: replayed.game.tick });
  expect(replayed.verdict.checked).toBeGreaterThan(1);
  expect(replayed.game.over).toBe(true);
  expect((await printed).join('')).toBe(`Scored ${replayed.game.score} in ${replayed.game.tick} ticks.\n`);
});
