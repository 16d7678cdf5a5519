import { randomInt } from 'node:crypto';
import { type Client, CloseCode, Room } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { createSeats } from 'tickwise/colyseus';
import { record } from 'tickwise/replay';
import { SEATS } from '../../examples/arena/sim.js';
import { actions, checksum, create, lineUp, PATIENCE, step, TICK_RATE } from './match.js';
import { ArenaState, GemState, SeatState, toBody } from './state.js';

/** In seconds. A player who is alone in a room finds it again after a reload that failed. */
const KEEP_EMPTY = 60;

interface Visitor {
  readonly secret: unknown;
  wantsSeat: boolean;
}

export class ArenaRoom extends Room<{ state: ArenaState }> {
  /** Those past the seats watch. */
  override maxClients = 16;
  override autoDispose = false;
  override state = new ArenaState();
  readonly seats = createSeats(this, actions, { schema, t, count: SEATS, tickRate: TICK_RATE });
  readonly seed = randomInt(2 ** 31);
  readonly match = create(this.seed);
  /** By session. */
  readonly visitors = new Map<string, Visitor>();
  /** By seat: the secret of the tab that had it last. */
  readonly owners: unknown[] = [];

  override onCreate(): void {
    const { seats, match, state } = this;
    state.seats.push(...lineUp().map((fighter) => new SeatState(toBody(fighter))));
    state.gems.push(...match.game.gems.map((gem) => new GemState(gem)));

    const recorder = record(seats.readers, { data: this.seed, checksum: () => checksum(match) });
    this.onMessage('recording', () => recorder.save());
    this.onMessage('sit', (client) => {
      const visitor = this.visitors.get(client.sessionId);
      if (visitor) visitor.wantsSeat = !seats.get(client.sessionId);
      this.seatVisitors();
    });
    this.setFixedTimestep(() => step(match, ...seats.next()), TICK_RATE);

    let emptyFor = 0;
    this.clock.setInterval(() => {
      emptyFor = this.visitors.size ? 0 : emptyFor + 1;
      if (emptyFor === KEEP_EMPTY) this.disconnect();
    }, 1000);
  }

  override onJoin({ sessionId }: Client, options?: { watch?: boolean; secret?: unknown }): void {
    const secret = options?.secret ?? sessionId;
    this.visitors.set(sessionId, { secret, wantsSeat: !options?.watch });
    if (this.owners.includes(secret)) this.seat(sessionId, this.owners.indexOf(secret));
    this.seatVisitors();
  }

  override onDrop(client: Client): void {
    this.allowReconnection(client, PATIENCE + 5).catch(() => {});
  }

  override onLeave(client: Client, code?: number): void {
    const seat = this.seats.get(client.sessionId);
    if (seat && code === CloseCode.CONSENTED) this.owners[seat.index] = undefined;
    this.seats.leave(client);
    this.visitors.delete(client.sessionId);
    this.seatVisitors();
  }

  /** Gives the free seats to those who wait for one. A seat whose fighter still waits for its player goes last. */
  seatVisitors(): void {
    const isAwaited = (index: number) =>
      this.owners[index] && this.match.game.fighters.some(({ seat }) => seat === index);
    for (const { sessionId } of this.clients) {
      const free = this.seats.all.filter((seat) => !seat.sessionId);
      if (!free.length || !this.visitors.get(sessionId)?.wantsSeat) continue;
      this.seat(sessionId, (free.find(({ index }) => !isAwaited(index)) ?? free[0]).index);
    }
  }

  seat(sessionId: string, index: number): void {
    const visitor = this.visitors.get(sessionId) as Visitor;
    this.seats.join({ sessionId }, index);
    visitor.wantsSeat = false;
    this.owners[index] = visitor.secret;
    // A page finds its seat in the first state that it gets, which can be sent before the next patch.
    this.state.seats[index].sessionId = sessionId;
  }

  override onBeforePatch(state: ArenaState): void {
    const { game, presses } = this.match;
    for (const { index, sessionId = '', present } of this.seats.all) {
      const fighter = game.fighters.find(({ seat }) => seat === index);
      const body = toBody(fighter ?? lineUp()[index]);
      Object.assign(state.seats[index], body, { sessionId, present, hasFighter: !!fighter, presses: presses[index] });
    }
    for (const [index, gem] of game.gems.entries()) Object.assign(state.gems[index], gem);
    Object.assign(state, { winner: game.winner, cheer: game.cheer });
  }
}
