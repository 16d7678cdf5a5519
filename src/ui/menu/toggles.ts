import { allActions, defaultRows } from '../../bindings/rows.js';
import { wayOfControl } from '../../bindings/wording.js';
import { spellOut } from '../../bindings/words.js';
import type { Input } from '../../core/input/input.js';
import type { ActionBindings } from '../../core/mapper/index.js';

const OPPOSITES = [
  ['left', 'right'],
  ['up', 'down'],
  ['forward', 'back'],
  ['forward', 'backward'],
];

/** Games pause and quit with these, and would miss every second press. */
const ONE_SHOTS = ['Escape', 'PadStart', 'PadSelect'];

const controlsOf = (action: ActionBindings): string[] =>
  (defaultRows(action).get(undefined) ?? []).map(({ control }) => control);

/**
 * The directions in a button's name and its controls. Up and down count only for the first control, since jump is often
 * on the up arrow too.
 */
const waysOf = (action: ActionBindings): (string | undefined)[] => [
  ...spellOut(action.slot.name).toLowerCase().split(' '),
  ...controlsOf(action)
    .map(wayOfControl)
    .filter((way, index) => !index || way === 'left' || way === 'right'),
];

/** Left and right must not be toggles: tapping right, left, right would switch right off and walk left. */
function hasOpposite(input: Input, action: ActionBindings): boolean {
  const others = allActions(input)
    .filter((other) => other !== action && other.slot.lanes === 1)
    .flatMap(waysOf);
  const own = waysOf(action);
  return OPPOSITES.some((pair) => pair.some((way, side) => own.includes(way) && others.includes(pair[1 - side])));
}

/** A combo counts presses, and a toggle gives only every second one. */
const isInCombo = (input: Input, { slot: { name } }: ActionBindings): boolean =>
  allActions(input)
    .flatMap(({ slot }) => Object.values(slot.options.moves ?? {}).flat() as string[])
    .some((step) => step === name || step.endsWith(`+${name}`));

/** Guesses from the definition whether this button is one that players hold, so that a toggle would help. */
export function suitsToggle(input: Input, action: ActionBindings): boolean {
  const { options } = action.slot.definition;
  const countsPresses = ['repeat', 'buffer', 'queue', 'tap', 'doubleTap', 'subTick'].some((option) => options[option]);
  const isOneShot = controlsOf(action).some((control) => ONE_SHOTS.includes(control));
  return !countsPresses && !isOneShot && !isInCombo(input, action) && !hasOpposite(input, action);
}
