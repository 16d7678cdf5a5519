// Compiled against the real types of Colyseus, and never run.
import { type Client, Room } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import type { Room as ClientRoom } from '@colyseus/sdk';
import { Predict } from '@colyseus/sdk/predict';
import { button, createInput, manual, stick } from 'tickwise';
import { createRoomSender, createSeats } from 'tickwise/colyseus';
import { inspect } from 'tickwise/inspector';
import type { DefinesInput, RoomInput, ServerClient } from '../src/colyseus/colyseus.js';

const actions = { jump: button(['Space'], { context: 'play' }), move: stick(['PadLeftStick']) };

export class Match extends Room {
  seats = createSeats(this, actions, { schema, t, count: 2 });

  override onJoin(client: Client): void {
    client satisfies ServerClient;
    this.seats.join(client)?.actions.jump.pressed satisfies boolean | undefined;
    this.seats.next()[0].move.x satisfies number;
    // @ts-expect-error A stick is never pressed.
    this.seats.next()[0].move.pressed;
    // @ts-expect-error No such action.
    this.seats.get(client.sessionId)?.actions.jmup;
    // @ts-expect-error A client is not a room.
    createSeats(client, actions, { schema, t, count: 2 });
    // @ts-expect-error The input is a schema.
    createSeats(this, actions, { count: 2 });
  }

  /** Only a subclass can see `defineInput`. */
  define: DefinesInput['defineInput'] = (type, options) => this.defineInput(type as new () => RoomInput, options);
}

declare const rooms: [ClientRoom, ClientRoom<Match>];
const input = createInput(actions, { source: manual(), contexts: ['play'] });
createRoomSender(rooms[1], input);
const sender = createRoomSender(rooms[0], input);
inspect(input, { net: sender });
Predict.get(rooms[0]).sim({
  input: rooms[0].input(),
  world: { jumps: 0 },
  step(context, world) {
    if (sender.actionsFor(context).jump.pressed) world.jumps++;
    // @ts-expect-error No such action.
    sender.actionsFor(context).jmup;
  },
});
// @ts-expect-error A room on the server is not one on the client.
createRoomSender(new Match(), input);
