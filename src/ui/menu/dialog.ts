import { html, render } from 'lit/html.js';
import { watchPrompts, wordsFor } from '../../bindings/index.js';
import { devicesOf } from '../../core/player/devices.js';
import { type Bindable, findPlayer, playerOf } from '../../core/player/player.js';
import { type Control, type Device, hears } from '../../core/source/control.js';
import type { Hub } from '../../core/source/source.js';
import { GLYPH_STYLES } from '../glyph.js';
import { addStyles, listenTo, make, swallow, windowOf } from '../markup.js';
import { htmlWidgets } from '../navigate/move.js';
import { Navigation } from '../navigate/navigation.js';
import { stopsIn } from '../navigate/stops.js';
import { focusedIn } from '../navigate/tree.js';
import { pageOf } from '../page.js';
import { dropSecondClick } from '../second-click.js';
import type { Context } from './context.js';
import { drawFrame, type FrameState, firstTab, type Tab, tabsOf } from './frame.js';
import { guide } from './guide.js';
import { asksForGuide, type Opening } from './opener.js';
import { locks } from './options.js';
import { Questions } from './questions.js';
import { DIALOG_STYLES } from './styles.js';

/** What the dialog needs of the element. */
interface DialogHost {
  readonly element: HTMLElement & Context['options'];
  /** Where it goes in the element's shadow root. */
  readonly frame: HTMLElement;
  inputs(): readonly Bindable[];
  close(): void;
}

/** The menu's dialog, from its opening to its closing. */
export class Dialog implements FrameState {
  tab: Tab;
  status = '';
  input: Bindable;

  readonly #host: DialogHost;
  readonly #box = make('div');
  readonly #questions = new Questions(() => this.redraw());
  readonly #unfolded = new Set<string>();
  readonly #stops: (() => void)[];
  #using: Device['kind'];
  #pad: Device | undefined;
  #hasKeyboard: boolean;
  #lastLine: Element | null = null;
  #due = false;

