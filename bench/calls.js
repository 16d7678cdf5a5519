// Runs in the page: the calls whose garbage is measured, on one action of each kind.
import { createInput, createLoop, createReader, manual, pendingMotion } from 'tickwise';
import { EVERYTHING } from '../test/core/everything.js';

const source = manual();
const input = createInput(EVERYTHING, { source, tickRate: 120 });
const reader = createReader(EVERYTHING, { tickRate: 120 });
const loop = createLoop(input, { tick() {} });
const KEYS = ['Space', 'KeyD', 'MouseLeft', 'KeyE', 'KeyS'];
// In a list that also holds text the fractions are boxed already, so passing one allocates nothing here.
const LEVELS = [0.3, -0.7, 0.9, 0.1, ''];
const saved = reader.save();
const ahead = { x: 0.5, y: 0.5 };
let now = 0;

function keys(call) {
  source.press(KEYS[call % 5]);
  source.release(KEYS[(call + 3) % 5]);
  input.tick();
}

function analog(call) {
  source.set('PadLeftX', LEVELS[call & 3]);
  source.set('PadRightX', LEVELS[(call + 1) & 3]);
  source.move('MouseMove', LEVELS[call & 3], 2);
  source.point(LEVELS[call & 2], 1);
  input.tick();
}

const snapshots = Array.from(
  { length: 40 },
  (_, call) => [(call & 1 ? keys : analog)(call >> 1), input.snapshot.slice()][1],
);

const CALLS = {
  'Two key events and a tick': keys,
  'Four analog events and a tick': analog,
  'A mouse move, `pendingMotion` and a frame of `createLoop`'() {
    source.move('MouseMove', 1, 2);
    pendingMotion(input, 'look', ahead);
    now += 17;
    loop.frame(now);
  },
  '`apply`': (call) => reader.apply(snapshots[call % 40]),
  '`apply`, `save(into)` and `restore`'(call) {
    reader.apply(snapshots[call % 40]);
    reader.save(saved);
    reader.restore(saved);
  },
};

export const names = Object.keys(CALLS);

export function repeat(name, calls) {
  for (let call = 0; call < calls; call++) CALLS[name](call);
}
