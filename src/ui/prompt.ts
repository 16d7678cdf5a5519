import { promptFor, type TextOptions, watchPrompts, wordsFor } from '../bindings/index.js';
import { text } from '../core/check/rules.js';
import type { Definitions, NameOf } from '../core/definition.js';
import type { Direction } from '../core/kind.js';
import type { Bindable } from '../core/player/player.js';
import { create, type ElementKind, type InputElement, type Properties } from './element.js';
import { until } from './events.js';
import { drawGlyph, GLYPH_STYLES } from './glyph.js';
import { make } from './markup.js';

export interface PromptOptions<Of extends Definitions = Definitions> extends TextOptions<Of> {
  /** Shows only this direction of an axis or stick. */
  readonly direction?: Direction;
  /** A sentence around the glyph, such as `'Press {control} to jump'`. */
  readonly text?: string;
}

/** `<tickwise-prompt>`: the control to press for an action, on the device that the player used last. */
export interface ActionPrompt extends InputElement, Properties<PromptOptions> {
  action: string | undefined;
  /** In place of an action. */
  menu: 'confirm' | 'back' | undefined;
}

export const PROMPT: ElementKind<ActionPrompt> = {
  tag: 'tickwise-prompt',
  styles: GLYPH_STYLES,
  rules: () => ({ direction: text, text }),
  attributes: ['action', 'menu', 'direction', 'text'],
  follow(element, root, redraw, signal) {
    const input = element.input as Bindable;
    const line = root.appendChild(make('span'));
    until(signal, watchPrompts(input, redraw));
    return () => {
      const { action, menu, direction, names, localize } = element;
      const target = menu ? { menu } : action && { action, direction };
      if (!target) return line.replaceChildren();
      const { label, glyph } = promptFor(input, target, { names, localize });
      const image = (): Node => make('span', { part: 'control', role: 'img', 'aria-label': label }, drawGlyph(glyph));
      const sentence = wordsFor(element).say(element.text ?? '{control}');
      line.replaceChildren(...sentence.split('{control}').flatMap((words, at) => (at ? [image(), words] : words)));
    };
  },
};

/** Makes a prompt for one action. Put it in a line of text; it takes that text's size and colour. */
export function actionPrompt<Of extends Definitions>(
  input: Bindable<Of>,
  action: NameOf<Of> | { readonly menu: 'confirm' | 'back' },
  options: PromptOptions<Of> = {},
): ActionPrompt {
  const prompt = create(PROMPT, input, options);
  const target = typeof action === 'object' ? action : { action, direction: options.direction };
  promptFor(input, target);
  return Object.assign(prompt, target);
}
