import { deepStrictEqual } from 'node:assert';
import { configure, createInput, createReader, manual } from 'tickwise';

export const RATES = [30, 60, 120, 144];

/** An input on a manual source, with the source's calls beside it. */
export function rig(definitions, options = {}) {
  const source = manual();
  const input = createInput(definitions, { source, ...options });
  const tap = (control, time) => {
    source.press(control, time);
    source.release(control, time);
  };
  return { ...source, ...input.actions, source, input, tap, tick: input.tick };
}

/**
 * A button as one letter: Pressed, Held, Released, Tap (press then release), Bounce (release then press),
 * X for a cancel, Y for a press and a cancel, and a dot for up.
 */
export function letter({ down, pressed, released, cancelled }) {
  if (cancelled) return pressed ? 'Y' : 'X';
  if (pressed && released) return down ? 'B' : 'T';
  if (pressed) return down ? 'P' : '?';
  if (released) return down ? '?' : 'R';
  return down ? 'H' : '.';
}

/** A signed count as one letter: `<` is -1, `>` is 1. */
export const arrow = (value) => (Object.is(value, 0) ? '.' : ({ '-1': '<', 1: '>' }[value] ?? `(${value})`));

export const mark = (truth) => (truth === true ? '*' : truth === false ? '.' : '?');

function perform(source, control, move, time) {
  const calls = { v: 'press', '^': 'release', t: 'press release', b: 'release press', x: 'cancel', y: 'press cancel' };
  const names = /\d/.test(move) ? Array(+move).fill(calls.t).join(' ') : calls[move];
  for (const name of names?.split(' ') ?? []) source[name](control, time);
}

/**
 * Plays a script with one letter per tick for each control: `v` down, `^` up, `t` tap, `b` up then down, `x` cancel,
 * `y` down then cancel, a digit for so many taps. `before[tick]` runs ahead of that tick's events. Returns what `read`
 * gave on each tick. A second reader, restored from its own save on every tick, must read the same.
 */
export function timeline(definitions, script, read, { before = {}, length, ...options } = {}) {
  const { input, source } = rig(definitions, options);
  const { tickRate } = input;
  const twins = [createReader(definitions, { tickRate }), createReader(definitions, { tickRate })];
  const change = (action, settings) => {
    for (const target of [input, ...twins]) configure(target, action, settings);
  };
  const ticks = length ?? Math.max(...Object.values(script).map((moves) => moves.length));

  return Array.from({ length: ticks }, (_, tick) => {
    before[tick]?.(input, { ...source, change });
    for (const [control, moves] of Object.entries(script)) {
      perform(source, control, moves[tick], ((tick + 0.5) * 1000) / tickRate);
    }
    input.tick(((tick + 1) * 1000) / tickRate);
    twins[0].apply(input.snapshot);
    twins[1].restore(twins[0].save());
    twins.reverse();
    const seen = read(input.actions, tick);
    deepStrictEqual(read(twins[0].actions, tick), seen);
    deepStrictEqual(twins[0].save(), input.save());
    return seen;
  });
}

export const line = (...given) => timeline(...given).join('');

/** The ticks on which `seen` is not 0 or false, each as often as its count. */
export const ticksOf = (seen) => seen.flatMap((count, tick) => Array(Math.abs(+count)).fill(tick));
