import { html, nothing, type PropertyDeclarations } from 'lit';
import { watchLayout } from '../../bindings/layout.js';
import { actionOf, allActions } from '../../bindings/rows.js';
import type { ButtonControl } from '../../core/controls/names.js';
import type { Definitions } from '../../core/definition.js';
import { type Input, mapperOf } from '../../core/input/input.js';
import type { Control, Device } from '../../core/source/hub.js';
import { create, InputElement, layoutOf, PROPERTY, wordingOf } from '../element.js';
import { GLYPH_STYLES } from '../glyphs.js';
import { onPress } from '../presses.js';
import type { Context, MenuOptions } from './context.js';
import { drawFrame, type Tab, tabsOf } from './frame.js';
import { guide } from './guide.js';
import { steerByKey, steerByPad, stopsOf } from './navigation.js';
import { asksForGuide, opens } from './opener.js';
import { menuRules } from './options.js';
import { Questions } from './questions.js';
import { MENU_STYLES } from './styles.js';

function padsOf(input: Input): Device[] {
  const met = input.devices ?? mapperOf(input).hubs.flatMap((hub) => hub.controls.map(({ device }) => device));
  return [...new Set(met)].filter(({ kind, connected }) => kind === 'pad' && connected);
}

/** The menu may lie inside the game's element. A click in it is not for the game, nor the browser's Back. */
const keepFromPage = (event: Event): void => {
  event.stopPropagation();
  if (event.type === 'contextmenu' || (event.type === 'mouseup' && (event as MouseEvent).button > 2))
    event.preventDefault();
};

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
  /** Set while it is open. */
  #stopSteering: (() => void) | undefined;
  #tab: Tab = 'keyboard';
  #status = '';
  #device: Device | undefined;
  #pads: Device[] = [];
  #lastLine: Element | null = null;

  constructor() {
    super();
    this.openWith = ['Escape', 'PadSelect'];
    this.button = true;
  }

  get open(): boolean {
    return !!this.#stopSteering;
  }

  show(): void {
    this.#show(this.input?.lastDevice);
  }

  close(): void {
    if (!this.open) return;
    this.#questions.current?.answer(undefined);
    this.#stopSteering?.();
    this.#stopSteering = undefined;
    this.requestUpdate();
    this.performUpdate();
    // A button that kept the focus would take Space and Enter from the game.
    (this.shadowRoot?.activeElement as HTMLElement | null)?.blur();
    this.dispatchEvent(new Event('close'));
  }

  #show(device: Device | undefined): void {
    const { input } = this;
    if (this.open || !input || !this.isConnected) return;
    this.#device = device;
    this.#tab = device?.kind === 'pad' ? 'pad' : 'keyboard';
    this.#status = '';
    this.#pads = padsOf(input);
    this.#stopSteering = steerByPad(input, {
      dialog: () => this.#dialog(!!this.#questions.current),
      pressed: (control) => this.#pressed(input, control),
      back: () => (this.#questions.current ? this.#questions.current.answer(undefined) : this.close()),
      turnTab: (step) => {
        const tabs = stopsOf(this.#dialog(false)).filter(({ role }) => role === 'tab');
        tabs.at((tabs.findIndex(({ id }) => id === this.#tab) + step) % tabs.length)?.focus();
      },
      poll: () => {
        const pads = padsOf(input);
        if (pads.length !== this.#pads.length) this.requestUpdate();
        this.#pads = pads;
      },
    });
    document.exitPointerLock?.();
    this.requestUpdate();
    this.performUpdate();
    this.dispatchEvent(new Event('open'));
  }

  #pressed(input: Input, control: Control): void {
    this.#use(control.device);
    // Not from inside the pad's own event, which the guide would take for its first answer.
    if (!this.#questions.current && asksForGuide(input, control)) {
      queueMicrotask(() => this.#questions.current || guide(this.#context(input), control.device));
    }
  }

  #use(device: Device | undefined): void {
    if (device !== this.#device) this.requestUpdate();
    this.#device = device;
  }

  protected follow(input: Input): (() => void)[] {
    const opener = onPress(input, (control, hub) => {
      if (this.open || !opens(input, this.openWith, control, hub)) return;
      // The browser closes a dialog that is opened by the keydown of Escape, unless that event is over.
      setTimeout(() => {
        this.#show(control.device);
        if (this.open) this.#pressed(input, control);
      });
    });
    return [opener, watchLayout(layoutOf(input), () => this.requestUpdate()), () => this.close()];
  }

  #context(input: Input): Context {
    const pad = this.#device?.kind === 'pad' ? this.#device : this.#pads[0];
    return {
      input,
      options: this,
      actions: this.actions?.map((name) => actionOf(input, name)) ?? allActions(input),
      words: wordingOf(this),
      labels: { layout: layoutOf(input), pad, localize: this.localize },
      questions: this.#questions,
      announce: (text) => {
        this.#status = text;
        this.requestUpdate();
      },
    };
  }

  #dialog(question: boolean): HTMLDialogElement {
    return this.renderRoot.querySelector(question ? '.question' : '.menu') as HTMLDialogElement;
  }

  #drawInside(context: Context): unknown {
    const tabs = tabsOf(context);
    if (!tabs.includes(this.#tab)) this.#tab = tabs[0];
    return drawFrame(context, {
      tab: this.#tab,
      status: this.#status,
      byPad: this.#device?.kind === 'pad',
      pads: this.#pads,
      setTab: (tab) => {
        this.#tab = tab;
        this.requestUpdate();
      },
      close: () => this.close(),
    });
  }

  protected draw(input: Input): unknown {
    const context = this.#context(input);
    const asked = this.#questions.current;
    // A page that has not chosen a colour scheme leaves the choice to the player's system.
    const scheme = getComputedStyle(this).colorScheme === 'normal' ? 'either' : '';
    return html`<div class="root ${scheme} ${this.#device?.kind === 'pad' ? 'by-pad' : ''}">
      ${this.button ? html`<button part="opener" class="button" aria-haspopup="dialog" @pointerdown=${keepFromPage} @click=${this.show}>${context.words.say('Controls')}</button>` : nothing}
      <div
        @keydown=${(event: KeyboardEvent) => steerByKey(event, this.#dialog(!!asked), !!asked?.listen)}
        @focusin=${(event: Event) => {
          this.#lastLine = (event.target as Element).closest('.menu .line') ?? this.#lastLine;
        }}
        @pointerdown=${keepFromPage} @mouseup=${keepFromPage} @click=${keepFromPage} @wheel=${keepFromPage} @contextmenu=${keepFromPage}
      >
        <dialog part="dialog" class="menu" aria-labelledby="title" aria-describedby="hints" @cancel=${this.close} @close=${this.#closed}>
          ${this.open ? this.#drawInside(context) : nothing}
        </dialog>
        ${this.#questions.draw()}
      </div>
    </div>`;
  }

  /** A browser may close a dialog without asking, as Android's Back does. */
  #closed(): void {
    if (!this.#dialog(false).open) this.close();
  }

  protected override updated(): void {
    const dialog = this.#dialog(false);
    if (!dialog) return;
    if (this.open && !dialog.open) dialog.showModal();
    this.#questions.sync(this.#dialog(true));
    if (!this.open) dialog.close();
    // What had the focus may be gone: a binding that was removed, or a Reset that has done its work.
    else if (!this.#questions.current && !this.shadowRoot?.activeElement) {
      stopsOf(this.#lastLine?.isConnected ? this.#lastLine : dialog)[0]?.focus();
    }
  }
}

/** Makes the controls menu for an input. Put it where its button should be. */
export function controlsMenu<Of extends Definitions>(input: Input<Of>, options: MenuOptions<Of> = {}): ControlsMenu {
  return create(ControlsMenu, input, options, menuRules);
}
