import { batch } from '../../bindings/changes.js';
import { type Claim, claimsOf } from '../../bindings/claims.js';
import { clashesAcross } from '../../bindings/conflicts.js';
import { resetBindings } from '../../bindings/edit.js';
import { isSameAction, neighboursOf } from '../../bindings/neighbours.js';
import { keysOf } from '../../bindings/owner.js';
import { forgetMappings, isSetUp, mappingsOf } from '../../bindings/pads.js';
import {
  allActions,
  currentRows,
  defaultRows,
  entriesOf,
  inScheme,
  resetList,
  sameRow,
  schemeOf,
} from '../../bindings/rows.js';
import type { Input } from '../../core/input/input.js';
import type { ActionBindings } from '../../core/mapper/index.js';
import { type Context, menusOf } from './context.js';

/** The defaults that an action has lost, and the controls that it has gained. */
function changesOf(action: ActionBindings): Claim[] {
  const now = claimsOf(action, currentRows(action));
  const isLost = (claim: Claim): boolean => !now.some((one) => sameRow(one, claim) && one.control === claim.control);
  return [...claimsOf(action, defaultRows(action)).filter(isLost), ...now.filter(({ byDefault }) => !byDefault)];
}

const hasMenu = (owner: Input, { slot }: ActionBindings): boolean =>
  menusOf(owner).some(({ input }) => input && Object.hasOwn(input.definitions, slot.name));

/**
 * Undoes what this menu's swaps and replacements did to actions with no menu, such as mute and quit. Nothing else could
 * reset those. The swap may date from an earlier visit, so it is inferred from the bindings.
 */
function giveBack({ input, actions }: Context): void {
  const ours = actions.flatMap((action) =>
    [currentRows, defaultRows].flatMap((rows) => claimsOf(action, rows(action))),
  );
  for (const other of neighboursOf(input)) {
    const stranded = allActions(other).filter(
      (action) => !hasMenu(other, action) && !isSameAction(input, other, action),
    );
    for (const change of stranded.flatMap(changesOf)) {
      const scheme = schemeOf(change.control);
      // We may have moved on from the control that we took. A list that is saved empty would stay so for good.
      const isEmptied = keysOf(other).length > 0 && !inScheme(entriesOf(other, change), scheme).length;
      const suspects = isEmptied ? [change] : ours;
      if (suspects.some((own) => clashesAcross(input, own, other, change))) resetList(other, change, scheme);
    }
  }
}

export async function resetAll(context: Context): Promise<void> {
  const { input, actions, pads, words, questions, announce } = context;
  const names = [...mappingsOf(input).map(([id]) => id), ...pads.map(({ name }) => name)];
  const setUps = names.some((name) => isSetUp(input, name)) ? ` ${words.say('Gamepad set-ups are removed too.')}` : '';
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
    forgetMappings(input, names);
  });
  announce(words.say('All controls are reset.'));
}
