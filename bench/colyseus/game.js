// One small game, written on Colyseus's stock input buffer and on Tickwise. The less a game does, the more we show.
import { button, createInput, manual, stick } from 'tickwise';
import { createRoomSender, createSeats } from 'tickwise/colyseus';
import { Room, Server, schema, t, WebSocketTransport } from '../../colyseus/library.js';

export const SEATS = 4;
export const TICKS_PER_PATCH = 3;

const actions = { move: stick(['PadLeftStick']), dash: button(['PadSouth']) };
const StockInput = schema({ x: t.int8(), y: t.int8(), dash: t.boolean() });
const Player = schema({ x: t.float32().default(0), y: t.float32().default(0), dashes: t.uint32().default(0) });
const State = schema({ players: t.array(Player) });

/** The benchmark calls `tick` itself, so that a busy machine changes no count. */
class BaseRoom extends Room {
  state = new State();
  ticks = 0;

  onCreate({ rooms }) {
    this.patchRate = null;
    for (let seat = 0; seat < SEATS; seat++) this.state.players.push(new Player());
    rooms().push(this);
  }
  onDrop(client) {
    this.allowReconnection(client, 60).catch(() => {});
  }
  move(seat, x, y, dash) {
    const player = this.state.players[seat];
    player.x += x;
    player.y += y;
    if (dash) player.dashes++;
  }
  tick() {
    this.step();
    if (++this.ticks % TICKS_PER_PATCH === 0) this.broadcastPatch();
  }
}

class StockRoom extends BaseRoom {
  inputs = this.defineInput(StockInput, { tickRate: 60 });
  sessions = [];

  onJoin(client) {
    this.sessions.push(client.sessionId);
  }
  step() {
    for (let seat = 0; seat < this.sessions.length; seat++) {
      const input = this.inputs.get(this.sessions[seat]).next();
      if (input) this.move(seat, input.x / 127, input.y / 127, input.dash);
    }
  }
}

class TickwiseRoom extends BaseRoom {
  seats = createSeats(this, actions, { schema, t, count: SEATS });

  onJoin(client) {
    this.seats.join(client);
  }
  step() {
    const players = this.seats.next();
    for (let seat = 0; seat < SEATS; seat++) {
      const { move, dash } = players[seat];
      this.move(seat, move.x, move.y, dash.pressed);
    }
  }
}

/** Gives the port, and the list of rooms that have been made. */
export async function serve() {
  const rooms = [];
  const transport = new WebSocketTransport({ pingInterval: 0 });
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  for (const [kind, type] of Object.entries({ stock: StockRoom, tickwise: TickwiseRoom })) {
    server.define(kind, type, { rooms: () => rooms });
  }
  await server.listen(0, '127.0.0.1');
  return { server, rooms, port: transport.server.address().port };
}

/** Fills a new room with bots. A bot can be driven by a loop, and `play` says what its hands do. */
export async function joinBots(client, kind, reconnection = { enabled: false }) {
  const bots = [];
  for (let seat = 0; seat < SEATS; seat++) {
    const room = await (seat ? client.joinById(bots[0].room.roomId) : client.create(kind));
    Object.assign(room.reconnection, reconnection);
    const source = manual();
    const input = createInput(actions, { source });
    const sender = kind === 'stock' ? stockSender(room, input) : createRoomSender(room, input);
    bots.push({ room, sender, play: (tick, taps) => play(source, tick + seat, taps) });
  }
  return bots;
}

/** The stick moves on every tick. */
function play(source, tick, taps) {
  source.set('PadLeftX', Math.cos(tick / 9));
  source.set('PadLeftY', Math.sin(tick / 9));
  if (taps) source.press('PadSouth');
  else source.release('PadSouth');
}

/** It reads the same input, so no press is lost before it is sent. */
function stockSender(room, input) {
  const handle = room.input();
  const { move, dash } = input.actions;
  function tick(until, all) {
    input.tick(until, all);
    Object.assign(handle.data, { x: Math.round(move.x * 127), y: Math.round(move.y * 127), dash: dash.pressed });
    handle.send();
  }
  return { tickRate: 60, paused: false, tick };
}
