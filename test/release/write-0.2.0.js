// How fixtures/0.2.0 was made. It ran once, in a built checkout of that release:
//   node test/release/write-0.2.0.js <folder>
import { mkdirSync, writeFileSync } from 'node:fs';
import { configure, createInput, createLoop, createReader, manual } from 'tickwise';
import { createControls, getBindings, getSettings, keepBindings, setBindings } from 'tickwise/bindings';
import { record } from 'tickwise/replay';
import { chooser, hex } from './capture.js';
import { ACTIONS, BINDABLE, gameOf, readAll } from './games.js';

const folder = process.argv[2];
const TICKS = 150;
const KEYS = ['Space', 'KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyJ', 'KeyK', 'ArrowLeft', 'ArrowDown', 'MouseLeft', 'Touch'];
const PAIRS = ['KeyA KeyD', 'KeyD KeyA', 'KeyK KeyJ', 'KeyJ KeyK', 'ArrowLeft ArrowDown', 'KeyW KeyS', 'Space Space'];

/** One tick's events: holds, two taps in either order, a flick of the stick, and moves of the pointer. */
function act(source, choose, time) {
  if (choose(0, 1)) source.set(choose(...KEYS), choose(0, 0, 1), time + choose(1, 2, 3));
  const taps = choose(0, 0, 1) ? choose(...PAIRS).split(' ') : [];
  for (const [i, key] of taps.entries()) {
    source.press(key, time + 4 + 3 * i);
    source.release(key, time + 5 + 3 * i);
  }
  if (choose(0, 0, 0, 1)) source.set(choose('PadLeftX', 'PadLeftY'), choose(-1, -0.6, 0.8), time + 10);
  if (choose(0, 1)) for (const name of ['PadLeftX', 'PadLeftY']) source.set(name, 0, time + 11);
  if (choose(0, 0, 0, 1)) source.point(choose(0, 0.25, 0.9), choose(0.1, 0.5, 1), time + 12);
  if (choose(0, 0, 1)) source.move('MouseMove', choose(-40, 2.5), choose(-1, 300), time + 13);
}

/** Plays live. `pause` is whether the game skips or takes its step while paused, and `end` is when it saves. */
function live(name, { players = 1, pause = 'skips', end = 'after', from = 0, throwsAt, streamed, ...options } = {}) {
  const game = gameOf(name);
  const world = game.create();
  const choose = chooser(7);
  const sources = Array.from({ length: players }, () => manual());
  const inputs = sources.map((source) => createInput(game.actions, { source }));
  const actions = inputs.map((input) => input.actions);
  const pieces = [];
  const ticks = [];
  const saves = {};
  let recorder;
  let file;
  let tick = 0;

  function step() {
    ticks.push([hex(inputs[0].snapshot), actions.map(readAll).join(' | ')]);
    if (end === 'before' && tick === TICKS - 1) file = recorder.save();
    if (!inputs[0].paused || pause === 'steps') game.step(world, ...actions);
    if (tick % 25 === 0) saves[tick] = hex(inputs[0].save());
    if (tick === throwsAt) throw new Error('A fault of the game');
  }

  const loop = createLoop(inputs, { tick: step, timing: 'exact' });
  loop.frame(0);
  for (; tick < TICKS; tick++) {
    if (tick === from) {
      recorder = record(inputs, {
        data: { seed: 7, far: Infinity },
        checksum: () => world,
        checksumEvery: { ticks: 10 },
        ...(from || options.keepLast ? { state: () => world } : {}),
        ...(streamed && { chunkEvery: 500, onChunk: (piece) => pieces.push(piece) }),
        ...options,
      });
    }
    for (const input of inputs) {
      if (tick === 60 || tick === 110) input.pause();
      if (tick === 72 || tick === 113) input.resume();
      if (tick === 90 && name === 'small') configure(input, 'shift', { repeat: { delay: 20, interval: 10 } });
      if (tick % 9 === 0 && input.actions.note) input.write('note', [tick, 255]);
    }
    for (const source of sources) act(source, choose, (tick * 1000) / 60);
    if (name === 'timed') {
      inputs[0].update(choose(16.7, 16.6, 6.944, 33.4, 0, 16.7, 120, tick % 4 ? 8 : 700, tick % 5 ? 8 : 5000));
      step();
    } else {
      try {
        loop.frame(((tick + 1) * 1000) / 60);
      } catch (error) {
        if (tick !== throwsAt) throw error;
      }
    }
  }
  recorder.stop();
  file ??= streamed ? Buffer.concat(pieces) : recorder.save();
  return { file, game: name, pause, world, ticks: ticks.slice(-recorder.length), saves };
}

