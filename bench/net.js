// tickwise/net on a simulated network and clock. These are counts, so a busy machine changes none of them.
import { button, createInput, createLoop, manual, stick, WASD } from 'tickwise';
import { createReceiver, createSender } from 'tickwise/net';
import { createMatch, game } from '../test/net/peers.js';
import { connect, createTally, playAtRandom, TICK } from '../test/net/players.js';

const LINE = { delay: 50, jitter: 10, loss: 0.02 };
const BUSY = { jump: button(['Space']), fire: button(['KeyF']), move: stick(['PadLeftStick']) };
const SECONDS = 120;

function keepBusy({ clock, random }, source) {
  playAtRandom(clock, random, source, createTally());
  clock.every(8, () => {
    for (const axis of ['PadLeftX', 'PadLeftY']) source.set(axis, random() * 2 - 1, clock.now);
  });
}

function traffic() {
  const server = connect({ definitions: BUSY, conditions: LINE });
  const peers = createMatch({ simulation: { actions: BUSY, create: () => ({}), step() {} }, conditions: LINE });
  keepBusy(server, server.source);
  for (const { source } of peers.seats) keepBusy(peers, source);
  for (const { clock } of [server, peers]) clock.pass(SECONDS * 1000);
  const [one, two] = peers.seats;
  return [
    ['Bytes a second, a sender and its receiver', Math.round((server.up.bytes + server.down.bytes) / SECONDS)],
    ['Bytes a second, two peers', Math.round((one.links[1].bytes + two.links[0].bytes) / SECONDS)],
    ['Ticks that a peer waits in a minute', Math.round((one.peer.stats.dryTicks * 60) / SECONDS)],
  ];
}

/** The page's ticks of walking less the server's, for a walk that begins `from` ticks into a stall. */
function pullBack(stall, from, length) {
  const actions = { move: stick([WASD]) };
  const source = manual();
  const input = createInput(actions, { source });
  const [sender, receiver] = [createSender(input), createReceiver(actions)];
  let apart = 0;
  const loop = createLoop(sender, { tick: () => (apart += input.actions.move.x) });
  for (let frame = -120; frame < 1080; frame++) {
    source.set('KeyD', +(frame >= from && frame < from + length));
    loop.frame((frame + 120) * TICK);
    if (frame < 0 || frame >= stall) {
      receiver.receive(sender.packet());
      sender.receive(receiver.packet());
    }
    receiver.next();
    apart -= receiver.reader.actions.move.x;
  }
  return apart;
}

function timeUntil(clock, condition) {
  const from = clock.now;
  while (!condition() && clock.now < from + 60_000) clock.pass(10);
  return `${Math.round(clock.now - from)} ms`;
}

function hide(players) {
  const { clock, seats } = createMatch({ players, conditions: LINE });
  clock.pass(2000);
  seats[1].close();
  return [`Of ${players} peers one hides: the others play on after`, timeUntil(clock, () => seats[0].leaves.length)];
}

function reload(bytes) {
  const simulation = { ...game, create: (data) => ({ ...game.create(data), scenery: new Uint8Array(bytes) }) };
  const { clock, seats } = createMatch({ simulation, conditions: LINE });
  clock.pass(2000);
  seats[1].load();
  seats[1].start();
  return [`A reloaded peer plays again, with a world of ${bytes} bytes`, timeUntil(clock, () => seats[0].joins.length)];
}

export function net() {
  const walks = [15, 30, 90].map((stall) => [
    `Ticks pulled back after a stall of ${stall}, for a walk of 1, 3 and 10 s`,
    [60, 180, 600].map((length) => pullBack(stall, 2, length)).join(', '),
  ]);
  return [
    ['Online, on a simulated line', 'Result'],
    ...traffic(),
    ...walks,
    hide(2),
    hide(4),
    reload(100),
    reload(1e6),
  ];
}
