import { createInput } from 'tickwise';
import { browser, run } from 'tickwise/dom';
import { inspect } from 'tickwise/inspector';
import { createPeer, type Peer } from 'tickwise/net';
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

/** All that one player's page would do. The two share nothing but packets. */
function join(seat: number): Peer<game.Game> {
  const input = inputs[seat];
  const peer = createPeer(game, {
    input,
    seat,
    players: 2,
    // However often the line is cut, nobody has left.
    timeout: 3_600_000,
    send: (to, packet) => travel(() => peers[to].receive(seat, packet)),
    onDesync: ({ tick }) => setText('#verdict', `The two worlds parted before tick ${tick}.`),
  });

  const panel = `#peer-${seat}`;
  const canvas = find<HTMLCanvasElement>(`${panel} canvas`);
  let rollback = 0;
  run(peer, {
    tick() {
      if (input.actions.kick.pressed) made[seat]++;
      rollback = peer.stats.rollback || rollback;
      if (seat === 1) steerBot(peer.world);
    },
    render() {
      draw(canvas, peer.world, peer.confirmed.world, peer.waiting);
      for (const [player, { kicks }] of peer.confirmed.world.players.entries()) {
        setText(`${panel} .kicks-${player}`, `${kicks} of ${made[player]}`);
      }
      setText(`${panel} .trip`, `${Math.round(peer.stats.roundTrip / 10) * 10} ms`);
      setText(`${panel} .rollback`, rollback);
      setText(`${panel} .waited`, peer.stats.dryTicks);
    },
  });
  return peer;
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
export const peers = [join(0), join(1)];
find('.console').append(touchControls(inputs[0], { left: ['move'], right: ['kick'] }));
inspect(inputs[0], { net: peers[0], open: false, parent: inspectorParent() });
