import { ofType, shape } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { actionOf } from '../../core/player/actions.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { controlLabel, type LabelOptions } from '../labels.js';
import { type Row, type Scheme, type Target, toRow } from '../rows.js';
import { type TextOptions, wordsFor } from '../wording.js';
import { chooseControls, schemeOfDevice } from './choose.js';
import { type Glyph, glyphOf } from './glyph.js';
import { type ControlSymbol, symbolOf, WHOLE_DPAD } from './symbols.js';

export interface PromptForOptions<Of extends Definitions = Definitions> extends TextOptions<Of> {
  /** The letter of each key. Default: what `watchPrompts` and the elements have learnt. */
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

/** A prompt before it is drawn. It has a list of symbols for each control, since a chord has several. */
interface Description extends Omit<Prompt, 'control' | 'glyph'> {
  readonly symbols: readonly (readonly ControlSymbol[])[];
}

function describePrompt(input: Bindable, row: Row, options: PromptForOptions): Description {
  const action = actionOf(input, row.action);
  const words = wordsFor(options);
  const device = input.lastDevice ?? input.devices?.[0];
  const scheme = schemeOfDevice(device);
  const controls = chooseControls(input, row, device);
  if (!controls.length) {
    // With no touch binding of its own, an action is pressed by the on-screen control that bears its name.
    const label = scheme === 'touch' && action.definition.type.routes ? words.row(input, row) : words.say('Not bound');
    return { controls, label, scheme, symbols: [[{ cap: 'round', content: label }]] };
  }

  const labels = {
    layout: options.layout ?? playerOf(input).keyLetters,
    pad: device,
    click: action.definition.type.shape === 'button' || controls.length > 1,
    localize: options.localize,
  };
  const isDpad = controls.join() === 'PadUp,PadLeft,PadDown,PadRight';
  const label = isDpad ? words.say('D-pad') : controls.map((control) => controlLabel(control, labels)).join(', ');
  const symbols = (isDpad ? [WHOLE_DPAD] : controls).map((chord) =>
    chord.split('+').map((one) => symbolOf(one, labels)),
  );
  return { controls, label, scheme, symbols };
}

/** What a prompt for an action or a direction shows now, as data. `watchPrompts` says when to ask again. */
export function promptFor<Of extends Definitions>(
  input: Bindable<Of>,
  target: Target<Of>,
  options: PromptForOptions<Of> = {},
): Prompt {
  playerOf(input);
  shape({ names: ofType('object'), localize: ofType('function'), layout: ofType('object') })(options, 'prompt options');
  const { symbols, ...facts } = describePrompt(input, toRow(input, target), options);
  return { control: facts.controls[0], ...facts, glyph: glyphOf(symbols) };
}
