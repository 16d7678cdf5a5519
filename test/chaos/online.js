import { button, createInput, createLoop, motion, presence } from 'tickwise';
import { createPeer, createReceiver, createSender } from 'tickwise/net';
import { createLink } from '../net/network.js';

const LOSSY = { delay: 40, jitter: 30, loss: 0.2, doubling: 0.1 };

/** A server for `input`, behind a lossy link. `onTick` gets the actions as the server reads them. */
export function createServer({ clock, random }, input, onTick) {
  const sender = createSender(input);
  const receiver = createReceiver(input.definitions, { tickRate: input.tickRate });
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
  const match = { simulation, inputs, desyncs: [] };
  /** A peer's recording grows for as long as its match lasts, so each round of chaos has a match of its own. */
  match.restart = () => {
    const peers = inputs.map((input, seat) =>
      createPeer(simulation, {
        input,
        seat,
        players: 2,
        timeout: 60_000,
        send: (to, packet) => links[to].send(packet),
        onDesync: (desync) => match.desyncs.push(desync),
      }),
    );
    const links = peers.map((peer, seat) => createLink(clock, random, LOSSY, (bytes) => peer.receive(1 - seat, bytes)));
    Object.assign(match, { peers, links, loops: peers.map((peer) => createLoop(peer, { tick() {} })) });
  };
  return match;
}
