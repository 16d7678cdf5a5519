// Each game from its first screen to its last, with one device and no other. Comet's runs are in test/engines.
import { describe, expect, test } from 'vitest';
import { fingersOf } from '../dom/fingers.js';
import { handsOn, onScreen, SCREENS } from './hands.js';
import { useGames } from './page.js';

const open = useGames();
const START = { keys: 'Space', pad: 'south', touch: ['canvas', 0.5, 0.15] };
const PAUSE = { keys: 'Escape', pad: 'start', touch: onScreen('pause') };
const RIGHT = { keys: 'ArrowRight', pad: 'right' };

describe.each(Object.keys(SCREENS))('by %s alone', (device) => {
  async function play(name) {
    const player = await open(`/examples/${name}/?seed=3`, SCREENS[device]);
    const hands = await handsOn(player, device);
    const { page, pass, game } = player;

    /** Pauses, visits the controls menu and resumes, while the game stands still. */
    async function takeABreak() {
      await hands.hold(PAUSE);
      expect(await hands.card()).toBe('paused');
      const paused = await game();
      await hands.choose('Controls');
      await page.getByRole('dialog').waitFor();
      await hands.hold({ keys: 'Escape', pad: 'east', touch: page.getByRole('button', { name: 'Done' }) });
      expect([await hands.card(), await game()]).toEqual(['paused', paused]);
      await hands.choose('Resume');
      expect(await hands.card()).toBeUndefined();
      expect(await game()).not.toEqual(paused);
    }

    async function watchReplay() {
      await pass(600);
      await hands.choose('Watch replay');
      await hands.choose('1×', RIGHT);
      expect(await page.textContent('#replay-speed')).toBe('2×');
      await hands.choose('Close', RIGHT);
      expect(await hands.card()).toBe('over');
    }

    /** Few frames, each with many ticks. */
    async function hurryUntil(isDone) {
      for (let frames = 0; !isDone(await game()); frames++) {
        expect(frames).toBeLessThan(200);
        await page.clock.fastForward(240);
      }
    }
    return { ...player, ...hands, takeABreak, watchReplay, hurryUntil };
  }

  test('Lane Dodger', async () => {
    const { game, hold, choose, card, takeABreak, watchReplay, hurryUntil } = await play('lane-dodger');
    await hold(START);
    await hold({ keys: 'ArrowLeft', pad: 'left', touch: onScreen('left') });
    expect((await game()).lane).toBe(-1);
    await takeABreak();
    await hurryUntil(({ over }) => over);
    await watchReplay();
    await choose('Race your ghost');
    expect(await game()).toMatchObject({ over: false, lane: 0 });
    await hold(PAUSE);
    await choose('Quit');
    expect(await card()).toBe('title');
    await hold(START);
    expect(await card()).toBeUndefined();
  });

  test('Blocks', async () => {
    const { game, pass, hold, choose, card, takeABreak, watchReplay } = await play('blocks');
    await hold(START);
    const { x } = (await game()).piece;
    await hold({ keys: 'ArrowLeft', pad: 'left', touch: ['[part~=dpad]', 0.15] });
    await takeABreak();
    expect((await game()).piece).toMatchObject({ x: x - 1, turns: 0 });
    for (let drops = 0; drops < 30 && !(await game()).over; drops++) {
      await hold({ keys: 'Space', pad: 'north', touch: onScreen('hardDrop') }, 20);
    }
    await watchReplay();
    await choose('Play again');
    expect(await game()).toMatchObject({ over: false, score: 0 });
    await hold(PAUSE);
    await choose('End game');
    await pass(600);
    expect(await card()).toBe('over');
  });

  test('Platformer', async () => {
    const { game, read, pass, hold, choose, card, takeABreak } = await play('platformer');
    const jump = { keys: 'Space', pad: 'south', touch: onScreen('jump') };
    const run = { ...RIGHT, touch: ['[part~=dpad]', 0.85] };
    await hold({ keys: 'KeyX', pad: 'west', touch: onScreen('bow') }, 200);
    expect((await game()).arrows).toHaveLength(1);
    await takeABreak();
    expect((await game()).hero.vy).toBe(0);
    // platformer.test.js plays the level between.
    await read('game.hero.x = 76.5');
    await read('game.hero.y = 7.4');
    await hold(run, 500);
    expect(await card()).toBe('over');
    await pass(600);
    await hold(jump);
    expect(await card()).toBeUndefined();
    await hold(run, 200);
    await hold(PAUSE);
    await choose('Restart');
    expect((await game()).hero.x).toBe(2.5);
  });

  test('Look', async () => {
    const { page, game, pass, hold, card } = await play('look');
    await hold({ keys: 'Space', pad: 'trigger', touch: onScreen('fire') });
    expect((await game()).hits).toBe(1);
    if (device === 'touch') {
      const touch = await fingersOf(page);
      await touch('Start', [0, 100, 200]);
      await touch('Move', [0, 160, 200]);
      await touch('End');
      await hold({ touch: ['[part~=stick]', 0.5, 0.1] }, 200);
    } else {
      await hold({ keys: 'ArrowRight', pad: { axes: [0, 0, 1] } }, 100);
      await hold({ keys: 'KeyW', pad: { axes: [0, -1] } }, 100);
      expect(await card()).toBeUndefined();
    }
    await expect
      .poll(() =>
        pass()
          .then(game)
          .then(({ pose }) => pose.yaw > 0.1 && pose.z > -3.9),
      )
      .toBe(true);
  });

  test('Arena', async () => {
    const { game, read, pass, hold, choose, card } = await play('arena');
    await hold(START);
    await read('game.fighters[0].gems = 9');
    await read('game.gems[0] = { x: -120, y: 0 }');
    await hold(PAUSE);
    await choose('Resume');
    expect((await game()).fighters).toMatchObject([{ x: -190 }]);
    await hold({ keys: 'Space', pad: 'south', touch: onScreen('dash') });
    await pass(200);
    expect((await game()).cheer).toBeGreaterThan(0);
    await hold({ keys: 'KeyQ', pad: 'east', touch: onScreen('leave') });
    expect(await card()).toBe('start');
  });

  test('Tiles', async () => {
    const { page, pass, hold } = await play('tiles');
    const board = () => page.locator('.tiles li').allTextContents();
    const shows = () => expect.poll(() => pass().then(board));
    const first = await board();
    if (device === 'touch') {
      const touch = await fingersOf(page);
      await touch('Start', [0, 300, 250]);
      await touch('Move', [0, 100, 250]);
      await touch('End');
    } else await hold({ keys: 'ArrowLeft', pad: 'left' });
    await shows().not.toEqual(first);
    await hold({ keys: 'KeyZ', pad: 'east', touch: onScreen('undo') });
    await shows().toEqual(first);
    await hold({ keys: 'KeyR', pad: 'north', touch: onScreen('restart') });
    await shows().not.toEqual(first);
    await hold({ keys: 'KeyP', pad: 'west', touch: onScreen('replay') });
    await expect.poll(() => page.textContent('.tiles p')).toContain('Replay');
  });
});

test.each(['lane-dodger', 'blocks', 'platformer', 'arena'])('%s pauses when its pad is unplugged', async (name) => {
  const player = await open(`/examples/${name}/`);
  const { hold, card } = await handsOn(player, 'pad');
  await hold(START);
  await player.page.evaluate(() => setPads([]));
  await player.pass();
  expect(await card()).toBe('paused');
});

test.each([
  ['lane-dodger', 'ArrowLeft', ({ lane }) => lane === -1],
  ['blocks', 'ArrowUp', ({ piece }) => piece.turns === 1],
  ['platformer', 'ArrowUp', ({ hero }) => hero.vy < 0],
  ['arena', 'Space', ({ fighters }) => fighters[0].x > -190],
])('in %s, %s counts in the same frame as the key that resumes', async (name, key, hasCounted) => {
  const { game, press, pass } = await open(`/examples/${name}/?seed=3`);
  await press(name === 'platformer' ? 'Shift' : 'Space');
  await pass(100);
  await press('Escape');
  await press('Escape', key);
  expect(hasCounted(await game())).toBe(true);
});
