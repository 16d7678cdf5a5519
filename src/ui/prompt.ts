import { css, html, type PropertyDeclarations, type TemplateResult } from 'lit';
import { controlLabel } from '../bindings/labels.js';
import { watchLayout } from '../bindings/layout.js';
import { asInput, type Bindable } from '../bindings/owner.js';
import { actionOf, currentRows, inScheme, type Scheme, toRow } from '../bindings/rows.js';
import { text } from '../core/check/rules.js';
import type { Definitions, NameOf } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import type { Direction } from '../core/kind.js';
import { observe } from '../core/reader/reader.js';
import { create, InputElement, layoutOf } from './element.js';
import { cap, GLYPH_STYLES, glyphs } from './glyphs.js';
import { type TextOptions, wordingOf } from './wording.js';

export interface PromptOptions<Of extends Definitions = Definitions> extends TextOptions<Of> {
  /** Shows only this direction of an axis or stick. */
  readonly direction?: Direction;
  /** A sentence around the glyph, such as `'Press {control} to jump'`. */
  readonly text?: string;
}

function schemeInUse({ lastDevice, devices }: Input): Scheme {
  const kind = (lastDevice ?? devices?.[0])?.kind ?? (matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
  return kind === 'mouse' ? 'keyboard' : kind;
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
    let shown = input.lastDevice;
    const afterTick = (): void => {
      if (shown !== input.lastDevice) this.requestUpdate();
      shown = input.lastDevice;
    };
    return [observe(input, { afterTick }), watchLayout(layoutOf(input), () => this.requestUpdate())];
  }

  protected draw(input: Input): unknown {
    if (!this.action) return undefined;
    const { label, picture } = this.#control(input, this.action);
    const image = html`<span part="control" role="img" aria-label=${label}>${picture}</span>`;
    const sentence = wordingOf(input, this).say(this.text ?? '{control}');
    return sentence.split('{control}').map((words, index) => (index ? [image, words] : words));
  }

  #control(input: Input, name: string): { label: string; picture: TemplateResult | TemplateResult[] } {
    const row = toRow(input, { action: name, direction: this.direction ?? undefined });
    const action = actionOf(input, name);
    const rows = currentRows(action);
    const words = wordingOf(input, this);
    const first = (direction: Direction | undefined, scheme: Scheme): string[] =>
      inScheme(rows.get(direction), scheme)
        .slice(0, 1)
        .map((entry) => entry.control);
    const controlsIn = (scheme: Scheme): string[] => {
      const whole = first(undefined, scheme);
      const parts = row.direction
        ? first(row.direction, scheme)
        : [...rows.keys()].flatMap((key) => first(key, scheme));
      return whole.length && !(row.direction && parts.length) ? whole : parts;
    };

    // With no touch binding of its own, an action is pressed by the on-screen control that bears its name.
    const scheme = schemeInUse(input);
    const schemes: Scheme[] = scheme === 'touch' ? [scheme] : [scheme, 'keyboard', 'pad'];
    const controls = schemes.map(controlsIn).find((found) => found.length);
    if (!controls) {
      const label = scheme === 'touch' && action.routes.length ? words.row(row) : words.say('Not bound');
      return { label, picture: cap(label, 'round') };
    }

    const pad = input.lastDevice ?? input.devices?.[0];
    const options = {
      layout: layoutOf(input),
      pad,
      click: action.slot.lanes === 1 || controls.length > 1,
      localize: this.localize,
    };
    if (controls.join() === 'PadUp,PadLeft,PadDown,PadRight') {
      return { label: words.say('D-pad'), picture: glyphs('PadDirections', options) };
    }
    return {
      label: controls.map((control) => controlLabel(control, options)).join(', '),
      picture: controls.map((control) => glyphs(control, options)),
    };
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
