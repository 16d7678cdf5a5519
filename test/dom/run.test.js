import { button, createInput, manual } from 'tickwise';
import { run } from 'tickwise/dom';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** A 100 Hz game on animation frames that the test gives. `log` gets P or - for a tick, and r for a render. */
function start({ tick, render } = {}) {
  const requests = new Map();
  let serial = 0;
  vi.stubGlobal('requestAnimationFrame', (callback) => requests.set(++serial, callback) && serial);
  vi.stubGlobal('cancelAnimationFrame', (id) => requests.delete(id));
  const source = manual();
  const input = createInput({ a: button(['Space']) }, { source, tickRate: 100 });
  const game = { input, requests, log: '' };
  game.loop = run(input, {
    tick() {
      game.log += input.actions.a.pressed ? 'P' : '-';
      tick?.(game);
    },
    render() {
      game.log += 'r';
      render?.(game);
    },
  });
  game.frame = (time, now = time) => {
    vi.spyOn(performance, 'now').mockReturnValue(now);
    for (const [id, callback] of [...requests]) requests.delete(id) && callback(time);
  };
  game.tap = (time) => {
    source.press('Space', time);
    source.release('Space', time);
  };
  return game;
}

test('a stale frame time does not crowd the presses of a stall', () => {
  const game = start();
  game.frame(0);
  for (const time of [25, 55, 85]) game.tap(time);
  game.frame(10, 100);
  game.frame(95, 101);
  game.frame(110);
  expect(game.log).toBe('r--P--P--P-rr-r');
});

test('rendering goes on while paused, and the pause is not caught up', () => {
  const game = start();
  game.frame(0);
  game.loop.pause();
  game.tap();
  game.frame(100);
  expect([game.loop.paused, game.input.paused]).toEqual([true, true]);
  game.loop.resume();
  game.frame(200);
  game.frame(210);
  expect(game.log).toBe('rrr-r');
});

test('after a tick throws, the next frame goes on with the next tick', () => {
  const game = start({
    tick({ log }) {
      if (log === 'rP') throw new Error('Bug');
    },
  });
  game.frame(0);
  game.tap();
  expect(() => game.frame(30)).toThrow('Bug');
  game.frame(40);
  expect(game.log).toBe('rP---r');
});

test('after a render throws, the loop goes on', () => {
  const game = start({ render: ({ log }) => JSON.parse(log === 'r' ? '' : '0') });
  expect(() => game.frame(0)).toThrow(SyntaxError);
  game.frame(10);
  expect(game.log).toBe('r-r');
});

test('stopping inside a tick ends the frame and leaves the other presses in the input', () => {
  const game = start({ tick: ({ loop }) => loop.stop() ?? loop.stop() });
  game.frame(0);
  game.tap();
  game.tap();
  game.frame(50);
  expect([game.log, game.requests.size]).toEqual(['rP', 0]);
  game.input.tick();
  expect(game.input.actions.a.pressed).toBe(true);
});

test('stopping inside a render asks for no more frames', () => {
  const game = start({ render: ({ loop }) => loop.stop() });
  game.frame(0);
  game.frame(50);
  expect([game.log, game.requests.size]).toEqual(['r', 0]);
});
