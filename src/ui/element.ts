import { ofType, type Rules, shape } from '../core/check/rules.js';
import { type Bindable, findPlayer, playerOf } from '../core/player/player.js';
import { batched } from './events.js';
import { addStyles } from './markup.js';

/** An element that follows an input, or a player's controls, for as long as it is in a page. */
export interface InputElement<Followed = Bindable> extends HTMLElement {
  input: Followed | undefined;
}

/** Each option of an element is also a property, which can be changed later. */
export type Properties<Options> = { -readonly [Name in keyof Required<Options>]: Options[Name] };

/** `moved` says that the element was put somewhere else in its page, which closes its popovers and dialogs. */
export type Draw = (moved: boolean) => void;

export interface ElementKind<Made = InputElement<Bindable | readonly Bindable[]>> {
  readonly tag: string;
  readonly styles: string;
  /** Its options, besides `names` and `localize`. */
  rules(inputs: readonly Bindable[]): Rules;
  readonly defaults?: Readonly<Record<string, unknown>>;
  readonly attributes?: string[];
  /** The element's own methods. `update` takes on at once the properties that have just been set. */
  members?(element: Made, update: () => void): object;
  /** Shows the element's input in `root`, until `signal` aborts. */
  follow(element: Made, root: ShadowRoot, redraw: () => void, signal: AbortSignal): Draw;
}

/** A tag is defined once. So each copy of Tickwise on a page adds its code here, with a test for its own inputs. */
type Copies = Map<ElementKind, typeof findPlayer>;

const rulesOf = (kind: ElementKind, inputs: readonly Bindable[]): Rules => ({
  names: ofType('object'),
  localize: ofType('function'),
  ...kind.rules(inputs),
});

export function register(kind: ElementKind): void {
  const defined = customElements.get(kind.tag) as { readonly copies: Copies } | undefined;
  const copies: Copies = (defined?.copies ?? new Map()).set(kind, findPlayer);
  if (defined) return;

  // The class is made here, since a server has no `HTMLElement` to extend.
  class TickwiseElement extends HTMLElement {
    static readonly observedAttributes = kind.attributes;
    static readonly copies = copies;
    declare input: Bindable | readonly Bindable[] | undefined;

    readonly #root = this.attachShadow({ mode: 'open' });
    readonly #redraw = batched(() => this.#update());
    #shown: { input: unknown; page: Document; over: AbortController; draw?: Draw } | undefined;
    #moved = false;

    constructor() {
      super();
      for (const name of ['input', ...(kind.attributes ?? []), ...Object.keys(rulesOf(kind, []))]) {
        // A template may have set it before the tag was defined.
        let value = Reflect.get(this, name);
        Object.defineProperty(this, name, {
          configurable: true,
          get: () => value ?? kind.defaults?.[name],
          set: (next) => {
            value = next;
            this.#redraw();
          },
        });
      }
      Object.defineProperties(this, Object.getOwnPropertyDescriptors(kind.members?.(this, () => this.#update()) ?? {}));
    }

    connectedCallback(): void {
      this.#moved = true;
      this.#redraw();
    }

    disconnectedCallback(): void {
      this.#redraw();
    }

    attributeChangedCallback(name: string, _: unknown, value: string | null): void {
      Reflect.set(this, name, value);
    }

    #update(): void {
      const root = this.#root;
      const inputs = [this.input ?? []].flat();
      const [own, owns] = [...copies].find(([, owns]) => owns(inputs[0])) ?? [kind, findPlayer];
      const isDisposed = inputs.length && inputs.every((input) => owns(input)?.disposed);
      const input = this.isConnected && !isDisposed ? this.input : undefined;
      if (this.#shown?.page !== this.ownerDocument || this.#shown.input !== input) {
        const before = this.#shown;
        this.#shown = { input, page: this.ownerDocument, over: new AbortController() };
        before?.over.abort();
        // A prompt keeps its last words when its input is disposed of.
        if (!isDisposed) root.replaceChildren();
        if (!input) return;
        root.adoptedStyleSheets &&= [];
        addStyles(root, own.styles);
        this.#shown.draw = own.follow(this, root, this.#redraw, this.#shown.over.signal);
      }
      const moved = this.#moved;
      this.#moved = false;
      this.#shown.draw?.(moved);
    }
  }
  customElements.define(kind.tag, TickwiseElement);
}

/** Makes an element. Its options are checked here, so that an error points at the game's own line. */
export function create<Made extends InputElement<Bindable | readonly Bindable[]>>(
  kind: ElementKind<Made>,
  input: Made['input'],
  options: object,
): Made {
  const inputs = [input].flat() as Bindable[];
  for (const one of inputs) playerOf(one);
  shape(rulesOf(kind, inputs))(options, `${kind.tag} options`);
  register(kind);
  return Object.assign(document.createElement(kind.tag), { input }, options) as Made;
}
