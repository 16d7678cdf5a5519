import { css, html, type PropertyDeclarations } from 'lit';
import { asInput, type Bindable } from '../bindings/owner.js';
import { describePrompt } from '../bindings/prompt/prompt.js';
import { watchPrompts } from '../bindings/prompt/watch.js';
import { toRow } from '../bindings/rows.js';
import { type TextOptions, wordingOf } from '../bindings/wording.js';
import { text } from '../core/check/rules.js';
import type { Definitions, NameOf } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import type { Direction } from '../core/kind.js';
import { create, InputElement } from './element.js';
import { drawSymbols, GLYPH_STYLES } from './glyphs.js';

export interface PromptOptions<Of extends Definitions = Definitions> extends TextOptions<Of> {
  /** Shows only this direction of an axis or stick. */
  readonly direction?: Direction;
  /** A sentence around the glyph, such as `'Press {control} to jump'`. */
  readonly text?: string;
}

/** `<tickwise-prompt>`: the control to press for an action, on the device that the player used last. */
export class ActionPrompt extends InputElement {
  static readonly tag = 'tickwise-prompt';
  static override properties: PropertyDeclarations = { action: {}, direction: {}, text: {} };
  static override styles = [
    GLYPH_STYLES,
    css`[role='img'] { display: inline-flex; gap: 0.15em; vertical-align: middle; }`,
  ];

  declare action: string | undefined;
  declare direction: Direction | undefined;
  declare text: string | undefined;

  protected follow(input: Input): (() => void)[] {
    return [watchPrompts(input, () => this.requestUpdate())];
  }

  protected draw(input: Input): unknown {
    if (!this.action) return undefined;
    const row = toRow(input, { action: this.action, direction: this.direction ?? undefined });
    const { label, symbols } = describePrompt(input, row, this);
    const image = html`<span part="control" role="img" aria-label=${label}>${symbols.map(drawSymbols)}</span>`;
    const sentence = wordingOf(input, this).say(this.text ?? '{control}');
    return sentence.split('{control}').map((words, index) => (index ? [image, words] : words));
  }
}

/** Makes a prompt for one action. Put it in a line of text; it takes that text's size and colour. */
export function actionPrompt<Of extends Definitions>(
  input: Bindable<Of>,
  action: NameOf<Of>,
  options: PromptOptions<Of> = {},
): ActionPrompt {
  const prompt = create(ActionPrompt, input, options, () => ({ direction: text, text }));
  prompt.action = toRow(asInput(input), { action, direction: options.direction }).action;
  return prompt;
}
