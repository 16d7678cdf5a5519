import { listPadSetUps, resetBindings, setUpPad } from '../../bindings/index.js';
import { playerOf } from '../../core/player/player.js';
import type { Context } from './context.js';

export async function resetAll({ input, actions, words, questions, announce }: Context): Promise<void> {
  const setUps = listPadSetUps(input).length ? ` ${words.say('Gamepad set-ups are removed too.')}` : '';
  const sure = await questions.ask({
    title: words.say('Reset all'),
    text: words.say('Every control and setting goes back to its default.') + setUps,
    choices: [
      ['', words.say('Cancel')],
      ['reset', words.say('Reset')],
    ],
  });
  if (!sure) return;
  playerOf(input).batch(() => {
    resetBindings(input, actions);
    for (const name of listPadSetUps(input)) setUpPad(input, name, undefined);
  });
  announce(words.say('All controls are reset.'));
}
