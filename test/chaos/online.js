import { button, createInput, createLoop, motion, presence } from 'tickwise';
import { createPeer, createReceiver, createSender } from 'tickwise/net';
import { createLink } from '../net/network.js';

const LOSSY = { delay: 40, jitter: 30, loss: 0.2, doubling: 0.1 };

/** A server for `input`, behind a lossy link. `onTick` gets the actions as the server reads them. */
export function createServer({ clock, random }, input, onTick) {
  const sender = createSender(input);
  const receiver = createReceiver(input.definitions, {
    tickRate: input.tickRate,
    maxAge: 600_000,
    allowSettings: { steer: { opposing: ['first', 'neutral'] } },
  });
  const [up, down] = [receiver, sender].map(({ receive }) => createLink(clock, random, LOSSY, receive));
  clock.every(1000 / input.tickRate, () => {
    receiver.next();
    onTick(receiver.reader.actions);
  });
  clock.every(1000 / 30, () => down.send(receiver.packet()));
  return { sender, receiver, links: [up, down], send: () => up.send(sender.packet()) };
}

/** Two peers on the same devices, whose game counts each seat's presses of `controls`. */
export function createPeers({ clock, random, sources }, controls) {
  const simulation = {
    actions: { any: button(controls), look: motion(['MouseMove']), seat: presence() },
    create: () => ({ presses: [0, 0], hash: 0 }),
    step(world, ...players) {
      for (const [seat, { any, look, seat: own }] of players.entries()) {
        world.presses[seat] += any.pressed;
        world.hash = Math.imul(world.hash ^ any.downTicks ^ (look.x * 256) ^ own.present, 0x1000193) + 1;
      }
    },
    checksum: (world) => world.hash | 0,
  };
  const inputs = [0, 1].map(() => createInput(simulation.actions, { source: sources, tickRate: 30 }));
  const match = { simulation, inputs, desyncs: [], resyncs: 0 };
  function join(seat) {
    match.peers[seat] = createPeer(simulation, {
      input: inputs[seat],
      seat,
      players: 2,
      timeout: 600_000,
      send: (to, packet) => match.links[to].send(packet),
      onDesync: (desync) => match.desyncs.push(desync),
      onResync: () => match.resyncs++,
    });
    match.loops[seat] = createLoop(match.peers[seat], { tick() {} });
  }
  /** A peer's recording grows for as long as its match lasts, so each round of chaos has a match of its own. */
  match.restart = () => {
    const peers = [];
    const links = [0, 1].map((seat) =>
      createLink(clock, random, LOSSY, (bytes) => peers[seat].receive(1 - seat, bytes)),
    );
    Object.assign(match, { peers, links, loops: [], hidden: false, reloaded: false });
    [0, 1].forEach(join);
  };
  /** The second player's page is the one that is hidden and reloaded. */
  match.reload = () => {
    match.reloaded = true;
    join(1);
  };
  return match;
}
