import {
  ARROWS,
  aim,
  configure,
  cursor,
  direction,
  drag,
  elapsed,
  isWaiting,
  manual,
  motion,
  presence,
  timed,
} from 'tickwise';
import { EVERYTHING } from '../core/everything.js';
import { createClock } from '../net/network.js';

export const ACTIONS = {
  ...EVERYTHING,
  grab: drag(['MouseRight', 'Touch', 'PadNorth'], { context: 'play', maxWaiting: 8 }),
  hand: cursor(['PadLeftStick', { up: ['KeyQ'] }], { context: 'play' }),
  zoom: motion(['Wheel', 'Pinch']),
  turn: direction([ARROWS, 'PadLeftStick'], { repeat: { delay: 90, interval: 40 } }),
  beat: timed(['KeyZ', 'PadSouth']),
  point: aim(['PadRightStick']),
  dt: elapsed(),
  seat: presence(),
};

const DEVICES = {
  keyboard: 'Space Enter KeyS KeyW KeyA KeyD KeyQ KeyE KeyZ KeyX ArrowUp ControlLeft',
  mouse: 'MouseLeft MouseRight',
  touch: 'Touch',
  pad: 'PadSouth PadNorth',
};
const ANALOG = ['PadLeftX', 'PadLeftY', 'PadRightX', 'PadRightTrigger'];
const CONTEXTS = [[], ['play'], ['play'], ['menu'], ['play', 'menu'], ['menu', 'play']];

/** Two of each device, used at random. It counts the presses that it makes of each control that is only up or down. */
export function createStorm(random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const devices = [...Object.entries(DEVICES), ...Object.entries(DEVICES)].map(([kind, names]) => ({
    kind,
    source: manual({ kind }),
    controls: names.split(' '),
    held: new Set(),
  }));
  const ofKind = (wanted) => pick(devices.filter(({ kind }) => kind === wanted)).source;
  const clock = createClock();
  const storm = { sources: devices.map(({ source }) => source), presses: [], events: 0, clock, random };
  // Most stamps are recent. Some are long past, so out of order, and some are ahead of the frame.
  const stamp = () => clock.now + (random() < 0.8 ? -16 * random() : 40 - 200 * random());

  function flip({ source, held }, control) {
    storm.events++;
    if (held.delete(control)) return source.release(control, stamp());
    held.add(control);
    storm.presses.push(control);
    source.press(control, stamp());
  }

  function lose({ source, held }) {
    held.clear();
    source.cancel(undefined, stamp());
  }

  function press(times) {
    const device = pick(devices);
    const control = pick(device.controls);
    for (let i = 0; i < times; i++) flip(device, control);
  }

  function frame({ loops, match, update }, gap) {
    clock.pass(gap);
    for (const loop of [...loops, ...match.loops.slice(0, match.hidden ? 1 : 2)]) loop.frame(clock.now);
    update(gap);
  }

  const linksOf = ({ server, match }) => [...server.links, ...match.links];
  function mend(game) {
    for (const link of linksOf(game)) link.down = false;
  }

  const event = (send) => () => send(storm.events++);
  const happenings = [
    [400, () => press(1)],
    [1, () => press(Math.floor(random() * 200))],
    [120, event(() => ofKind('pad').set(pick(ANALOG), random() * 2 - 1, stamp()))],
    [60, event(() => ofKind('mouse').move('MouseMove', random() * 9 - 4, random() * 9 - 4, stamp()))],
    [20, event(() => ofKind('mouse').move('Wheel', 0, random() * 6 - 2, stamp()))],
    [20, event(() => ofKind('touch').point(random(), random(), stamp()))],
    [20, event(() => ofKind('mouse').point(random() * 3 - 1, random(), stamp()))],
    [10, event(() => ofKind('touch').move('Pinch', 0, random() - 0.5, stamp()))],
    [6, event(() => lose(pick(devices)))],
    [2, event(() => devices.forEach(lose))],
    [200, (game) => frame(game, random() * 30)],
    [2, (game) => frame(game, random() * 900)],
    [2, (game) => (pick(linksOf(game)).down = true)],
    [2, mend],
    [2, ({ match }) => (match.hidden = !match.hidden)],
    [1, ({ match }) => random() < 0.3 && match.reload()],
    [3, ({ loops }) => loops[0].pause()],
    [12, ({ loops }) => loops[0].resume()],
    [6, ({ input }) => input.setContexts(pick(CONTEXTS))],
    [2, ({ input }) => input.rebind('jump', pick([[], ['KeyX', 'KeyS'], EVERYTHING.jump.bindings]))],
    [1, ({ input }) => input.rebind('walk', EVERYTHING.walk.bindings.slice(random() * 3))],
    [1, ({ input }) => input.rebind('grab', ACTIONS.grab.bindings.slice(random() * 3))],
    [1, ({ input }) => input.setDevices(pick([undefined, pick(devices).source.devices]))],
    [2, ({ input }) => configure(input, 'steer', { opposing: pick(['last', 'first', 'neutral']) })],
    [2, ({ input }) => input.write('aim', [random() * 256, 0, 1])],
  ].flatMap(([weight, happen]) => Array(weight).fill(happen));

  return Object.assign(storm, {
    happen: (game) => pick(happenings)(game),
    /** The player lets go of everything, with no cancel to mend what stuck, and the game runs on. */
    calm(game) {
      for (const device of devices) {
        for (const control of [...device.held]) flip(device, control);
        for (const control of device.kind === 'pad' ? ANALOG : []) device.source.set(control, 0, stamp());
      }
      game.loops[0].resume();
      game.match.hidden = false;
      mend(game);
      // Presses wait for ticks, and ticks for packets, so the queues are not empty at a fixed time.
      const { server, match, variable } = game;
      const behind = () =>
        server.receiver.depth > 30 ||
        match.peers.some(({ stats, joining, waiting }) => stats.depth || joining || waiting) ||
        [variable, ...match.inputs].some((input) => isWaiting(input, 'any'));
      for (let i = 0, quiet = 0; quiet < 50 && i < 2000; i++) {
        frame(game, 40);
        quiet = behind() ? 0 : quiet + 1;
      }
    },
  });
}
