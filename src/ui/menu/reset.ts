import { batch } from '../../bindings/changes.js';
import { resetBindings } from '../../bindings/edit.js';
import { neighboursOf } from '../../bindings/neighbours.js';
import { ownerOf } from '../../bindings/owner.js';
import { mappingsOf, setMappings } from '../../bindings/pads.js';
import { allActions, currentRows, defaultRows, writeRow } from '../../bindings/rows.js';
import { type Context, menuOf } from './context.js';

/**
 * Gives back the controls that this input took from inputs with no menu, such as one for mute and quit. Nothing else
 * could reset those.
 */
function giveBack({ input, actions }: Context): void {
  const held = actions.flatMap((action) => [...currentRows(action).values()].flat().map(({ control }) => control));
  for (const other of neighboursOf(input).filter((other) => other !== ownerOf(input) && !menuOf(other))) {
    for (const action of allActions(other)) {
      for (const [direction, defaults] of defaultRows(action)) {
        const kept = currentRows(action)
          .get(direction)
          ?.map(({ control }) => control);
        const wasTaken = defaults.some(({ control }) => held.includes(control) && !kept?.includes(control));
        if (wasTaken) writeRow(other, { action: action.slot.name, direction }, defaults);
      }
    }
  }
}

export async function resetAll(context: Context): Promise<void> {
  const { input, actions, words, questions, announce } = context;
  const setUps = mappingsOf(input).length ? ` ${words.say('Gamepad set-ups are removed too.')}` : '';
  const sure = await questions.ask({
    title: words.say('Reset all'),
    text: words.say('Every control and setting goes back to its default.') + setUps,
    choices: [
      ['', words.say('Cancel')],
      ['reset', words.say('Reset')],
    ],
  });
  if (!sure) return;
  batch(() => {
    giveBack(context);
    for (const { slot } of actions) resetBindings(input, slot.name);
    setMappings(input, []);
  });
  announce(words.say('All controls are reset.'));
}
