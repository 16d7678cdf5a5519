import { lastDeviceOf } from '../../bindings/last-device.js';
import { devicesOf } from '../../bindings/neighbours.js';
import { layoutOf } from '../../bindings/owner.js';
import { actionOf, allActions } from '../../bindings/rows.js';
import { wordingOf } from '../../bindings/wording.js';
import type { Input } from '../../core/input/input.js';
import { mapperOf } from '../../core/mapper/index.js';
import type { Control, Device } from '../../core/source/control.js';
import { Navigation } from '../navigate/navigation.js';
import { focusedIn } from '../navigate/tree.js';
import type { Context } from './context.js';
import { drawFrame, type FrameState, firstTab, type Tab, tabsOf } from './frame.js';
import { guide } from './guide.js';
import { asksForGuide } from './opener.js';
import { padsOf } from './pads.js';
import type { Questions } from './questions.js';

/** What an open menu needs of the element. */
export interface Host {
  readonly options: Context['options'];
  readonly questions: Questions;
  redraw(): void;
  close(): void;
}

const hasOnlyFingers = (): boolean =>
  matchMedia('(any-pointer: coarse)').matches && !matchMedia('(any-pointer: fine)').matches;

/** The state of the menu from its opening to its closing. */
export class OpenMenu implements FrameState {
  tab: Tab;
  status = '';
  using: Device['kind'];

  readonly #input: Input;
  readonly #host: Host;
  #pads: Device[];
  #pad: Device | undefined;
  #hasKeyboard: boolean;
  #navigation: Navigation | undefined;

  /** `by` is the kind of device that opened it, where that is known. */
  constructor(input: Input, host: Host, by?: Device['kind']) {
    const last = lastDeviceOf(input) ?? input.devices?.[0];
    this.#input = input;
    this.#host = host;
    this.#pads = padsOf(input);
    this.#pad = last?.kind === 'pad' ? last : undefined;
    this.using = by ?? last?.kind ?? (hasOnlyFingers() ? 'touch' : 'keyboard');
    const used = [this.using, ...mapperOf(input).hubs.flatMap((hub) => hub.used.map(({ kind }) => kind))];
    this.#hasKeyboard = !hasOnlyFingers() || used.includes('keyboard') || this.using === 'mouse';
    // Whoever plays by pad may still reach for the button with a mouse or a finger.
    const isPointer = by === 'mouse' || by === 'touch';
    this.tab = firstTab(this.#context(), isPointer && this.#pad ? 'pad' : this.using);
  }

  /** Takes the player's presses away from the game, and navigates the dialog with them. */
  steer(dialog: HTMLDialogElement): void {
    const back = (): void => this.back();
    const remove = (): void => void focusedIn(document)?.dispatchEvent(new Event('unbind'));
    const reset = (): void => dialog.querySelector<HTMLElement>('.row:focus-within .reset')?.click();
    this.#navigation = new Navigation(dialog, {
      hubs: mapperOf(this.#input).hubs,
      allows: (device) => this.#allows(device),
      rows: '.line',
      shortcuts: {
        PadWest: remove,
        Delete: remove,
        Backspace: remove,
        PadNorth: reset,
        PadSelect: back,
        PadStart: back,
      },
      onBack: back,
      onPress: (control) => this.pressed(control),
      poll: () => this.#poll(),
    });
  }

  end(): void {
    this.#navigation?.stop();
  }

  readonly close = (): void => this.#host.close();

  setTab(tab: Tab): void {
    if (tab === this.tab) return;
    this.status = '';
    this.tab = tab;
    this.#host.redraw();
  }

  back(): void {
    const asked = this.#host.questions.current;
    if (asked) asked.answer(undefined);
    else this.close();
  }

  /** Notes that the player has used this kind of device in the menu. */
  use(kind: Device['kind']): void {
    if (kind !== this.using) this.#host.redraw();
    this.using = kind;
    this.#hasKeyboard ||= kind === 'keyboard' || kind === 'mouse';
  }

  pressed(control: Control): void {
    const { questions } = this.#host;
    const { device } = control;
    this.use(device.kind);
    if (device.kind === 'pad' && device !== this.#pad) {
      this.#pad = device;
      this.#host.redraw();
    }
    // Start after this event, or the set-up would capture this same press as its first answer.
    if (asksForGuide(this.#input, control) && (this.#input.devices?.includes(device) ?? true)) {
      queueMicrotask(() => questions.current || guide(this.#context(), device));
    }
  }

  /** Once a player's device has dropped out, any other must be able to close the menu. */
  #allows(device: Device): boolean {
    const devices = devicesOf(this.#input);
    return !devices?.length || devices.includes(device) || devices.some(({ connected }) => !connected);
  }

  #poll(): void {
    const pads = padsOf(this.#input);
    if (pads.length !== this.#pads.length) this.#host.redraw();
    this.#pads = pads;
    const asked = this.#host.questions.current;
    if (asked?.devices?.some(({ connected }) => !connected)) asked.answer(undefined);
  }

  draw(): unknown {
    const context = this.#context();
    const tabs = tabsOf(context);
    if (!tabs.includes(this.tab)) this.tab = tabs[0];
    return drawFrame(context, this);
  }

  #context(): Context {
    const input = this.#input;
    const { options, questions } = this.#host;
    const pad = this.#pad?.connected ? this.#pad : this.#pads[0];
    return {
      input,
      using: this.using,
      pad,
      pads: this.#pads,
      touchOnly: !this.#hasKeyboard,
      options,
      questions,
      actions: options.actions?.map((name) => actionOf(input, name)) ?? allActions(input),
      words: wordingOf(input, options),
      labels: { layout: layoutOf(input), pad, localize: options.localize },
      announce: (text) => {
        this.status = text;
        this.#host.redraw();
      },
    };
  }
}
