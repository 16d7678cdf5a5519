import type { Device } from 'tickwise';
import { type Controls, createControls, keepBindings } from 'tickwise/bindings';
import { browser, createPause, joinOnPress, rumble, run, watchPads } from 'tickwise/dom';
import { controlsMenu } from 'tickwise/ui';
import { addChoices, chooseSeed, find, offerFullscreen, onTapBeside, showCard } from '../shared/page.js';
import { leftHalf, rightHalf } from './actions.js';
import { furnishSeat, type Player, showDevice } from './seats.js';
import { addFighter, create, SEATS, step } from './sim.js';
import { draw } from './view.js';

/** For how many ticks a seat waits for a pad that has dropped out. */
const PATIENCE = 15 * 60;

const canvas = find<HTMLCanvasElement>('canvas');
const source = browser(canvas);

export const game = create(chooseSeed(Date.now()));
/** In the order of the game's fighters. The loop ticks whoever is in this list. */
const players: Player[] = [];
const freeSeat: (() => void)[] = [];
const ticksAway: number[] = Array(SEATS).fill(0);

function controlsFor(device: Device, control: string): Controls<typeof leftHalf> {
  const controls = createControls(control === 'Enter' ? rightHalf : leftHalf, { source, devices: [device] });
  keepBindings(controls, `arena-bindings-${control}`);
  return controls;
}

/** Both halves of the keyboard exist from the start, so that neither player takes a key of the other unawares. */
const halves = new Map(['Space', 'Enter'].map((key) => [key, controlsFor(source.keyboard, key)]));

function seatPlayer(device: Device, control: string): Player {
  const controls = halves.get(control) ?? controlsFor(device, control);
  const player = controls.input(controls.definitions);
  const { seat } = addFighter(game);
  const clear = furnishSeat(seat, player);
  freeSeat[seat] = () => {
    clear();
    (halves.has(control) ? player : controls).dispose();
  };
  return player;
}

joinOnPress(source, {
  // A pad that the browser does not know joins by its first button, and can then be set up under Controls.
  controls: ['Space', 'Enter', 'PadSouth', 'PadButton0', 'Touch'],
  players,
  create: (device, control) => (players.length < SEATS ? seatPlayer(device, control) : undefined),
});
onTapBeside(() => !players.length && players.push(seatPlayer(source.touch, 'Touch')));

watchPads(source, (pad) => {
  const index = players.findIndex(({ devices }) => devices?.includes(pad));
  if (index >= 0) showDevice(game.fighters[index].seat, pad);
});

function leave(index: number): void {
  const [{ seat }] = game.fighters.splice(index, 1);
  freeSeat[seat]();
  players.splice(index, 1);
}

const showScreen = (): void => showCard(pause.paused ? 'paused' : !players.length && 'start');
const pause = createPause(players, { source, onChange: showScreen });

run(players, {
  tick() {
    step(
      game,
      players.map((player) => player.actions),
    );
    for (let index = players.length - 1; index >= 0; index--) {
      const { actions, devices, lastDevice } = players[index];
      const { seat } = game.fighters[index];
      if (game.robbed.includes(seat)) rumble(source, lastDevice);
      ticksAway[seat] = devices?.[0].connected ? 0 : ticksAway[seat] + 1;
      if (actions.pause.pressed) pause.set(true);
      if (actions.leave.pressed || ticksAway[seat] > PATIENCE) leave(index);
    }
  },
  render(alpha) {
    draw(canvas, game, alpha);
    menu.hidden = !players.length;
    showScreen();
  },
});

const menu = controlsMenu(players, { actions: ['move', 'dash', 'leave'] });
find('nav').append(menu);
const resume = () => pause.set(false);
addChoices('paused', source, { Resume: resume, Controls: () => menu.show() }, resume);
offerFullscreen(source);
