import { LitElement, nothing, type PropertyDeclarations } from 'lit';
import { onChange } from '../bindings/changes.js';
import { asInput, type Bindable } from '../bindings/owner.js';
import type { TextOptions } from '../bindings/wording.js';
import type { Localize } from '../bindings/words.js';
import { ofType, type Rules, shape } from '../core/check/rules.js';
import type { Input } from '../core/input/input.js';

export const PROPERTY = { attribute: false };

export interface InputElement {
  get input(): Input | undefined;
  /** It takes controls too. */
  set input(input: Bindable | undefined);
}

/** An element that follows an input for as long as it is in a page. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: Lit makes the property, and only an interface can give its setter a wider type.
export abstract class InputElement extends LitElement {
  static override properties: PropertyDeclarations = { input: PROPERTY, names: PROPERTY, localize: PROPERTY };

  declare names: TextOptions['names'];
  declare localize: Localize | undefined;

  #followed: Input | undefined;
  #stops: (() => void)[] = [];

  /** Starts whatever else the element listens to, and returns what stops each. */
  protected abstract follow(input: Input): (() => void)[];
  protected abstract draw(input: Input): unknown;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#attach();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#attach();
  }

  protected override willUpdate(): void {
    this.#attach();
  }

  protected override render(): unknown {
    return this.input ? this.draw(this.input) : nothing;
  }

  #attach(): void {
    const input = this.isConnected ? this.input : undefined;
    if (input === this.#followed) return;
    this.#followed = input;
    for (const stop of this.#stops.splice(0)) stop();
    if (input) this.#stops = [onChange(input, () => this.requestUpdate()), ...this.follow(input)];
  }
}

type ElementType<Made> = (new () => Made) & { readonly tag: string };

export function register(type: ElementType<InputElement>): void {
  if (!customElements.get(type.tag)) customElements.define(type.tag, type);
}

/** Makes an element. Its options are checked here, so that an error points at the game's own line. */
export function create<Made extends InputElement>(
  type: ElementType<Made>,
  input: unknown,
  options: object,
  rulesFor: (input: Input) => Rules,
): Made {
  shape({ names: ofType('object'), localize: ofType('function'), ...rulesFor(asInput(input as Bindable)) })(
    options,
    `${type.tag} options`,
  );
  register(type);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.assign(document.createElement(type.tag) as Made, { input }, Object.fromEntries(given));
}
