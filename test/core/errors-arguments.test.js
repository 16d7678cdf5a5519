import { button, createInput, createReader, manual, motion, TickwiseError } from 'tickwise';
import { loadRecording, record } from 'tickwise/replay';
import { expect, test } from 'vitest';

const entryPoints = import.meta.glob('../../src/{index,*/index,engines/phaser}.ts', { eager: true });
const functions = Object.values(entryPoints)
  .flatMap(Object.entries)
  .filter(([name, value]) => typeof value === 'function' && /^[a-z]/.test(name));

const definitions = { jump: button(['Space']), look: motion(['MouseMove']) };
const live = () => createInput(definitions, { source: manual() });
const simulation = { actions: definitions, create: () => ({}), step() {} };
const nothing = () => {};

/** What people pass by mistake. Each is right for some function. */
const WRONG = {
  undefined: () => undefined,
  null: () => null,
  'a number': () => 7,
  'a name': () => 'jump',
  'a function': () => createInput,
  'the definitions': () => definitions,
  'input.actions': () => live().actions,
  'an input': live,
  'a reader': () => createReader(definitions),
  'a source': () => manual(),
  'a recorder': () => record(live()),
  'a recording': () => loadRecording(record(live()).save()),
  'a list of definitions': () => [definitions],
  'a promise': () => Promise.resolve(live()),
};

const INPUT = ['an input'];
const READABLE = ['an input', 'a reader'];
// An object with no keys of its own is an empty set of actions.
const DEFINITIONS = ['the definitions', 'a promise'];
const RECORDING = ['a recording'];

/** For each function, which of the values above it takes first, and good arguments to follow. */
const CALLS = {
  axis: [[]],
  button: [[]],
  bytes: [['a number']],
  combos: [['a promise']],
  configure: [READABLE, 'jump', { buffer: 100 }],
  createInput: [DEFINITIONS, { source: manual() }],
  createLoop: [INPUT, { tick: nothing }],
  createReader: [DEFINITIONS],
  createSource: [[]],
  createWriter: [DEFINITIONS],
  gesture: [[]],
  isWaiting: [INPUT, 'jump'],
  manual: [['undefined']],
  motion: [[]],
  pendingMotion: [INPUT, 'look'],
  stick: [[]],
  unboundActions: [INPUT],

  browser: [[]],
  joinOnPress: [['a source'], { controls: ['Space'], players: [], create: nothing }],
  mapPad: [[], { id: 'pad', controls: {} }],
  pointerLock: [[]],
  rumble: [[], undefined],
  run: [INPUT, { tick: nothing }],
  watchPads: [[], nothing],

  checkRollback: [RECORDING, simulation],
  loadRecording: [[]],
  monkey: [[], { runs: 1 }],
  play: [RECORDING, definitions],
  record: [READABLE],
  simulate: [RECORDING, simulation],
  verify: [RECORDING, simulation],

  bindControl: [INPUT, 'jump', 'KeyJ'],
  captureControl: [INPUT],
  controlLabel: [['a name']],
  findConflicts: [INPUT],
  getBindings: [INPUT, 'jump'],
  getSettings: [READABLE, 'jump'],
  keepBindings: [INPUT, 'game', { storage: { getItem: () => null, setItem: nothing } }],
  loadBindings: [INPUT, '{}'],
  resetBindings: [INPUT],
  saveBindings: [INPUT],
  setBindings: [INPUT, 'jump', ['KeyJ']],
  watchLayout: [[]],

  actionPrompt: [INPUT, 'jump'],
  controlsMenu: [INPUT],
  touchControls: [INPUT],
  inspect: [INPUT],
  trace: [INPUT],
  gameSource: [[]],
  sceneInput: [[], definitions],
};

async function outcomeOf(call) {
  try {
    await call();
    return 'accepted';
  } catch (error) {
    if (!(error instanceof TickwiseError)) return `${error}`;
    return /\[object |\n/.test(error.message) || error.message.length > 400 ? error.message : 'refused';
  }
}

// A function that is not listed above is swept too. It may take any of the values, but must not trip over one.
// defineElements() takes nothing and needs a page, and a hook needs a component.
test.each(functions.filter(([name]) => !['defineElements', 'useActions'].includes(name)))(
  '%s refuses a wrong first argument with a TickwiseError',
  async (name, call) => {
    const [right = [], ...rest] = CALLS[name] ?? [];
    const faults = [];
    for (const [what, make] of Object.entries(WRONG)) {
      if (right.includes(what)) continue;
      const outcome = await outcomeOf(() => call(make(), ...rest));
      if (outcome !== 'refused' && (name in CALLS || outcome !== 'accepted')) faults.push(`${what}: ${outcome}`);
    }
    expect(faults).toEqual([]);
  },
);

test('the sweep reaches every function that it lists', () => {
  expect(functions.map(([name]) => name)).toEqual(expect.arrayContaining(Object.keys(CALLS)));
});
