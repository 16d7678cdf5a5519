import { Predict } from '@colyseus/sdk/predict';
import { createInput, createLoop } from 'tickwise';
import { createRoomSender } from 'tickwise/colyseus';
import { browser } from 'tickwise/dom';
import { touchControls } from 'tickwise/ui';
import * as arena from '../../examples/arena/sim.js';
import { COLORS, draw } from '../../examples/arena/view.js';
import { offerFile } from '../../examples/shared/files.js';
import { fillPrompts, find, setText, showCard } from '../../examples/shared/page.js';
import { dropConnection, join } from './join.js';
import { actions, TICK_RATE } from './match.js';
import { type SeatState, toBody, toFighter } from './state.js';

/** A correction of more than this many units is a jump, and is not smoothed. */
const SNAP = 120;

const canvas = find<HTMLCanvasElement>('canvas');
const room = await join(new URLSearchParams(location.search).has('watch')).catch((error) => {
  showCard('closed');
  throw error;
});
const { state } = room;
const mySeat = state.seats.findIndex(({ sessionId }) => sessionId === room.sessionId);
const input = createInput(actions, { source: browser(canvas), tickRate: TICK_RATE });
const predict = Predict.get(room, { mode: 'lerp', delay: 100, snap: SNAP });
for (const [index, seat] of state.seats.entries()) if (index !== mySeat) predict.attach(seat, { fields: ['x', 'y'] });
const me = mySeat < 0 ? undefined : play();

/** Sends the input, and moves this player's fighter at once. Bumps and gems are left to the server. */
function play() {
  const sender = createRoomSender(room, input);
  const alone = { ...arena.create(0), gems: [] };
  const { world } = predict.sim({
    input: room.input(),
    world: { body: state.seats[mySeat] },
    snap: SNAP,
    step(context, { body }) {
      const fighter = toFighter(mySeat, body);
      arena.step({ ...alone, fighters: [fighter] }, [sender.actionsFor(context)]);
      Object.assign(body, toBody(fighter));
    },
  });
  find('.console').append(touchControls(input, { left: [{ stick: 'move', floating: true }], right: ['dash'] }));
  return { body: world.body, stats: sender.stats, loop: createLoop(sender, { tick() {} }) };
}

function describe({ sessionId, present, presses }: SeatState, index: number): string {
  if (!sessionId) return 'free';
  return `${index === mySeat ? 'you' : present ? 'playing' : 'away'} · Dash presses: ${presses}`;
}

function frame(now: number): void {
  requestAnimationFrame(frame);
  // In this order: take the server's corrections, send and predict this frame's ticks, then draw.
  predict.tick(now);
  me?.loop.frame(now);

  const fighters = [...state.seats].flatMap((seat, index) => {
    setText(`#seat-${index}`, describe(seat, index));
    if (!seat.hasFighter) return [];
    const fighter = toFighter(index, me && index === mySeat ? me.body : seat);
    return { ...fighter, x: predict.value(seat, 'x'), y: predict.value(seat, 'y') };
  });
  draw(canvas, { ...arena.create(0), fighters, gems: [...state.gems], winner: state.winner, cheer: state.cheer }, 1);
  if (!me) return;
  setText('#round-trip', `${Math.round(me.stats.roundTrip)} ms`);
  setText('#depth', me.stats.depth);
}

find('#seats').innerHTML = COLORS.map(
  (color, index) =>
    `<li style="color: ${color}"><strong>P${index + 1}</strong> <span class="note" id="seat-${index}"></span></li>`,
).join('');
find('#watching').hidden = !!me;
fillPrompts(input);
showCard(false);
room.onDrop(() => showCard('reconnecting'));
room.onReconnect(() => showCard(false));
room.onLeave(() => showCard('closed'));

/** The focus goes back to the game, or Space would click the button again. */
function onClick(selector: string, action: () => void): void {
  find(selector).addEventListener('click', ({ currentTarget }) => {
    (currentTarget as HTMLElement).blur();
    action();
  });
}
onClick('#drop', () => dropConnection(room));
onClick('#save', async () => {
  if (room.connection.isOpen) offerFile(await room.request('recording'), 'arena.tickwise');
});
requestAnimationFrame(frame);
