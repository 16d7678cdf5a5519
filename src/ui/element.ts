import type { TextOptions } from '../bindings/index.js';
import { ofType, type Rules, shape } from '../core/check/rules.js';
import { type Bindable, findPlayer, playerOf } from '../core/player/player.js';
import { addStyles } from './markup.js';

/** An element that follows an input, or a player's controls, for as long as it is in a page. */
export interface InputElement<Followed = Bindable> extends HTMLElement {
  input: Followed | undefined;
  names: TextOptions['names'];
  localize: TextOptions['localize'];
}

/** What an element shows of one input. */
export interface View {
  draw(): void;
  /** The element was put somewhere else in its page, which closes its popovers and dialogs. */
  moved?(): void;
  stop(): void;
}

/** What a view may ask of its element. */
export interface Shell<Shown extends View = View> {
  readonly root: ShadowRoot;
  view: Shown | undefined;
  /** Has `update` called before the next frame. */
  redraw(): void;
  update(): void;
}

export interface ElementKind<Made, Shown extends View = View> {
  readonly tag: string;
  readonly styles: string;
  /** Its options, with their defaults. */
  readonly properties: Readonly<Record<string, unknown>>;
  readonly attributes?: string[];
  /** The element's own methods. */
  members?(shell: Shell<Shown>): object;
  follow(element: Made, shell: Shell<Shown>): Shown;
}

type AnyElement = InputElement<Bindable | readonly Bindable[]>;
type AnyKind = ElementKind<AnyElement>;

/** A tag is defined once. So each copy of Tickwise on a page adds its code here, with a test for its own inputs. */
interface TagClass {
  readonly copies: (readonly [kind: AnyKind, owns: typeof findPlayer])[];
}

/** Gives an element its properties, and returns what tells it that it has entered or left a page. */
function equip(element: AnyElement, { copies }: TagClass): () => void {
  const root = element.attachShadow({ mode: 'open' });
  let followed: unknown;
  let page: Document | undefined;
  let due = false;
  let moved = false;

  const shell: Shell = {
    root,
    view: undefined,
    redraw() {
      if (!due) queueMicrotask(() => due && shell.update());
      due = true;
    },
    update() {
      const inputs = [element.input ?? []].flat();
      const [kind, owns] = copies.find(([, owns]) => owns(inputs[0])) ?? copies[0];
      const isOver = inputs.length && inputs.every((input) => owns(input)?.disposed);
      const input = element.isConnected && !isOver ? element.input : undefined;
      due = false;
      if (input !== followed || page !== element.ownerDocument) {
        followed = input;
        page = element.ownerDocument;
        shell.view?.stop();
        shell.view = undefined;
        // A prompt keeps its last words when its input is disposed of.
        if (!isOver) root.replaceChildren();
        if (input) {
          root.adoptedStyleSheets &&= [];
          addStyles(root, kind.styles);
          shell.view = kind.follow(element, shell);
        }
      } else if (moved) {
        shell.view?.moved?.();
      }
      moved = false;
      shell.view?.draw();
    },
  };

  const [[kind]] = copies;
  const properties = { input: undefined, names: undefined, localize: undefined, ...kind.properties };
  for (const [name, byDefault] of Object.entries(properties)) {
    // A template may have set it before the tag was defined.
    let value = Reflect.get(element, name);
    Object.defineProperty(element, name, {
      configurable: true,
      get: () => value ?? byDefault,
      set(next) {
        value = next;
        shell.redraw();
      },
    });
  }
  Object.defineProperties(element, Object.getOwnPropertyDescriptors(kind.members?.(shell) ?? {}));
  return () => {
    moved = true;
    shell.redraw();
  };
}

export function register<Made, Shown extends View>(given: ElementKind<Made, Shown>): void {
  const kind = given as unknown as AnyKind;
  const defined = customElements.get(kind.tag) as TagClass | undefined;
  if (defined) {
    if (!defined.copies.some(([other]) => other === kind)) defined.copies.push([kind, findPlayer]);
    return;
  }
  // The class is made here, since a server has no `HTMLElement` to extend.
  class TickwiseElement extends HTMLElement {
    static readonly observedAttributes = kind.attributes;
    static readonly copies: TagClass['copies'] = [[kind, findPlayer]];
    readonly #placed = equip(this as HTMLElement as AnyElement, TickwiseElement);

    connectedCallback(): void {
      this.#placed();
    }

    disconnectedCallback(): void {
      this.#placed();
    }

    attributeChangedCallback(name: string, _: unknown, value: string | null): void {
      Reflect.set(this, name, value);
    }
  }
  customElements.define(kind.tag, TickwiseElement);
}

/** Makes an element. Its options are checked here, so that an error points at the game's own line. */
export function create<Made, Shown extends View>(
  kind: ElementKind<Made, Shown>,
  input: Bindable | readonly Bindable[],
  options: object,
  rules: Rules,
): Made {
  for (const one of [input].flat()) playerOf(one);
  shape({ names: ofType('object'), localize: ofType('function'), ...rules })(options, `${kind.tag} options`);
  register(kind);
  return Object.assign(document.createElement(kind.tag), { input }, options) as Made;
}
