import { readFileSync } from 'node:fs';
import { configure } from 'tickwise';
import { loadRecording, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { actions, TICK_RATE } from '../../examples/blocks/actions.ts';
import { ALL_SHAPES, atTop, cellsOf, fits, landing, ROWS } from '../../examples/blocks/pieces.ts';
import * as sim from '../../examples/blocks/sim.ts';
import { headless } from './headless.js';

function start() {
  const run = headless(sim, actions, { tickRate: TICK_RATE, contexts: ['play'] });
  run.game.piece = atTop('T');
  /** The ticks, counted from now, on which the piece moved sideways, signed by direction. */
  const moves = (count) =>
    Array.from({ length: count }, (_, tick) => {
      const { x } = run.game.piece;
      run.ticks();
      return (run.game.piece.x - x) * (tick + 1);
    }).filter(Boolean);
  return { ...run, moves };
}

test.each(['ArrowRight', 'Numpad6', 'PadRight'])('%s moves once, waits, and repeats up to the wall', (control) => {
  const { source, moves } = start();
  source.press(control);
  expect(moves(30)).toEqual([1, 11, 13, 15]);
});

test('hold left, press right, let go of right: it goes left again', () => {
  const { source, moves } = start();
  source.press('ArrowLeft');
  expect(moves(3)).toEqual([-1]);
  source.press('ArrowRight');
  expect(moves(3)).toEqual([1]);
  source.release('ArrowRight');
  expect(moves(12)).toEqual([-1, -11]);
});

test('an interval of 0 reaches the wall in one tick', () => {
  const { game, input, source, ticks } = start();
  configure(input, 'shift', { repeat: { delay: 50, interval: 0 } });
  source.press('ArrowLeft');
  ticks(3);
  expect(game.piece.x).toBe(2);
  ticks();
  expect(game.piece.x).toBe(0);
});

/** A game whose first piece has just filled a row. The next is a T again. */
function flashing() {
  const run = start();
  run.game.well[ROWS - 1] = [...'III   IIII'].map((mark) => mark.trim());
  run.game.next[0] = 'T';
  run.tap('Space');
  run.ticks();
  expect(run.game.flash).toBe(sim.FLASH);
  return run;
}

test.each([
  [['ArrowUp'], { piece: { turns: 1 } }],
  [['KeyZ', 'KeyZ'], { piece: { turns: 2 } }],
  [['ArrowLeft', 'ArrowLeft'], { piece: { x: atTop('T').x - 2 } }],
  [['ArrowDown'], { piece: { y: 1 } }],
  [['KeyC'], { held: 'T' }],
  [['Space'], { score: 118 + 17 }],
])('%s, tapped at any time while rows flash, goes to the next piece', (controls, outcome) => {
  for (let wait = 0; wait < sim.FLASH; wait++) {
    const { game, tap, ticks } = flashing();
    ticks(wait);
    tap(...controls);
    ticks(sim.FLASH + 2 - wait);
    expect(game).toMatchObject({ lines: 1, ...outcome });
  }
});

test('taps in the flash keep their order', () => {
  const { game, tap, ticks, until } = flashing();
  for (const control of ['ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'Space', 'ArrowRight']) {
    tap(control);
    ticks(2);
  }
  until(() => !game.flash);
  expect(game.well[ROWS - 1].slice(0, 3)).toEqual(['T', 'T', 'T']);
  expect(game.piece.x).toBe(atTop(game.piece.shape).x + 1);
});

test('a key held through the flash stores up no repeats, and goes on with no new delay', () => {
  const { game, source, until, moves } = flashing();
  source.press('ArrowLeft');
  until(() => !game.flash);
  expect(game.piece.x).toBe(atTop('T').x - 1);
  expect(moves(2)).toHaveLength(1);
});

test('hold, a move, a turn and a drop on one tick all happen', () => {
  const { game, events, tap, ticks } = start();
  game.next[0] = 'I';
  tap('KeyC', 'ArrowUp', 'ArrowLeft', 'Space');
  ticks();
  expect(game.held).toBe('T');
  expect(events).toEqual(['turn', 'shift', 'lock']);
  expect(game.well.slice(-4).map((row) => row[4])).toEqual(['I', 'I', 'I', 'I']);
});

test('a game recorded by 0.1.0, with presses that its rules ignored, still verifies', () => {
  const recording = loadRecording(readFileSync(new URL('fixtures/blocks-0.1.0.tickwise', import.meta.url)));
  expect(verify(recording, sim)).toMatchObject({ ok: true, ticks: 417 });
});

test('a game recorded by 0.2.0, which was paused and ended in its own menu, still verifies', () => {
  const recording = loadRecording(readFileSync(new URL('fixtures/blocks-0.2.0.tickwise', import.meta.url)));
  expect(verify(recording, sim)).toMatchObject({ ok: true, ticks: 149 });
});

test('a piece can be held once until it lands', () => {
  const { game, tap, ticks } = start();
  const [next] = game.next;
  tap('KeyC', 'KeyC');
  ticks(2);
  expect(game).toMatchObject({ held: 'T', piece: { shape: next } });
});

test('turning on the floor cannot put off the lock for ever', () => {
  const { game, events, tap, ticks } = start();
  game.piece = landing(game.well, game.piece);
  for (let turns = 0; turns < 100 && !events.includes('lock'); turns++) {
    tap('ArrowUp');
    ticks(10);
  }
  expect(events).toContain('lock');
});

test('a game that nobody plays ends', () => {
  const { game, until } = start();
  until(() => game.over);
  expect(game.lines).toBe(0);
});

/** Low, and with no gap under it. */
function bestPlace({ well, piece }) {
  const places = [0, 1, 2, 3].flatMap((turns) => Array.from({ length: 11 }, (_, x) => ({ ...piece, turns, x: x - 2 })));
  const worth = (place) => {
    const cells = cellsOf(landing(well, place));
    const isGap = (x, y) => well[y]?.[x] === '' && !cells.some((cell) => cell[0] === x && cell[1] === y);
    return cells.reduce((sum, [x, y]) => sum + y - 8 * isGap(x, y + 1), 0);
  };
  return places.filter((place) => fits(well, place)).sort((a, b) => worth(b) - worth(a))[0];
}

test('a bot clears lines and reaches the next level, on a fair share of each shape', () => {
  const { game, tap, ticks, until } = start();
  const seen = new Set();
  while (game.lines < 12 && !game.over) {
    seen.add(game.piece.shape);
    const { turns, x } = bestPlace(game);
    tap(...Array(turns).fill('ArrowUp'));
    ticks(3);
    tap(...Array(Math.abs(x - game.piece.x)).fill(x < game.piece.x ? 'ArrowLeft' : 'ArrowRight'));
    ticks(6);
    tap('Space');
    ticks();
    until(() => !game.flash);
  }
  expect(game).toMatchObject({ over: false, level: 2 });
  expect([...seen].sort()).toEqual(ALL_SHAPES);
});
