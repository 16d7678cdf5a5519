import { readFileSync } from 'node:fs';
import { button, bytes, configure, createInput, manual, motion, stick } from 'tickwise';
import { createPeer, createReceiver, createSender } from 'tickwise/net';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

// A fixture holds the packets of one version, and is never edited. Other bytes need a new version.
const load = (version) => JSON.parse(readFileSync(new URL(`fixtures/packets-${version}.json`, import.meta.url)));
const fixture = load(2);
const ANY = { allowSettings: () => true };
const toHex = (packet) => Buffer.from(packet).toString('hex');
const fromHex = (text) => Buffer.from(text, 'hex');

const actions = {
  blob: bytes(20),
  jump: button(['Space']),
  look: motion(['MouseMove']),
  move: stick(['PadLeftStick']),
};
const game = {
  actions,
  create: () => [0, 0, 0],
  step(world, ...players) {
    for (const [seat, { jump, look, move }] of players.entries())
      world[seat] += 1000 * jump.steps + look.x + Math.round(move.x * 10);
  },
  checksum: (world) => world[0] + world[1] + world[2],
};

beforeEach(() => {
  vi.spyOn(Math, 'random').mockReturnValue(0.25);
});
afterEach(() => vi.restoreAllMocks());

function act({ source, input }, tick) {
  source.set('Space', +(tick % 30 < 8));
  if (tick === 2) configure(input, 'jump', { repeat: { delay: 50, interval: 20 } });
  if (tick === 5) input.write('blob', Array(20).fill(7));
  if (tick % 30 < 4) source.set('PadLeftX', (tick % 7) / 6);
  if (tick === 33) source.move('MouseMove', 3, -2);
}

function player() {
  const source = manual();
  return { source, input: createInput(actions, { source }) };
}

/** What a sender writes, with a packet each way on every tenth tick. */
function playWithServer() {
  const local = player();
  const sender = createSender(local.input);
  const receiver = createReceiver(actions, ANY);
  const made = { snapshots: [], up: [], down: [] };
  for (let tick = 1; tick <= 60; tick++) {
    act(local, tick);
    made.snapshots.push(toHex(sender.tick()));
    if (tick % 10) continue;
    made.up.push(toHex(sender.packet()));
    receiver.receive(sender.packet());
    made.down.push(toHex(receiver.packet()));
    sender.receive(receiver.packet());
  }
  return made;
}

/** What seat 0 gets from the others. From tick 40 seat 2 reaches only seat 1, and at 44 it has left. */
function playWithPeers() {
  const made = { arrivals: [] };
  let tick = 1;
  const seats = [0, 1, 2].map((seat) => {
    const local = player();
    function send(to, packet) {
      if (seat === 2 && tick >= (to ? 44 : 40)) return;
      if (!to) made.arrivals.push(`${tick} ${seat} ${toHex(packet)}`);
      seats[to].peer.receive(seat, packet);
    }
    return { ...local, peer: createPeer(game, { input: local.input, seat, players: 3, ...ANY, send }) };
  });
  for (; tick <= 60; tick++) {
    if (tick === 44) seats[1].peer.disconnect(2);
    for (const [seat, own] of seats.entries()) {
      if (seat) act(own, tick + 20 * (seat - 1));
      own.peer.tick();
    }
  }
  return { ...made, confirmed: { ...seats[0].peer.confirmed } };
}

test('the bytes written are those of version 2', () => {
  expect({ server: playWithServer(), peers: playWithPeers() }).toEqual(fixture);
});

test("a receiver reads a sender's packets of version 2", () => {
  const receiver = createReceiver(actions, { ...ANY, target: 60 });
  for (const packet of fixture.server.up) expect(receiver.receive(fromHex(packet))).toEqual({ ok: true });
  expect(fixture.server.snapshots.map(() => toHex(receiver.next()))).toEqual(fixture.server.snapshots);
});

test("a peer reads the others' packets of version 2", () => {
  const onDesync = vi.fn();
  const peer = createPeer(game, { input: player().input, seat: 0, players: 3, ...ANY, send() {}, onDesync });
  const arrivals = fixture.peers.arrivals.map((line) => line.split(' '));
  for (let tick = 1; tick <= 60; tick++) {
    peer.tick();
    for (const [at, seat, packet] of arrivals)
      if (+at === tick) expect(peer.receive(+seat, fromHex(packet)).ok).toBe(true);
  }
  expect(peer.confirmed).toEqual(fixture.peers.confirmed);
  expect(onDesync).not.toHaveBeenCalled();
});

test('packets of version 1 are refused by name', () => {
  const { server, peers } = load(1);
  const [, seat, packet] = peers.arrivals[0].split(' ');
  const peer = createPeer(game, { input: player().input, seat: 0, players: 3, send() {} });
  const receipts = [createReceiver(actions).receive(fromHex(server.up[0])), peer.receive(+seat, fromHex(packet))];
  expect(receipts.map(({ reason }) => reason)).toEqual(['version', 'version']);
});

test('the example in the docs is what is sent', () => {
  const source = manual();
  const definitions = { jump: button(['Space']) };
  const sender = createSender(createInput(definitions, { source }));
  const receiver = createReceiver(definitions);
  for (const down of [0, 0, 1, 1, 0]) {
    source.set('Space', down);
    sender.tick();
  }
  receiver.receive(sender.packet());
  const blocks = readFileSync('docs/packets.md', 'utf8').matchAll(/```text\n([^`]*)```/g);
  const shown = [...blocks].map(([, block]) => block.replace(/ {2,}.*|\s/g, '').toLowerCase());
  expect(shown).toEqual([toHex(sender.packet()), toHex(receiver.packet())]);
});
