// A program written against 0.1.0, for all that needs no page. It must compile and run as it is, for ever.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import {
  button,
  configure,
  createInput,
  createLoop,
  createReader,
  createWriter,
  type Device,
  type Input,
  isWaiting,
  keyboard,
  manual,
  pendingMotion,
  type Readable,
  sameSnapshot,
  type Tickable,
  TickwiseError,
  unboundActions,
} from 'tickwise';
import {
  bindControl,
  captureControl,
  controlLabel,
  findConflicts,
  getBindings,
  getSettings,
  keepBindings,
  loadBindings,
  resetBindings,
  saveBindings,
  setBindings,
} from 'tickwise/bindings';
import { joinOnPress } from 'tickwise/dom';
import { trace } from 'tickwise/inspector';
import { checkRollback, loadRecording, monkey, play, record, type Simulation, simulate, verify } from 'tickwise/replay';
import * as game from './game.js';

const { actions } = game;
const simulation: Simulation<typeof actions, game.World> = game;

function start() {
  const source = manual();
  const input = createInput(actions, { source, tickRate: 50, contexts: ['play'], maxWaiting: 8 });
  return { source, input };
}

/** With no default, so a fifth kind of device would not compile. */
function iconOf(device: Device): string {
  switch (device.kind) {
    case 'keyboard':
      return 'keys';
    case 'mouse':
      return 'arrow';
    case 'touch':
      return 'finger';
    case 'pad':
      return 'sticks';
  }
}

function playing(): void {
  const { source, input } = start();
  const { jump, walk, look, cursor, aim, pick, steer, special } = input.actions;
  const traced = trace(input, { limit: 10, now: () => 0 });
  source.press('Space');
  source.release('Space');
  source.set('PadLeftX', 1);
  source.move('MouseMove', 3, 4);
  source.point(1, 0);
  input.write('aim', [1, 2, 3]);
  assert(isWaiting(input, 'jump'));
  assert.deepEqual(pendingMotion(input, 'look', { x: 0, y: 0 }), { x: 3, y: -4 });
  assert(sameSnapshot(input.tick(), input.snapshot));
  assert.deepEqual([jump.pressed, jump.consume(), jump.consume()], [true, true, false]);
  assert.deepEqual([walk.x, look.x, look.y, cursor.x, ...aim.data], [1, 3, -4, 1, 1, 2, 3]);
  assert.equal(special.match(-1), undefined);
  assert.deepEqual([traced.presses[0].fate, traced.presses[0].action], ['delivered', 'jump']);
  traced.stop();
  steer.cutCharge({ ticks: 2 });

  input.setContexts(['menu']);
  input.rebind(pick, ['KeyP']);
  input.setDevices();
  input.tick();
  source.press('KeyP', 10);
  input.tick(20, true);
  assert.equal(pick.state, 'pressed');
  source.cancel('KeyP');
  input.tick();
  assert(pick.cancelled);
  input.pause();
  assert(input.paused);
  input.resume();
  input.rebind('pick', []);
  assert.deepEqual([unboundActions(input), input.contexts, input.dropped], [['pick'], ['menu'], 0]);

  const ofAnyGame: Input = input;
  const readable: Readable = input;
  assert.equal(readable.fingerprint, createReader(ofAnyGame.definitions, { tickRate: 50 }).fingerprint);
  input.dispose();

  const keys = createInput(keyboard(), { source: [source, manual({ kind: 'pad' })] });
  source.press('KeyK');
  keys.tick();
  assert(keys.actions.KeyK.down);
}

function reading(): void {
  const reader = createReader(actions);
  const writer = createWriter(actions);
  configure(reader, 'fire', { hold: { ticks: 2 } });
  const saved = reader.save();
  reader.apply(writer.write({ jump: 'tap', fire: true, steer: -1, walk: { y: 1 }, aim: [9, 9, 9] }));
  assert.deepEqual([reader.actions.jump.released, reader.actions.steer.value], [true, -1]);
  reader.restore(saved);
  assert(!reader.actions.fire.down);
  assert.equal(reader.save(saved), saved);
  assert.throws(
    () => button(['Spcae' as 'Space']),
    (error) => error instanceof TickwiseError && error.value === 'Spcae' && error.nearest === 'Space',
  );
  assert.equal(new TickwiseError('mine', 'A message', 1, 2).code, 'mine');
}

function looping(): void {
  let [ticks, steps, paused] = [0, 0, false];
  const own: Tickable = {
    tickRate: 50,
    get paused() {
      return paused;
    },
    tick: () => ticks++,
    pause() {
      paused = true;
    },
    resume() {
      paused = false;
    },
  };
  const loop = createLoop([own, start().input], { tick: () => steps++, timing: 'exact' });
  for (let now = 0; now <= 1000; now += 20) loop.frame(now);
  assert(Math.abs(ticks - 50) <= 1 && steps === ticks);
  loop.pause();
  assert(paused && loop.paused);
  loop.resume();
  assert(!paused);
  assert.equal(typeof createLoop([], { tick() {}, tickRate: 30 }).frame(0), 'number');
}

