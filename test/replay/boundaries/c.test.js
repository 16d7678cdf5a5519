import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { axis, button, createReader, createWriter, cursor, drag, elapsed, presence } from 'tickwise';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findProgram } from '../../../scripts/programs.js';
import { createRandom } from '../../../src/replay/check/moves.ts';
import { busyInput, everyKind } from '../support.js';

const folder = mkdtempSync(join(tmpdir(), 'tickwise-c-'));
const program = join(folder, 'reader');
const source = fileURLToPath(new URL('reader.c', import.meta.url));
beforeAll(() => void execFileSync(findProgram('cc'), ['-std=c99', '-O2', '-o', program, source]), 120_000);
afterAll(() => rmSync(folder, { recursive: true }));

const sideways = [{ negative: ['KeyA'], positive: ['KeyD'] }, 'PadLeftX'];
const rules = ['last', 'first', 'neutral', 'positive', 'negative'];
const actions = {
  ...everyKind,
  Zoom: button(['KeyW']),
  grab: drag(['KeyB']),
  flick: drag(['Space'], { subTick: true }),
  hand: cursor(['PadLeftStick']),
  dt: elapsed({ max: 500 }),
  seat: presence(),
  ...Object.fromEntries(rules.map((opposing) => [opposing, axis(sideways, { opposing })])),
};

function valuesOf(action, kind) {
  if (kind === 'combos') return [];
  if (kind === 'bytes') return [...action.data];
  if (kind === 'axis') return [action.value];
  if (kind === 'elapsed') return [action.ms];
  if (kind === 'presence') return [+action.present];
  if (kind === 'cursor') return [action.x, action.y, action.directionX, action.directionY, +action.over];
  if (!('down' in action)) return [action.x, action.y];
  const places = kind === 'drag' ? [action.startX, action.startY, action.x, action.y] : [];
  return [+action.down, +action.pressed, +action.released, +action.cancelled, action.subTick, ...places];
}

function expectSameReading(snapshots) {
  const layout = Object.entries(actions).map(([name, { kind, options }]) =>
    [name, kind, options.subTick ? 'subTick' : (options.opposing ?? options.length ?? options.max)].join(':'),
  );
  const output = execFileSync(program, layout, { input: Buffer.concat(snapshots), maxBuffer: 2 ** 26 });
  const lines = output.toString().trim().split('\n');
  expect(lines).toHaveLength(snapshots.length);

  const reader = createReader(actions);
  for (const [tick, snapshot] of snapshots.entries()) {
    reader.apply(snapshot);
    const ours = Object.entries(actions).map(([name, { kind }]) => [name, valuesOf(reader.actions[name], kind)]);
    expect({ tick, ...JSON.parse(lines[tick]) }).toEqual({ tick, ...Object.fromEntries(ours) });
  }
}

test('a C program reads live play as the library does, pauses and lost players included', () => {
  const { input, tick } = busyInput(actions, 11);
  const snapshots = Array.from({ length: 2000 }, (_, index) => {
    if (index % 200 === 100) input.pause();
    if (index % 200 === 105) input.resume();
    tick();
    return index % 300 > 295 ? new Uint8Array(input.snapshot.length) : input.snapshot.slice();
  });
  expectSameReading(snapshots);
});

test('a C program reads random bytes as the library does', () => {
  const random = createRandom(12);
  let snapshot = createWriter(actions).write();
  const snapshots = Array.from({ length: 2000 }, () => {
    snapshot = snapshot.map((byte) => (random() < 0.3 ? random() * 256 : byte));
    snapshot[0] = random() < 0.9 ? snapshot[0] | 1 : snapshot[0];
    return snapshot;
  });
  expectSameReading(snapshots);
});
