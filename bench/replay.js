// How large recordings are, how fast they play, and how both grow with their length.
import { Session } from 'node:inspector/promises';
import { setImmediate } from 'node:timers/promises';
import { garbageOf, median } from './measure.js';

const RATE = 120;
const HOUR = 3600 * RATE;
const KEYS = ['Space', 'KeyJ', 'KeyK', 'KeyL', 'KeyW', 'KeyA', 'KeyS', 'KeyD'];

const kibibytes = (bytes) => `${(bytes / 1024).toFixed(1)} KiB`;
const milliseconds = (time) => `${time.toFixed(0)} ms`;

/** A player who makes 3 presses a second, at random among 8 keys, and holds each for 30 to 360 ms. */
function createPlayer({ button, createInput, manual, stick, WASD }) {
  const buttons = KEYS.slice(0, 4).map((key) => [key, button([key], { buffer: 100 })]);
  const actions = { ...Object.fromEntries(buttons), move: stick([WASD]) };
  const source = manual();
  const input = createInput(actions, { source, tickRate: RATE });
  const ticksLeft = new Int32Array(KEYS.length);
  let seed = 1;
  function below(count) {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  }
  function tick() {
    for (let key = 0; key < KEYS.length; key++) if (ticksLeft[key] && !--ticksLeft[key]) source.release(KEYS[key]);
    if (below(RATE) < 3) {
      let key = below(KEYS.length);
      for (let tries = KEYS.length; ticksLeft[key] && tries; tries--) key = (key + 1) % KEYS.length;
      ticksLeft[key] = 4 + below(40);
      source.press(KEYS[key]);
    }
    input.tick();
  }
  return { actions, input, tick, below };
}

function recordHours(tickwise, { record }, hours, withChecksums) {
  const { actions, input, tick, below } = createPlayer(tickwise);
  const began = performance.now();
  const recorder = record(input, withChecksums ? { checksum: () => below(2 ** 31) } : {});
  for (let i = 0; i < hours * HOUR; i++) tick();
  return { actions, file: recorder.save(), time: performance.now() - began };
}

function replayAll({ loadRecording, play }, { file, actions }) {
  const player = play(loadRecording(file), actions);
  let presses = 0;
  while (player.tick()) presses += player.actions.Space.pressed;
  return { player, presses };
}

function timeOf(run) {
  const times = Array.from({ length: 5 }, () => {
    const began = performance.now();
    run();
    return performance.now() - began;
  });
  return median(times);
}

/** What stays allocated for each result of `make`. Several are kept, so that the heap's own noise is small. */
async function memoryOf(send, make) {
  async function inUse() {
    // Buffers are given back a turn after the collection that found them.
    for (let round = 0; round < 3; round++) await setImmediate(await send('HeapProfiler.collectGarbage'));
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  }
  const kept = Array.from({ length: 8 }, make);
  const [count, withThem] = [kept.length, await inUse()];
  kept.length = 0;
  return (withThem - (await inUse())) / count;
}

/** Bytes for each tick while a chunk fills. The snapshots are made beforehand, so all that is counted is ours. */
async function recordingGarbage(send, tickwise, { record }) {
  const { actions, input, tick } = createPlayer(tickwise);
  const snapshots = Array.from({ length: 7000 }, () => {
    tick();
    return input.snapshot.slice();
  });
  const reader = tickwise.createReader(actions, { tickRate: RATE });
  const recorder = record(reader);
  function recordTicks() {
    for (let i = 0; i < snapshots.length; i++) reader.apply(snapshots[i]);
  }
  const rounds = [];
  for (let round = 0; round < 21; round++) {
    rounds.push((await garbageOf(send, 'recordTicks', recordTicks)) / snapshots.length);
    recorder.flush();
  }
  return median(rounds);
}

/** The ticks on which `keepLast` copies and sums up a world of 1,000 entities: the median one, and the longest. */
function keepLastTicks(tickwise, { record }) {
  const { input, tick, below } = createPlayer(tickwise);
  const vector = () => ({ x: below(1e9) / 7e5, y: below(1e9) / 7e5 });
  const entity = (_, id) => ({ id, kind: 'enemy', position: vector(), velocity: vector(), health: 100, alive: true });
  const world = { entities: Array.from({ length: 1000 }, entity) };
  let copies = 0;
  record(input, { keepLast: 30_000, state: () => ++copies && world, checksum: () => world });
  const times = [];
  while (times.length < 40) {
    const [before, began] = [copies, performance.now()];
    tick();
    if (copies > before) times.push(performance.now() - began);
  }
  return `${median(times).toFixed(1)} ms, and at most ${Math.max(...times).toFixed(1)} ms`;
}

export default async function measureReplay(tickwise, replay) {
  const session = new Session();
  session.connect();
  const send = (method, parameters) => session.post(method, parameters);
  try {
    const keeping = keepLastTicks(tickwise, replay);
    const checked = recordHours(tickwise, replay, 1, true);
    const runs = [1, 10].map((hours) => recordHours(tickwise, replay, hours, false));
    const times = runs.map((run) => timeOf(() => replayAll(replay, run)));
    const memory = [];
    for (const run of runs) memory.push(await memoryOf(send, () => replayAll(replay, run)));
    const growth = ([one, ten], show) => `${show(one)} and ${show(ten)} (${(ten / one).toFixed(1)}×)`;
    const both = (pick) => runs.map(pick);

    return [
      ['An hour at 120 Hz, 3 presses a second', kibibytes(runs[0].file.length)],
      ['The same with a checksum each second', kibibytes(checked.file.length)],
      ['Loading and replaying that hour', milliseconds(times[0])],
      [
        'File size, 1 hour and 10',
        growth(
          both((run) => run.file.length),
          kibibytes,
        ),
      ],
      [
        'Playing and recording, 1 hour and 10',
        growth(
          both((run) => run.time),
          milliseconds,
        ),
      ],
      ['Loading and replaying, 1 hour and 10', growth(times, milliseconds)],
      ['Memory of a replay, 1 hour and 10', growth(memory, kibibytes)],
      ['The tick on which keepLast copies 1,000 entities', keeping],
      ['Garbage for each recorded tick', `${(await recordingGarbage(send, tickwise, replay)).toFixed(1)} bytes`],
    ];
  } finally {
    session.disconnect();
  }
}
