import { ofType, oneOf, shape } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import type { Scheme } from '../entries.js';
import { controlLabel, type LabelOptions } from '../labels.js';
import { type Target, toRow } from '../rows.js';
import { type TextOptions, wordsFor } from '../words.js';
import { chooseControls, deviceInUse, isOnScreen, menuControls, schemeOfDevice } from './choose.js';
import { type Glyph, glyphOf } from './glyph.js';
import { symbolOf, WHOLE_DPAD } from './symbols.js';

export interface PromptForOptions<Of extends Definitions = Definitions> extends TextOptions<Of> {
  /** The letter of each key. Default: what has been learnt of the player's keyboard. */
  readonly layout?: LabelOptions['layout'];
}

/** What to show for an action, on the device that the player used last. */
export interface Prompt {
  /** The control to press, or the first of several. There is none if nothing is bound, or for an on-screen control. */
  readonly control: string | undefined;
  /** A stick on keys has one for each direction. */
  readonly controls: readonly string[];
  /** Such as "Space", "Cross", "W, A, S, D" or "Not bound". */
  readonly label: string;
  /** How the player is playing. `'keyboard'` includes the mouse. */
  readonly scheme: Scheme;
  readonly glyph: Glyph;
}

/** An action, a direction, or what confirms or goes back in `navigate` and `canvasMenu`. */
export type PromptTarget<Of extends Definitions = Definitions> = Target<Of> | { readonly menu: 'confirm' | 'back' };

export const PROMPT_RULES = { names: ofType('object'), localize: ofType('function'), layout: ofType('object') };

/** What a prompt shows now, as data. `watchPrompts` says when to ask again. */
export function promptFor<Of extends Definitions>(
  input: Bindable<Of>,
  target: PromptTarget<Of>,
  options: PromptForOptions<Of> = {},
): Prompt {
  const player = playerOf(input);
  shape(PROMPT_RULES)(options, 'prompt options');
  const { menu } = Object(target) as { menu?: 'confirm' | 'back' };
  if (menu !== undefined) shape({ menu: oneOf(['confirm', 'back']) })(target, 'target');
  const row = menu ? undefined : toRow(input, target as Target);
  const words = wordsFor(options);
  const device = deviceInUse(input);
  const controls = row ? chooseControls(input, row, device) : menuControls(input, menu as 'back', device);
  const facts = { control: controls[0], controls, scheme: schemeOfDevice(device) };
  if (!controls.length) {
    const isShown = row && facts.scheme === 'touch' && isOnScreen(input, row);
    const label = isShown ? words.row(input, row) : row ? words.say('Not bound') : words.say('Back');
    return { ...facts, label, glyph: glyphOf([[{ cap: 'round', content: label }]]) };
  }

  const labels = {
    layout: options.layout ?? player.keyLetters,
    pad: device,
    click: !row || row.owner.definition.type.shape === 'button' || controls.length > 1,
    localize: options.localize,
  };
  const isDpad = controls.join() === 'PadUp,PadLeft,PadDown,PadRight';
  const label = isDpad ? words.say('D-pad') : controls.map((control) => controlLabel(control, labels)).join(', ');
  const chords = (isDpad ? [WHOLE_DPAD] : controls).map((chord) =>
    chord.split('+').map((one) => symbolOf(one, labels)),
  );
  return { ...facts, label, glyph: glyphOf(chords) };
}
