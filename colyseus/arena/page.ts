import { Predict } from '@colyseus/sdk/predict';
import { createInput, createLoop } from 'tickwise';
import { createRoomSender } from 'tickwise/colyseus';
import { browser } from 'tickwise/dom';
import { touchControls } from 'tickwise/ui';
import * as arena from '../../examples/arena/sim.js';
import { COLORS, draw } from '../../examples/arena/view.js';
import { offerFile } from '../../examples/shared/files.js';
import { fillPrompts, find, setText, showCard } from '../../examples/shared/page.js';
import { type Pen, polygon, write } from '../../examples/shared/paint.js';
import { dropConnection, join } from './join.js';
import { actions, TICK_RATE } from './match.js';
import { type SeatState, toBody, toFighter } from './state.js';

/** A correction of more than this many units is a jump, and is not smoothed. */
const SNAP = 120;

const canvas = find<HTMLCanvasElement>('canvas');
const { room, mark } = await join(new URLSearchParams(location.search).has('watch')).catch((error) => {
  showCard('closed');
  throw error;
});
const { state } = room;
const input = createInput(actions, { source: browser(canvas), tickRate: TICK_RATE });
const predict = Predict.get(room, { mode: 'lerp', delay: 100, snap: SNAP });
for (const seat of state.seats) predict.attach(seat, { fields: ['x', 'y'] });
let me: ReturnType<typeof play> | undefined;
/** The card that the socket's state calls for. */
let card: string | false = false;

/** Sends the input, and moves this player's fighter at once. Bumps and gems are left to the server. */
function play(mySeat: number) {
  const sender = createRoomSender(room, input);
  input.write('mark', mark);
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
  find('#you').style.color = COLORS[mySeat];
  setText('#you', `You are P${mySeat + 1}`);
  // After a reload this page plays on, though it began by watching.
  history.replaceState(null, '', location.pathname);
  return { seat: mySeat, body: world.body, sender, loop: createLoop(sender, { tick() {} }) };
}

function describe({ sessionId, present, presses }: SeatState, index: number): string {
  if (!sessionId) return 'free';
  return `${index === me?.seat ? 'you' : present ? 'playing' : 'away'} · Dash presses: ${presses}`;
}

function frame(now: number): void {
  requestAnimationFrame(frame);
  const mySeat = state.seats.findIndex(({ sessionId }) => sessionId === room.sessionId);
  if (mySeat >= 0) me ??= play(mySeat);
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
  const mine = fighters.find(({ seat }) => seat === mySeat);
  if (mine) pointOut(mine);

  const quiet = me?.sender.quiet;
  showCard(card || (!!quiet && 'quiet'));
  find('#you').hidden = !me;
  find('#watching').hidden = !!me;
  find('#sit').hidden = state.seats.every(({ sessionId }) => sessionId);
  if (!me) return;
  setText('#round-trip', quiet ? 'no answer' : `${Math.round(me.sender.stats.roundTrip)} ms`);
  setText('#depth', me.sender.stats.depth);
}

/** Marks the player's own fighter, in the units that `draw` has set. */
function pointOut({ x, y }: arena.Fighter): void {
  const pen = canvas.getContext('2d') as Pen;
  const top = y + arena.BODY + 10;
  polygon(pen, '#fff', x, top, x - 9, top + 12, x + 9, top + 12);
  write(pen, 'You', x, top + 26, { size: 22 });
}

find('#seats').innerHTML = COLORS.map(
  (color, index) =>
    `<li style="color: ${color}"><strong>P${index + 1}</strong> <span class="note" id="seat-${index}"></span></li>`,
).join('');
fillPrompts(input);
room.onDrop(() => {
  card = 'reconnecting';
});
room.onReconnect(() => {
  card = false;
});
room.onLeave(() => {
  card = 'closed';
});

/** The focus goes back to the game, or Space would click the button again. */
function onClick(selector: string, action: () => void): void {
  find(selector).addEventListener('click', ({ currentTarget }) => {
    (currentTarget as HTMLElement).blur();
    action();
  });
}
onClick('#sit', () => room.send('sit'));
onClick('#drop', () => dropConnection(room));
onClick('#save', async () => {
  if (room.connection.isOpen) offerFile(await room.request('recording'), 'arena.tickwise');
});
requestAnimationFrame(frame);
