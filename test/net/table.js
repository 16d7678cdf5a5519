import { button, createInput, createReader, manual, presence } from 'tickwise';
import { createPeer, createSpectator } from 'tickwise/net';
import { seal, streamOf } from './seal.js';

export const [MESSAGE, WORLD, WANTS_WORLD, WANTS_TICKS, IS_THERE] = [3, 4, 5, 6, 7];
/** The length of a hello between peers, up to what depends on its type. */
const HEAD = 21;

export const actions = { jump: button(['Space']), seat: presence() };
const { fingerprint } = createReader(actions);

export const counting = {
  actions,
  create: () => ({ jumps: [0, 0, 0, 0] }),
  step(world, ...players) {
    for (const [seat, { jump }] of players.entries()) world.jumps[seat] += jump.pressed;
  },
};

/** A hello with another body, and perhaps another type or other flags. */
export function rewrite(packet, body, { type = packet[0] & 7, flags = packet[HEAD - 3] } = {}) {
  const head = [(packet[0] & ~7) | type, ...packet.subarray(1, HEAD - 3), flags, ...packet.subarray(HEAD - 2, HEAD)];
  return seal([...head, ...body], fingerprint, streamOf(packet, fingerprint));
}

/**
 * Peers and spectators that are ticked by hand, and whose packets arrive inside `send`. `sent` has every packet. `pass`
 * may be replaced, to give another packet in place of one, or nothing.
 */
export function createTable({ players = 2, simulation = counting, ...options } = {}) {
  const table = { ends: [], sources: [], events: [], sent: [], pass: ({ packet }) => packet };

  function optionsOf(from) {
    function send(to, packet) {
      const body = [...packet.subarray(HEAD, -4)];
      const entry = { from, to, packet, body, type: packet[0] & 7, flags: packet[HEAD - 3] };
      table.sent.push(entry);
      const passed = table.pass(entry);
      if (passed) entry.reason = table.ends[to]?.receive(from, passed).reason;
    }
    const events = [];
    table.events[from] = events;
    const onResync = ({ split }) => events.push(split ? 'split' : 'resync');
    return {
      players,
      send,
      onResync,
      onLeave: (seat) => events.push(`-${seat}`),
      onJoin: (seat) => events.push(`+${seat}`),
    };
  }

  table.load = (seat) => {
    table.sources[seat] = manual();
    const input = createInput(actions, { source: table.sources[seat] });
    table.ends[seat] = createPeer(simulation, { ...optionsOf(seat), input, seat, ...options });
    return table.ends[seat];
  };
  table.watch = () => table.ends[table.ends.push(createSpectator(simulation, optionsOf(table.ends.length))) - 1];
  table.run = (ticks, seats = [...table.ends.keys()]) => {
    for (let tick = 0; tick < ticks; tick++) for (const seat of seats) table.ends[seat].tick();
  };
  /** Gives how many ticks it took. */
  table.runUntil = (condition, seats) => {
    let ticks = 0;
    for (; !condition() && ticks < 600; ticks++) table.run(1, seats);
    return ticks;
  };
  /** Loses all packets between the seats of one group and those of another. */
  table.split = (...groups) => {
    table.pass = ({ from, to, packet }) =>
      groups.every((group) => group.includes(from) === group.includes(to)) && packet;
  };
  table.tap = (seat) => [table.sources[seat].press('Space'), table.sources[seat].release('Space')];
  table.find = (wanted) => table.sent.filter((entry) => Object.keys(wanted).every((key) => entry[key] === wanted[key]));

  for (let seat = 0; seat < players; seat++) table.load(seat);
  table.run(10);
  return table;
}