  constructor(host: DialogHost, { input, by, pad, setsUp }: Opening) {
    const { matchMedia } = windowOf(host.element);
    const hasOnlyFingers = matchMedia('(any-pointer: coarse)').matches && !matchMedia('(any-pointer: fine)').matches;
    this.#host = host;
    this.input = input && this.inputs.includes(input) ? input : this.inputs[0];
    const last = pad ?? this.input.lastDevice ?? this.input.devices?.[0];
    const hubs = [...new Set(this.inputs.flatMap((one) => playerOf(one).hubs))];
    this.#pad = last?.kind === 'pad' ? last : undefined;
    this.#using = by ?? last?.kind ?? (hasOnlyFingers ? 'touch' : 'keyboard');
    this.#hasKeyboard = !hasOnlyFingers || hubs.some(({ used }) => used.some(({ kind }) => kind === 'keyboard'));
    this.#hasKeyboard ||= by === 'keyboard' || by === 'mouse';
    // Whoever plays by pad may still reach for the button with a mouse or a finger.
    this.tab = firstTab(this.#context(), by !== 'keyboard' && this.#pad ? 'pad' : this.#using);

    host.frame.append(this.#box);
    const removeStyles = addStyles(this.#root, GLYPH_STYLES + DIALOG_STYLES);
    listenTo(this.#box, 'keydown', this.#keyed);
    listenTo(this.#box, 'pointerdown', this.#pointed);
    listenTo(this.#box, 'focusin', this.#focused);
    listenTo(this.#box, 'wheel', (event) => event.stopPropagation(), undefined, false);
    this.#draw();
    this.#stops = [
      this.#steer(hubs).stop,
      ...this.inputs.map((one) => watchPrompts(one, this.redraw)),
      ...hubs.map((hub) => hub.listen({ plugged: this.#plugged })),
      removeStyles,
    ];
    if (pad && setsUp) this.#setUp(pad);
  }

  get inputs(): readonly Bindable[] {
    return this.#host.inputs();
  }

  get #root(): ShadowRoot {
    return this.#host.frame.getRootNode() as ShadowRoot;
  }

  readonly close = (): void => this.#host.close();

  end(): void {
    this.#questions.current?.answer(undefined);
    for (const stop of this.#stops) stop();
    for (const dialog of this.#dialogs().reverse()) dialog.close();
    this.#box.remove();
  }

  /** A dialog that is moved stays open, but is no longer modal. */
  moved(): void {
    this.#questions.current?.answer(undefined);
    this.#dialogs()[0].close();
    this.#draw();
  }

  readonly redraw = (): void => {
    if (!this.#due) queueMicrotask(() => this.#due && this.#box.isConnected && this.#draw());
    this.#due = true;
  };

  choose(tab: Tab, input = this.input): void {
    if (tab === this.tab && input === this.input) return;
    Object.assign(this, { tab, input, status: '' });
    this.redraw();
  }

  /** Takes the players' presses away from the game, and navigates the dialog with them. */
  #steer(hubs: readonly Hub[]): Navigation {
    const [dialog] = this.#dialogs();
    const back = (): void => (this.#questions.current ? this.#questions.current.answer(undefined) : this.close());
    const remove = (): void => void focusedIn(dialog.ownerDocument)?.dispatchEvent(new Event('unbind'));
    const reset = (): void => dialog.querySelector<HTMLElement>('.row:focus-within .reset')?.click();
    return new Navigation(dialog, {
      hubs,
      widgets: htmlWidgets('.line'),
      // Once a player's device has dropped out, any other must be able to close the menu.
      allows: (device) =>
        this.inputs.some(({ devices }) => !devices?.length || devices.some((one) => one === device || !one.connected)),
      shortcuts: {
        PadWest: remove,
        Delete: remove,
        Backspace: remove,
        PadNorth: reset,
        PadSelect: back,
        PadStart: back,
      },
      onBack: back,
      onPress: this.#pressed,
    });
  }

  #use(kind: Device['kind']): void {
    if (kind !== this.#using) this.redraw();
    this.#using = kind;
    this.#hasKeyboard ||= kind === 'keyboard' || kind === 'mouse';
  }

  readonly #pressed = (control: Control): void => {
    const { device } = control;
    this.#use(device.kind);
    if (device.kind !== 'pad') return;
    if (device !== this.#pad) this.redraw();
    this.#pad = device;
    const owner = [this.input, ...this.inputs].find((input) => hears(input, device));
    if (!owner || !asksForGuide(owner, control) || this.#questions.current) return;
    this.input = owner;
    this.#setUp(device);
  };

  /** It starts after this event, or the set-up would capture this same press as its first answer. */
  #setUp(pad: Device): void {
    queueMicrotask(() => this.#questions.current || !this.#box.isConnected || guide(this.#context(), pad));
  }

  readonly #plugged = (device: Device): void => {
    const asked = this.#questions.current;
    if (!device.connected && asked?.devices?.includes(device)) asked.answer(undefined);
    this.redraw();
  };

  readonly #keyed = (event: KeyboardEvent): void => {
    this.#use('keyboard');
    // The Enter that opened "Press a key" may still be down, and its key repeat must not be captured.
    if (event.repeat && this.#questions.current?.listen) swallow(event);
  };

  readonly #pointed = (event: PointerEvent): void => {
    this.#use(event.pointerType === 'mouse' ? 'mouse' : 'touch');
    const asked = this.#questions.current;
    const text = (event.target as Element).textContent;
    // A question may come or go. Skip stays where it is, and can be clicked as fast as the player likes.
    const isOther = (second: Event): boolean => (second.composedPath()[0] as Element).textContent !== text;
    dropSecondClick(
      event,
      (second) => !this.#box.isConnected || (asked !== this.#questions.current && isOther(second)),
    );
  };

  readonly #focused = (event: Event): void => {
    this.#lastLine = (event.target as Element).closest('.menu .line') ?? this.#lastLine;
  };

  #dialogs(): HTMLDialogElement[] {
    return [...this.#box.querySelectorAll('dialog')];
  }

  #draw(): void {
    this.#due = false;
    if (!this.inputs.includes(this.input)) this.input = this.inputs[0] ?? this.input;
    const context = this.#context();
    const tabs = tabsOf(context);
    if (!tabs.includes(this.tab)) this.tab = tabs[0];
    // A browser may close a dialog without asking first.
    const closed = ({ target }: Event): unknown =>
      (target as HTMLDialogElement).open || !this.#box.isConnected || this.close();
    this.#box.className = this.#using === 'pad' ? 'by-pad' : '';
    render(
      html`<dialog
          part="dialog" class="menu" aria-labelledby="title" aria-describedby="hints" @cancel=${this.close} @close=${closed}
        >${drawFrame(context, this)}</dialog>${this.#questions.draw()}`,
      this.#box,
    );
    const [menu, question] = this.#dialogs();
    if (!menu.open) menu.showModal();
    this.#questions.sync(question);
    // What had the focus may be gone: a binding that was removed, or a Reset that has done its work.
    if (!question.open && !this.#root.activeElement) {
      stopsIn(this.#lastLine?.isConnected ? this.#lastLine : menu)[0]?.focus();
    }
  }

  #context(): Context {
    const { input } = this;
    const options = this.#host.element;
    const pads = [...new Set(devicesOf(input))].filter(({ kind, connected }) => kind === 'pad' && connected);
    const pad = pads.find((one) => one === this.#pad) ?? pads[0];
    const menuOf = (other: Bindable) =>
      pageOf(options).menus.find((menu) =>
        menu.inputs().some((one) => one === other || findPlayer(one)?.handle === other),
      );
    return {
      input,
      options,
      actions:
        options.actions?.filter((name) => Object.hasOwn(input.definitions, name)) ?? Object.keys(input.definitions),
      unfolded: this.#unfolded,
      using: this.#using,
      pad,
      pads,
      touchOnly: !this.#hasKeyboard,
      words: wordsFor(options),
      labels: { layout: playerOf(input).keyLetters, pad, localize: options.localize },
      questions: this.#questions,
      isLocked: (use) => (use.input ? !!menuOf(use.input)?.locks(use.action) : locks(options, use.action)),
      announce: (text) => {
        this.status = text;
        this.redraw();
      },
    };
  }
}
