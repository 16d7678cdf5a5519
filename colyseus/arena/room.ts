import { randomInt } from 'node:crypto';
import { type Client, Room } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { createSeats } from 'tickwise/colyseus';
import { record } from 'tickwise/replay';
import { SEATS } from '../../examples/arena/sim.js';
import { actions, checksum, create, lineUp, PATIENCE, step, TICK_RATE } from './match.js';
import { ArenaState, GemState, SeatState, toBody } from './state.js';

export class ArenaRoom extends Room<{ state: ArenaState }> {
  /** Those past the seats watch. */
  override maxClients = 16;
  override state = new ArenaState();
  readonly seats = createSeats(this, actions, { schema, t, count: SEATS, tickRate: TICK_RATE });
  readonly seed = randomInt(2 ** 31);
  readonly match = create(this.seed);

  override onCreate(): void {
    const { seats, match, state } = this;
    state.seats.push(...lineUp().map((fighter) => new SeatState(toBody(fighter))));
    state.gems.push(...match.game.gems.map((gem) => new GemState(gem)));

    const recorder = record(seats.readers, { data: this.seed, checksum: () => checksum(match) });
    this.onMessage('recording', () => recorder.save());
    this.setFixedTimestep(() => step(match, ...seats.next()), TICK_RATE);
  }

  override onJoin(client: Client, options?: { watch?: boolean }): void {
    const seat = options?.watch ? undefined : this.seats.join(client);
    // A page finds its seat in the first state that it gets, which can be sent before the next patch.
    if (seat) this.state.seats[seat.index].sessionId = client.sessionId;
  }

  /** The seat is kept for longer than its fighter, so that the next player starts afresh. */
  override onDrop(client: Client): void {
    this.allowReconnection(client, PATIENCE + 5).catch(() => {});
  }

  override onLeave(client: Client): void {
    this.seats.leave(client);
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
