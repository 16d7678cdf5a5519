import { listPadSetUps, resetBindings, setUpPad } from '../../bindings/index.js';
import { playerOf } from '../../core/player/player.js';
import { ask } from './ask.js';
import type { OpenMenu } from './open-menu.js';

export async function resetAll(menu: OpenMenu): Promise<void> {
  const { input, actions, words } = menu;
  const setUps = listPadSetUps(input).length ? ` ${words.say('Gamepad set-ups are removed too.')}` : '';
  const text = words.say('Every control and setting goes back to its default.') + setUps;
  if (!(await ask(menu, { title: words.say('Reset all'), text, choices: ['Cancel', 'Reset'] }))) return;
  playerOf(input).batch(() => {
    resetBindings(input, actions);
    for (const name of listPadSetUps(input)) setUpPad(input, name, undefined);
  });
  menu.announce('All controls are reset.');
}
