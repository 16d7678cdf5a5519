// What a server does, in Node: many readers and no mapper.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { button, combos, createReader, createWriter, stick } from 'tickwise';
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

function shareOfRealTime(definitions, snapshots, players) {
  const all = Array.from({ length: players }, () => createReader(definitions));
  let tick = 0;
  const seconds = Array.from({ length: 11 }, () => {
    const began = performance.now();
    for (const end = tick + (60 * PLAYERS) / players; tick < end; tick++) {
      for (let player = 0; player < players; player++) all[player].apply(snapshots[(tick + player) % TICKS]);
    }
    return (performance.now() - began) / 1000;
  });
  return `${median(seconds).toFixed(2)} s`;
}

function bytesPerReader(definitions, snapshots) {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  function used() {
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  }
  const before = used();
  const all = Array.from({ length: PLAYERS }, () => createReader(definitions));
  for (const reader of all) for (const snapshot of snapshots.slice(0, 20)) reader.apply(snapshot);
  return `${((used() - before) / all.length / 1000).toFixed(1)} KB`;
}

export function readers() {
  const buttons = Array.from({ length: 16 }, (_, index) => [`button${index}`, button([], { buffer: 100 })]);
  const definitions = { ...Object.fromEntries(buttons), move: stick([]), aim: stick([]) };
  const changing = makeSnapshots(definitions);
  const resting = changing.map(() => changing[9]);
  const special = combos({ fireball: ['down', 'forward', 'button0'] }, { directions: 'move' });
  return [
    ['600,000 snapshots: a second of 10,000 players at 60 Hz', 'Result'],
    ['10,000 readers', shareOfRealTime(definitions, changing, PLAYERS)],
    ['100 readers, which fit in the cache', shareOfRealTime(definitions, changing, 100)],
    ['10,000 readers whose input never changes', shareOfRealTime(definitions, resting, PLAYERS)],
    ['The same, each with `combos`', shareOfRealTime({ ...definitions, special }, resting, PLAYERS)],
    ['Memory of one reader', bytesPerReader(definitions, changing)],
  ];
}