/** A reader takes any bytes, so a file from a bot or a peer may hold what no device makes. */
function noise(name) {
  const game = gameOf(name);
  const world = game.create();
  const choose = chooser(11);
  const reader = createReader(game.actions);
  const recorder = record(reader, { checksum: () => world, checksumEvery: { ticks: 10 } });
  const snapshot = createInput(game.actions, { source: manual() }).tick().slice();
  const places = [...snapshot.keys()].slice(1);
  const ticks = Array.from({ length: TICKS }, (_, tick) => {
    for (let flips = 0; flips < 12; flips++) snapshot[choose(...places)] ^= choose(1, 2, 3, 4, 6, 8, 16, 48, 96, 128);
    snapshot[0] = tick % 50 === 49 ? 0 : 1;
    reader.apply(snapshot);
    const read = readAll(reader.actions);
    game.step(world, reader.actions);
    return [hex(snapshot), read];
  });
  return { file: recorder.save(), game: name, pause: 'steps', world, ticks, saves: {} };
}

/** Two players with one storage key, who each change something. */
function storedBindings() {
  const stored = new Map();
  const storage = { getItem: (key) => stored.get(key) ?? null, setItem: (key, text) => stored.set(key, text) };
  const alone = createControls(BINDABLE, { source: manual() });
  const stop = keepBindings(alone, 'game', { storage });
  alone.rebind('fire', ['KeyG', 'PadWest']);
  stop();
  alone.dispose();

  const devices = [{ kind: 'keyboard' }, { kind: 'pad', name: 'Xbox Controller' }, { kind: 'pad', name: 'DualSense' }];
  const players = devices.map((device) => {
    const source = manual(device);
    const controls = createControls(BINDABLE, { source, devices: source.devices });
    keepBindings(controls, 'game', { storage });
    return controls;
  });
  setBindings(players[0], { action: 'move', direction: 'up' }, ['KeyI']);
  players[0].rebind('jump', ['KeyG', 'PadSouth']);
  players[1].rebind('jump', ['Space', 'PadNorth']);
  configure(players[1], 'move', { deadZone: 0.35 });
  configure(players[2], 'fire', { toggle: true });
  const targets = ['jump', 'fire', { action: 'move', direction: 'up' }];
  return {
    storage: Object.fromEntries(stored),
    players: players.map((controls, i) => ({
      device: devices[i],
      bindings: targets.map((target) => [target, getBindings(controls, target)]),
      settings: Object.keys(BINDABLE).map((action) => [action, getSettings(controls, action)]),
    })),
  };
}

const runs = {
  ...Object.fromEntries(Object.keys(ACTIONS).map((name) => [name, live(name)])),
  'steps-while-paused': live('small', { pause: 'steps' }),
  'no-checksum': live('small', { pause: 'steps', checksum: undefined, checksumEvery: undefined }),
  'saved-before-last-step': live('small', { end: 'before' }),
  'two-players': live('small', { players: 2 }),
  'mid-game': live('small', { from: 33 }),
  'keep-last': live('small', { keepLast: 1000 }),
  streamed: live('small', { streamed: true }),
  threw: live('small', { throwsAt: 130 }),
  noise: noise('everything'),
  'timed-noise': noise('timed'),
};

mkdirSync(folder, { recursive: true });
const write = (name, value) => {
  const text = JSON.stringify(value, null, 1).replace(/\[\n +("\w+"),\n +(".*")\n +\]/g, '[$1, $2]');
  writeFileSync(`${folder}/${name}.json`, `${text.replace(/^ +/gm, '')}\n`);
};
for (const [name, { file, ...played }] of Object.entries(runs)) {
  writeFileSync(`${folder}/${name}.tickwise`, file);
  write(name, played);
}
write('stored-bindings', storedBindings());
