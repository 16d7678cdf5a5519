// What a server does, in Node: many readers and no mapper.
import { button, createReader, createWriter, stick } from 'tickwise';
import { median } from './measure.js';

const PLAYERS = 10_000;
const TICKS = 600;

/** Both sticks move on every tick, and about six presses a second fall among 16 buttons. */
function makeSnapshots(definitions) {
  const writer = createWriter(definitions);
  return Array.from({ length: TICKS }, (_, tick) => {
    const [x, y] = [Math.cos(tick / 9), Math.sin(tick / 9)];
    const held = { [`button${Math.floor(tick / 10) % 16}`]: tick % 10 < 6 };
    return writer.write({ ...held, move: { x, y }, aim: { x: y / 2, y: x / 2 } }).slice();
  });
}

export function readers() {
  const buttons = Array.from({ length: 16 }, (_, index) => [`button${index}`, button([], { buffer: 100 })]);
  const definitions = { ...Object.fromEntries(buttons), move: stick([]), aim: stick([]) };
  const snapshots = makeSnapshots(definitions);
  const all = Array.from({ length: PLAYERS }, () => createReader(definitions));
  const seconds = Array.from({ length: TICKS / 60 }, (_, second) => {
    const began = performance.now();
    for (let tick = second * 60; tick < second * 60 + 60; tick++) {
      for (let player = 0; player < PLAYERS; player++) all[player].apply(snapshots[(tick + player) % TICKS]);
    }
    return (performance.now() - began) / 1000;
  });
  return [['10,000 readers at 60 Hz, 16 buttons and 2 sticks', `${median(seconds).toFixed(3)} of real time`]];
}
