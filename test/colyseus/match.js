// A real Colyseus server and real clients on loopback. The tests run every tick themselves, so load changes nothing.
import { button, createInput, manual, motion, presence, stick, WASD } from 'tickwise';
import { createRoomSender, createSeats } from 'tickwise/colyseus';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { Client, matchMaker, Room, Server, schema, t, WebSocketTransport } from '../../colyseus/library.js';
import { createProxy } from './proxy.js';

export const actions = {
  jump: button(['Space']),
  fire: button(['KeyF'], { buffer: 200 }),
  move: stick([WASD]),
  look: motion(['MouseMove']),
  seat: presence(),
};

const FIELDS = ['jumps', 'shots', 'reload', 'x', 'turn', 'ticksPresent'];
const Player = schema(Object.fromEntries(FIELDS.map((name) => [name, t.float64().default(0)])));
const State = schema({ players: t.array(Player) });

export function stepPlayer(player, { jump, fire, move, look, seat }) {
  if (jump.pressed) player.jumps++;
  if (player.reload) player.reload--;
  else if (fire.consume()) Object.assign(player, { shots: player.shots + 1, reload: 5 });
  player.x += move.x;
  player.turn += look.x;
  if (seat.present) player.ticksPresent++;
}

export const simulation = {
  actions,
  create: (count) => Array.from({ length: count }, () => Object.fromEntries(FIELDS.map((name) => [name, 0]))),
  step: (players, ...all) => all.forEach((each, index) => void stepPlayer(players[index], each)),
  checksum: (players) => players.map((player) => FIELDS.map((name) => player[name])),
};

export const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 });

/**
 * One server for a test file. Returns `start(seatsOptions?)`, which makes a room that closes with its test.
 * With `{ plain: true }` its state is no schema.
 */
export function useServer() {
  let server;
  let seatsOptions;

  class Match extends Room {
    state = seatsOptions?.plain ? {} : new State();
    seats = createSeats(this, actions, { schema, t, count: 2, ...(seatsOptions?.plain ? {} : seatsOptions) });
    autoDispose = false;

    onCreate() {
      this.patchRate = null;
      for (const _ of this.seats.all) this.state.players?.push(new Player());
    }
    onJoin(client, { watch }) {
      if (!watch) this.seats.join(client);
    }
    async onDrop(client) {
      await this.allowReconnection(client, 60).catch(() => {});
    }
    onLeave(client) {
      this.seats.leave(client);
    }
  }

  beforeAll(async () => {
    vi.spyOn(console, 'info').mockImplementation(() => {});
    server = new Server({
      transport: new WebSocketTransport({ pingInterval: 0 }),
      greet: false,
      gracefullyShutdown: false,
    });
    server.define('match', Match);
    await server.listen(0, '127.0.0.1');
  });
  afterAll(() => server.gracefullyShutdown(false));

  return async function start(options) {
    seatsOptions = options;
    const room = matchMaker.getLocalRoomById((await matchMaker.createRoom('match', {})).roomId);
    const line = await createProxy(server.transport.server.address().port);
    const match = createMatch(room, line);
    onTestFinished(async () => {
      for (const { reconnection } of match.joined) Object.assign(reconnection, { enabled: false, maxRetries: 0 });
      await room.disconnect();
      line.close();
    });
    return match;
  };
}

function createMatch(room, line) {
  const client = new Client(`http://127.0.0.1:${line.port}`);
  const pages = [];
  let ticks = 0;
  let flowing = true;

  /** A ping is answered after all that was sent before it, in both directions. */
  const settle = () =>
    Promise.all(pages.map(({ room }) => flowing && room.connection.isOpen && new Promise((done) => room.ping(done))));

  const match = {
    room,
    client,
    pages,
    joined: [],
    seats: room.seats,
    players: room.state.players ?? simulation.create(2),
    async connect(options = {}) {
      const joined = await client.joinById(room.roomId, options);
      match.joined.push(joined);
      Object.assign(joined.reconnection, { minUptime: 0, minDelay: 30, maxDelay: 30, maxRetries: 2000 });
      if (room.state.players) await until(() => joined.state.players?.length);
      return joined;
    },
    /** Gives a room of the client an input and a sender, which tick with the match. */
    load(joined, prepare) {
      const source = manual();
      const input = createInput(actions, { source });
      prepare?.({ source, input });
      const page = { room: joined, source, input, sender: createRoomSender(joined, input) };
      page.tap = (key = 'Space') => {
        source.press(key);
        source.release(key);
      };
      pages.push(page);
      return page;
    },
    join: async (options) => match.load(await match.connect(options)),
    serverTick() {
      simulation.step(match.players, ...room.seats.next());
      if (++ticks % 3 === 0) room.broadcastPatch();
    },
    async run(count, before) {
      for (let tick = 0; tick < count; tick++) {
        before?.(tick);
        for (const page of pages) {
          page.predict?.tick((ticks * 1000) / 60);
          page.sender.tick();
        }
        await settle();
        match.serverTick();
      }
      await settle();
    },
    stall() {
      flowing = false;
      line.stall();
    },
    async cut() {
      flowing = false;
      line.cut();
      await until(() => !room.clients.length && pages.every(({ room }) => !room.connection.isOpen));
    },
    async mend() {
      line.mend();
      await until(() => pages.every(({ room }) => !room.reconnection.isReconnecting));
      flowing = true;
    },
  };
  return match;
}
