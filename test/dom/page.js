import * as core from 'tickwise';
import * as dom from 'tickwise/dom';
import { fakePads } from './fake-pads.js';
import { playCase } from './play-case.js';
import { createTally, define } from './tally.js';

const canvas = document.querySelector('canvas');

/** Makes an input that the test ticks with `read()`. The latest is `game`. */
function mount(actions, { source = dom.browser(canvas), ...options } = {}) {
  window.game = {
    source,
    ...createTally(core.createInput(define(actions), { source, maxStall: Infinity, ...options })),
  };
  return window.game;
}

/** As `mount`, with `run` ticking it. */
function play(actions, options) {
  const game = mount(actions, options);
  game.frameTimes = [];
  game.loop = dom.run(game.input, { tick: game.count, render: () => game.frameTimes.push(performance.now()) });
  return game;
}

function stall(milliseconds) {
  const end = performance.now() + milliseconds;
  while (performance.now() < end);
}

async function until(condition) {
  while (!condition()) await new Promise(requestAnimationFrame);
}

/** The message of the TickwiseError that `work` throws. */
function refusal(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof core.TickwiseError) return error.message;
    throw error;
  }
}

Object.assign(window, {
  tw: { ...core, ...dom },
  canvas,
  mount,
  play,
  stall,
  until,
  refusal,
  playCase,
  fakePads,
  createTally,
});
