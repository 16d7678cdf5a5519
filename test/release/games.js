// The games of the files in fixtures/0.2.0. Each world sums up all that its actions have read, so one wrong value on one
// tick gives another world.
import {
  ARROWS,
  axis,
  button,
  bytes,
  combos,
  cursor,
  drag,
  elapsed,
  gesture,
  motion,
  pointer,
  presence,
  stick,
  WASD,
} from 'tickwise';
import { consumeSome, readOut } from './capture.js';

const repeat = { delay: 50, interval: 20 };
const SIDES = { negative: ['KeyA'], positive: ['KeyD'] };

const KINDS = {
  buttons: {
    jump: button(['Space'], { buffer: 100, repeat }),
    beat: button(['KeyJ'], { subTick: true }),
    crouch: button(['KeyS'], { toggle: true }),
  },
  axes: {
    shift: axis([SIDES], { repeat }),
    charged: axis([SIDES], { repeat, keepCharge: true, opposing: 'first' }),
    neutral: axis([SIDES, 'PadLeftX'], { repeat, opposing: 'neutral' }),
  },
  sticks: { walk: stick([WASD, 'PadLeftStick']), snapped: stick([WASD], { opposing: 'neutral', snap: 8 }) },
  gestures: {
    bow: gesture(['Space'], { hold: 80, tap: 60, doubleTap: 200 }),
    finger: gesture(['Touch'], { subTick: true }),
  },
  combos: {
    move: stick([WASD]),
    punch: button(['KeyJ']),
    kick: button(['KeyK']),
    special: combos(
      { oneTwo: ['punch', 'kick'], twoOne: ['kick', 'punch'], dash: ['forward', 'forward'], slam: ['down', 'punch'] },
      { directions: 'move' },
    ),
  },
  pointing: {
    aim: cursor([ARROWS, 'PadLeftStick']),
    place: pointer(),
    carry: drag(['MouseLeft', 'Touch']),
    look: motion(['MouseMove']),
  },
  other: { seat: presence(), note: bytes(2) },
};
const everything = Object.assign({}, ...Object.values(KINDS));

export const ACTIONS = {
  ...KINDS,
  everything,
  timed: { ...everything, dt: elapsed() },
  small: { jump: KINDS.buttons.jump, shift: KINDS.axes.shift },
};

const ADDED_IN_0_2 = ['ms', 'present', 'over', 'steered', 'directionX', 'directionY', 'startX', 'startY'];

/** One line of what a player's actions read, by the fields that 0.2.0 has. */
export function readAll(actions) {
  const added = Object.values(actions).flatMap((action) => ADDED_IN_0_2.flatMap((field) => action[field] ?? []));
  return `${readOut(actions)} ${added.map(Number)}`;
}

export const gameOf = (name) => ({
  actions: ACTIONS[name],
  create: () => ({ steps: 0, sum: 0 }),
  step(world, ...players) {
    for (const letter of players.map(readAll).join()) world.sum = (Math.imul(world.sum, 31) + letter.charCodeAt(0)) | 0;
    for (const actions of players) consumeSome(actions, world.steps);
    world.steps++;
  },
  checksum: (world) => world,
  save: (world) => world,
});

export const BINDABLE = {
  jump: button(['Space', 'PadSouth']),
  fire: button(['KeyF', 'PadWest']),
  move: stick([WASD, 'PadLeftStick']),
};
