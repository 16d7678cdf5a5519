// What a build of Tickwise makes of fixed input, in the form of fixtures/bytes-0.1.0.json.
import {
  axis,
  button,
  bytes,
  combos,
  configure,
  createReader,
  createWriter,
  gesture,
  keyboard,
  motion,
  pointer,
  stick,
  WASD,
} from 'tickwise';
import { loadRecording, monkey, play } from 'tickwise/replay';

const repeat = { delay: 50, interval: 20 };
const KEYS = { negative: ['KeyA'], positive: ['KeyD'] };

/** Each kind alone, plain and with its options, so that a failure names the kind. */
export const GAMES = {
  button: {
    plain: button(['Space', 'PadSouth']),
    chord: button(['Shift+KeyW']),
    tuned: button(['KeyA'], { buffer: 100, subTick: true, repeat }),
    toggled: button(['KeyS'], { toggle: true }),
  },
  queue: { left: button(['KeyA'], { queue: 'steer' }), right: button(['KeyD'], { queue: 'steer' }) },
  gesture: { plain: gesture(['Space']), tuned: gesture(['KeyA'], { hold: 80, tap: 60, doubleTap: 200, repeat }) },
  axis: { plain: axis(['PadLeftX']), tuned: axis([KEYS], { repeat, keepCharge: true, opposing: 'neutral' }) },
  stick: { plain: stick(['PadLeftStick']), tuned: stick([WASD], { opposing: 'first', snap: 8 }) },
  motion: { plain: motion(['MouseMove']), tuned: motion(['Wheel'], { sensitivity: 0.3, invertY: true }) },
  pointer: { click: button(['MouseLeft']), cursor: pointer() },
  bytes: { aim: bytes(3) },
  combos: {
    walk: stick([WASD]),
    hit: button(['Space']),
    moves: combos({ dash: ['forward', 'forward'], slam: ['down', 'hit'] }, { directions: 'walk', window: 500 }),
  },
};
GAMES.together = Object.fromEntries(
  Object.entries(GAMES).flatMap(([game, actions]) =>
    Object.entries(actions).map(([name, action]) => [game === 'combos' ? name : `${game}_${name}`, action]),
  ),
);

export const hex = (data) => Buffer.from(data).toString('hex');

const FIELDS =
  'down pressed released cancelled state downTicks steps subTick holdProgress holdCompleted tapped doubleTapped heldTicks value x y'.split(
    ' ',
  );

/** One line of what the actions read, by the fields that 0.1.0 has. */
export const readOut = (actions) =>
  Object.values(actions)
    .map((action) => {
      if (action.match) return `${action.match(1)},${action.match(-1)}`;
      if (action.data) return hex(action.data);
      return FIELDS.filter((field) => field in action)
        .map((field) => (typeof action[field] === 'boolean' ? +action[field] : action[field]))
        .join();
    })
    .join(' ');

/** The calls of the game itself, which a save holds too. */
export function consumeSome(actions, tick) {
  for (const action of Object.values(actions)) {
    if (tick % 7 === 0) action.consume?.();
    if (tick % 31 === 0) action.cutCharge?.(40);
  }
}

export function chooser(seed) {
  return (...choices) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return choices[(seed >>> 16) % choices.length];
  };
}

function written(definitions) {
  const choose = chooser(2);
  const pressing = () => choose(true, false, 'tap', 'cancel', undefined);
  const tilt = () => choose(-1, -0.3, 0, 0.6, 1);
  const values = {
    button: pressing,
    gesture: pressing,
    axis: tilt,
    stick: () => ({ x: tilt(), y: tilt() }),
    motion: () => ({ x: tilt() * 50, y: tilt() }),
    pointer: () => ({ x: Math.abs(tilt()), y: Math.abs(tilt()) }),
    bytes: () => [choose(0, 7), 1, choose(128, 255)],
  };
  const writable = Object.entries(definitions).filter(([, { kind }]) => kind !== 'combos');
  const writer = createWriter(definitions);
  return Array.from({ length: 30 }, () =>
    hex(writer.write(Object.fromEntries(writable.map(([name, { kind }]) => [name, values[kind]()])))),
  );
}

/** What a seed plays, and what is left of it once shrunk. Users keep seeds in their tests. */
function monkeyed(actions) {
  const played = [];
  monkey({ actions, create() {}, step: (_, read) => played.push(readOut(read)) }, { seed: 7, runs: 1, ticks: 40 });
  const step = (_, read) => {
    if (readOut(read) === played.at(-1)) throw new Error('Found');
  };
  const player = play(
    loadRecording(monkey({ actions, create() {}, step }, { seed: 7, runs: 1, ticks: 40 }).file),
    actions,
  );
  const shrunk = [];
  while (player.tick()) shrunk.push(readOut(player.actions));
  return { played, shrunk };
}

function fingerprints(definitions) {
  const retuned = createReader(definitions);
  for (const [name, { kind }] of Object.entries(definitions)) {
    if (['button', 'gesture', 'axis'].includes(kind))
      configure(retuned, name, { repeat: { delay: 200, interval: 30 } });
  }
  return [createReader(definitions), createReader(definitions, { tickRate: 144 }), retuned].map(
    ({ fingerprint }) => fingerprint,
  );
}

export const capture = (definitions) => ({
  fingerprints: fingerprints(definitions),
  written: written(definitions),
  monkey: monkeyed(definitions),
});

/** The order of the keys is the layout of the snapshot. */
export const captureKeyboard = () => ({
  keys: Object.keys(keyboard()).join(' '),
  fingerprint: createReader(keyboard()).fingerprint,
});
