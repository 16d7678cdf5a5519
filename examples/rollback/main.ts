import { createInput } from 'tickwise';
import { browser, type Running, run } from 'tickwise/dom';
import { inspect } from 'tickwise/inspector';
import { createPeer, createSpectator, type Peer, type Spectator } from 'tickwise/net';
import { touchControls } from 'tickwise/ui';
import { find, inspectorParent, setText } from '../shared/page.js';
import { actions, otherKeys } from './actions.js';
import { botSource, playBot } from './bot.js';
import { furnishNetwork, travel } from './network.js';
import * as game from './sim.js';
import { draw } from './view.js';

const source = browser(find('.peers'));
const inputs = [createInput(actions, { source }), createInput(otherKeys, { source: [source, botSource] })];
const botPlays = find<HTMLInputElement>('#bot');
const made = [0, 0];
/** The players by seat, and then the spectator, whose number can be any that is no seat. */
const ends: (Peer<game.Game> | Spectator<game.Game> | undefined)[] = [];
const loops: Running[] = [];
const SPECTATOR = 2;

const sendFrom = (from: number) => (to: number, packet: Uint8Array) => travel(() => ends[to]?.receive(from, packet));

/** All that one player's page would do, at the start and after a reload. The pages share nothing but packets. */
function join(seat: number): void {
  loops[seat]?.stop();
  const input = inputs[seat];
  const peer = createPeer(game, {
    input,
    seat,
    players: 2,
    send: sendFrom(seat),
    onDesync: ({ tick }) => setText('#verdict', `The two worlds parted before tick ${tick}.`),
  });

  const panel = `#peer-${seat}`;
  const canvas = find<HTMLCanvasElement>(`${panel} canvas`);
  let rollback = 0;
  ends[seat] = peer;
  loops[seat] = run(peer, {
    tick() {
      if (input.actions.kick.pressed) made[seat]++;
      rollback = peer.stats.rollback || rollback;
      if (seat === 1) steerBot(peer.world);
    },
    render() {
      draw(
        canvas,
        peer.world,
        peer.confirmed.world,
        peer.joining ? 'Joining…' : peer.waiting && 'Waiting for the other peer…',
      );
      for (const [player, { kicks }] of peer.confirmed.world.players.entries()) {
        setText(`${panel} .kicks-${player}`, `${kicks} of ${made[player]}`);
      }
      setText(`${panel} .trip`, `${Math.round(peer.stats.roundTrip / 10) * 10} ms`);
      setText(`${panel} .rollback`, rollback);
      setText(`${panel} .waited`, peer.stats.dryTicks);
    },
  });
}

function toggleSpectator(): void {
  const canvas = find<HTMLCanvasElement>('#spectator');
  loops[SPECTATOR]?.stop();
  canvas.hidden = !!ends[SPECTATOR];
  find('#watch').ariaPressed = `${!canvas.hidden}`;
  const spectator = canvas.hidden ? undefined : createSpectator(game, { players: 2, send: sendFrom(SPECTATOR) });
  ends[SPECTATOR] = spectator;
  if (!spectator) return;
  loops[SPECTATOR] = run(spectator, {
    tick() {},
    render() {
      const world = spectator.world ?? game.create();
      draw(canvas, world, world, !spectator.world && 'Joining…');
    },
  });
}

/** The focus goes back to the game, or Space would click the button again. */
function onClick(selector: string, action: () => void): void {
  find(selector).addEventListener('click', ({ currentTarget, detail }) => {
    if (detail) (currentTarget as HTMLElement).blur();
    action();
  });
}

function steerBot(world: game.Game): void {
  if (botPlays.checked) playBot(world);
  else botSource.cancel();
}

// A key of Orange's that reached the game, and not a slider, takes over from the bot.
addEventListener('keydown', ({ code, defaultPrevented }) => {
  if (/^(Arrow|Enter)/.test(code) && defaultPrevented) botPlays.checked = false;
});
furnishNetwork();
for (const seat of [0, 1]) {
  join(seat);
  onClick(`#peer-${seat} .reload`, () => join(seat));
}
onClick('#watch', toggleSpectator);
find('.console').append(touchControls(inputs[0], { left: ['move'], right: ['kick'] }));
const net = {
  get stats() {
    return (ends[0] as Peer).stats;
  },
};
inspect(inputs[0], { net, open: false, parent: inspectorParent() });
