import { html, nothing, type PropertyDeclarations } from 'lit';
import { watchLayout } from '../../bindings/layout.js';
import type { ButtonControl } from '../../core/controls/names.js';
import type { Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import type { Control } from '../../core/source/control.js';
import { create, InputElement, layoutOf, PROPERTY } from '../element.js';
import { GLYPH_STYLES } from '../glyphs.js';
import { stopsIn } from '../navigate/tree.js';
import { onPress } from '../presses.js';
import { wordingOf } from '../wording.js';
import type { MenuOptions } from './context.js';
import { OpenMenu } from './open-menu.js';
import { opens } from './opener.js';
import { menuRules } from './options.js';
import { Questions } from './questions.js';
import { MENU_STYLES } from './styles.js';

/** The menu may lie inside the game's element. A click in it is not for the game, nor for the browser's Back. */
function keepFromPage(event: MouseEvent): void {
  event.stopPropagation();
  if (event.type === 'contextmenu' || (event.type === 'mouseup' && event.button > 2)) event.preventDefault();
}

/** A dialog of the page's own is open, or another player's menu. */
const isCovered = (): boolean =>
  !!document.querySelector('dialog:modal') || [...document.querySelectorAll('tickwise-menu')].some(({ open }) => open);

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

  #show(by?: Control): void {
    if (this.#openMenu || !this.input || !this.isConnected) return;
    this.#openMenu = new OpenMenu(this.input, {
      options: this,
      questions: this.#questions,
      redraw: () => this.requestUpdate(),
      close: () => this.close(),
    });
    if (by) {
      this.#openMenu.setTab(by.device.kind === 'pad' ? 'pad' : 'keyboard');
      this.#openMenu.pressed(by);
    }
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
    const opener = onPress(input, (control, hub) => {
      if (!opens(input, this.openWith, control, hub) || isCovered()) return;
      // The browser closes a dialog that is opened by the keydown of Escape, unless that event is over.
      setTimeout(() => isCovered() || this.#show(control));
    });
    return [opener, watchLayout(layoutOf(input), () => this.requestUpdate()), () => this.close()];
  }

  #dialogs(): HTMLDialogElement[] {
    return [...this.renderRoot.querySelectorAll('dialog')];
  }

  protected draw(input: Input): unknown {
    // A page that has not chosen a colour scheme leaves the choice to the player's system.
    const scheme = getComputedStyle(this).colorScheme === 'normal' ? 'either' : '';
    const title = wordingOf(input, this).say('Controls');
    const opener = html`<button part="opener" class="button" aria-haspopup="dialog" @click=${this.show}>${title}</button>`;
    return html`<div
      class="root ${scheme} ${this.#openMenu?.byPad ? 'by-pad' : ''}" @focusin=${this.#focused}
      @pointerdown=${keepFromPage} @mouseup=${keepFromPage} @click=${keepFromPage} @contextmenu=${keepFromPage}
    >
      ${this.button ? opener : nothing}
      <div @keydown=${this.#keyed} @wheel=${keepFromPage}>
        <dialog
          part="dialog" class="menu" aria-labelledby="title" aria-describedby="hints"
          @cancel=${this.close} @close=${this.#closed}
        >${this.#openMenu?.draw()}</dialog>
        ${this.#questions.draw()}
      </div>
    </div>`;
  }

  #keyed(event: KeyboardEvent): void {
    // The Enter that began a capture may still be down, and its repeats must not be the answer.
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

/** Makes the controls menu for an input. Put it where its button should be. */
export function controlsMenu<Of extends Definitions>(input: Input<Of>, options: MenuOptions<Of> = {}): ControlsMenu {
  return create(ControlsMenu, input, options, menuRules);
}
