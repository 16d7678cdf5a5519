import { html, nothing, type PropertyDeclarations } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { Bindable } from '../../bindings/owner.js';
import { watchPrompts } from '../../bindings/prompt/watch.js';
import { wordingOf } from '../../bindings/wording.js';
import type { ButtonControl } from '../../core/controls/names.js';
import type { Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import type { Control, Device } from '../../core/source/control.js';
import { create, InputElement, PROPERTY } from '../element.js';
import { GLYPH_STYLES } from '../glyphs.js';
import { stopsIn, topModal } from '../navigate/tree.js';
import { isUnderPointer, overFullscreen } from '../over-fullscreen.js';
import { schemeClassOf } from '../theme.js';
import { MENUS, type MenuOptions } from './context.js';
import { dropSecondClicks } from './double-click.js';
import { OpenMenu } from './open-menu.js';
import { watchOpeners } from './opener.js';
import { menuRules } from './options.js';
import { Questions } from './questions.js';
import { MENU_STYLES } from './styles.js';

/** The menu may lie inside the game's element. A click in it is not for the game, nor for the browser's Back. */
function keepFromPage(event: MouseEvent): void {
  event.stopPropagation();
  if (event.type === 'contextmenu' || (event.type === 'mouseup' && event.button > 2)) event.preventDefault();
}

/** A dialog of the page's own is open, or another player's menu. */
const isCovered = (): boolean => !!topModal(document) || [...MENUS].some((menu) => (menu as ControlsMenu).open);

const kindOf = ({ pointerType }: PointerEvent): Device['kind'] => (pointerType === 'mouse' ? 'mouse' : 'touch');

/** `<tickwise-menu>`: a button, and the dialog in which a player changes the controls. It fires `open` and `close`. */
export class ControlsMenu extends InputElement {
  static readonly tag = 'tickwise-menu';
  static override properties: PropertyDeclarations = Object.fromEntries(
    ['actions', 'locked', 'together', 'settings', 'openWith', 'button'].map((name) => [name, PROPERTY]),
  );
  static override styles = [GLYPH_STYLES, MENU_STYLES];

  declare actions: MenuOptions['actions'];
  declare locked: MenuOptions['locked'];
  declare together: MenuOptions['together'];
  declare settings: MenuOptions['settings'];
  declare openWith: readonly ButtonControl[];
  declare button: boolean;

  readonly #questions = new Questions(() => this.requestUpdate());
  #openMenu: OpenMenu | undefined;
  #lastLine: Element | null = null;
  /** The kind of pointer that last pressed the button. Not every browser's click has `pointerType`. */
  #pointer: Device['kind'] | undefined;
  readonly #secondClicks = dropSecondClicks();
  readonly #keys = { capture: true, handleEvent: (event: KeyboardEvent) => this.#keyed(event) };
  #overlay: ReturnType<typeof overFullscreen> | undefined;

  constructor() {
    super();
    this.openWith = ['Escape', 'PadSelect'];
    this.button = true;
  }

  get open(): boolean {
    return !!this.#openMenu;
  }

  show(): void {
    this.#show();
  }

  close(): void {
    if (!this.#openMenu) return;
    this.#questions.current?.answer(undefined);
    this.#openMenu.end();
    this.#openMenu = undefined;
    this.#drawNow();
    // A button that kept the focus would take Space and Enter from the game.
    (this.shadowRoot?.activeElement as HTMLElement | null)?.blur();
    this.dispatchEvent(new Event('close'));
  }

  #show(by?: Device['kind'], control?: Control): void {
    if (!this.isConnected) return;
    // An `input` that was set a moment ago is followed at the next drawing, which would close the menu.
    this.performUpdate();
    if (this.#openMenu || !this.input) return;
    this.#openMenu = new OpenMenu(
      this.input,
      {
        options: this,
        questions: this.#questions,
        redraw: () => this.requestUpdate(),
        close: () => this.close(),
      },
      by,
    );
    if (control) this.#openMenu.pressed(control);
    document.exitPointerLock?.();
    this.#drawNow();
    this.#openMenu.steer(this.#dialogs()[0]);
    this.dispatchEvent(new Event('open'));
  }

  #drawNow(): void {
    this.requestUpdate();
    this.performUpdate();
  }

  protected follow(input: Input): (() => void)[] {
    // The browser closes a dialog that is opened by the keydown of Escape, unless that event is over.
    const open = (control: Control): unknown =>
      isCovered() || setTimeout(() => isCovered() || this.#show(control.device.kind, control));
    const opener = (): HTMLElement | null => this.renderRoot.querySelector('[part=opener]');
    const isOnOpener = (event: PointerEvent): boolean => !!opener() && isUnderPointer(opener() as Element, event);
    this.#overlay = overFullscreen(this, {
      layer: opener,
      takes: isOnOpener,
      released: (event) => isOnOpener(event) && this.#show(kindOf(event)),
    });
    MENUS.add(this);
    return [
      watchOpeners(input, () => this.openWith, open),
      watchPrompts(input, () => this.requestUpdate()),
      this.#overlay.stop,
      () => MENUS.delete(this),
      () => this.close(),
    ];
  }

  #dialogs(): HTMLDialogElement[] {
    return [...this.renderRoot.querySelectorAll('dialog')];
  }

  protected draw(input: Input): unknown {
    const scheme = schemeClassOf(this);
    const title = wordingOf(input, this).say('Controls');
    // Over a fullscreen game, the buttons of several players line up.
    const place = styleMap({ '--place': [...MENUS].filter(({ button }) => button).indexOf(this) });
    const opener = html`<button
      part="opener" class="button" style=${place} aria-haspopup="dialog" @click=${this.#clicked}
    >${title}</button>`;
    const drop = this.#secondClicks;
    return html`<div @pointerdown=${drop} @mouseup=${drop} @click=${drop}><div
      class="root ${scheme} ${this.#openMenu?.using === 'pad' ? 'by-pad' : ''}" @focusin=${this.#focused}
      @pointerdown=${this.#pointed} @mouseup=${keepFromPage} @click=${keepFromPage} @contextmenu=${keepFromPage}
    >
      ${this.button ? opener : nothing}
      <div @keydown=${this.#keys} @wheel=${keepFromPage}>
        <dialog
          part="dialog" class="menu" aria-labelledby="title" aria-describedby="hints"
          @cancel=${this.close} @close=${this.#closed}
        >${this.#openMenu?.draw()}</dialog>
        ${this.#questions.draw()}
      </div>
    </div></div>`;
  }

  #pointed(event: PointerEvent): void {
    keepFromPage(event);
    this.#pointer = kindOf(event);
    this.#openMenu?.use(this.#pointer);
  }

  /** A click that a key or a pad made has a `detail` of 0. */
  #clicked(event: MouseEvent): void {
    this.#show(event.detail ? this.#pointer : event.isTrusted ? 'keyboard' : undefined);
  }

  #keyed(event: KeyboardEvent): void {
    this.#openMenu?.use('keyboard');
    // The Enter that opened "Press a key" may still be down, and its key repeat must not be captured.
    if (!event.repeat || !this.#questions.current?.listen) return;
    event.stopPropagation();
    event.preventDefault();
  }

  #focused(event: Event): void {
    this.#lastLine = (event.target as Element).closest('.menu .line') ?? this.#lastLine;
  }

  /** A browser may close a dialog without asking first. */
  #closed(event: Event): void {
    if (!(event.target as HTMLDialogElement).open) this.close();
  }

  protected override updated(): void {
    const [menu, question] = this.#dialogs();
    if (!menu) return;
    this.#overlay?.update();
    if (this.open && !menu.open) menu.showModal();
    this.#questions.sync(question);
    if (!this.open) {
      menu.close();
    } else if (!question.open && !this.shadowRoot?.activeElement) {
      // What had the focus is gone: a binding that was removed, or a Reset that has done its work.
      stopsIn(this.#lastLine?.isConnected ? this.#lastLine : menu)[0]?.focus();
    }
  }
}

/** Makes the controls menu for an input, or for a player's controls. Put it where its button should be. */
export function controlsMenu<Of extends Definitions>(input: Bindable<Of>, options: MenuOptions<Of> = {}): ControlsMenu {
  return create(ControlsMenu, input, options, menuRules);
}