function joining(): void {
  const source = manual({ kind: 'pad', name: 'Second' });
  const players: { devices: Device[] }[] = [];
  const stop = joinOnPress(source, { controls: ['PadStart'], players, create: (device) => ({ devices: [device] }) });
  source.press('PadStart');
  stop();
  const [device] = players[0].devices;
  assert.deepEqual([iconOf(device), device.name, device.connected], ['sticks', 'Second', true]);
  assert.deepEqual(createInput(actions, { source, devices: source.devices }).devices, [device]);
}

async function rebinding(): Promise<void> {
  const { source, input } = start();
  const stored = new Map<string, string>();
  const storage = { getItem: (key: string) => stored.get(key) ?? null, setItem: stored.set.bind(stored) };
  const stop = keepBindings(input, 'game', { storage, onProblem: assert.ifError });
  const { signal } = new AbortController();
  const captured = captureControl(input, {
    as: 'button',
    scheme: 'keyboard',
    chords: false,
    cancelWith: ['Escape'],
    timeout: 60_000,
    signal,
  });
  source.press('KeyZ');
  source.release('KeyZ');
  assert.equal(await captured, 'KeyZ');
  bindControl(input, 'jump', 'KeyZ', { replaces: 'Space', resolve: 'swap', together: [['play', 'menu']] });
  assert.deepEqual(getBindings(input, 'left'), ['Space']);
  setBindings(input, { action: 'steer', direction: 'negative' }, ['KeyX']);
  assert(
    findConflicts(input, { together: [] }).some(
      ({ between, byDefault }) => !byDefault && between[0].control === 'KeyX',
    ),
  );
  configure(input, 'walk', { deadZone: 0.3 });

  const other = start().input;
  assert.deepEqual(loadBindings(other, saveBindings(input)).skipped, []);
  assert.equal(getSettings(other, 'walk').deadZone, 0.3);
  resetBindings(other, 'left');
  assert.deepEqual(getBindings(other, 'left'), ['KeyZ']);
  resetBindings(other);
  assert.equal(stored.get('game'), saveBindings(input));
  stop();
  assert.equal(
    controlLabel('KeyW', { layout: new Map([['KeyW', 'z']]), click: false, localize: () => undefined }),
    'Z',
  );
  assert.equal(controlLabel({ control: 'PadSouth' }, { pad: 'xbox' }), 'A');
}

function replaying(path: string): void {
  const { source, input } = start();
  const world = game.create();
  const chunks: Uint8Array[] = [];
  const recorder = record([input], {
    data: { level: 1 },
    state: () => game.save(world),
    checksum: () => world,
    checksumEvery: { ticks: 5 },
    chunkEvery: 200,
    onChunk: (bytes) => chunks.push(bytes),
  });
  const recent = record(input, { keepLast: 1000, state: () => game.save(world) });
  for (let tick = 0; tick < 20; tick++) {
    source.set('Space', tick % 2);
    input.tick();
    game.step(world, input.actions);
  }
  recorder.flush();
  recorder.stop();
  assert(recorder.stopped && recent.length === 20 && chunks.length > 0);
  writeFileSync(path, recorder.save());

  const recording = loadRecording(recorder.save().buffer, { recover: true, onProgress() {} });
  assert.deepEqual(
    [recording.length, recording.tickRate, recording.players, recording.data],
    [20, 50, 1, { level: 1 }],
  );
  assert(verify(recording, simulation, { onProgress() {} }).ok);
  assert(checkRollback(recording, simulation, { depth: 3, onProgress() {} }).ok);
  const playback = simulate(recording, simulation);
  playback.seek(playback.length);
  assert.deepEqual([playback.world, playback.tick(), playback.ended], [{ x: 0, jumps: 10 }, false, true]);
  const player = play(recording, actions);
  player.speed = 2;
  assert(player.tick() && player.tick() && player.actions.jump.pressed);
  player.handOver(start().input);

  const fragile: typeof simulation = { actions, create: game.create, step: (_, { jump }) => assert(!jump.pressed) };
  const finding = monkey(fragile, {
    seed: 1,
    runs: 2,
    ticks: 600,
    tickRate: 50,
    players: 1,
    only: ['jump'],
    data: (seed) => seed,
  });
  assert(finding && loadRecording(finding.file).length === finding.ticks);
}

playing();
reading();
looping();
joining();
await rebinding();
replaying(process.argv[2]);
console.log('done');
