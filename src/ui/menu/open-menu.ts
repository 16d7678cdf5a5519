import { actionOf, allActions } from '../../bindings/rows.js';
import type { Input } from '../../core/input/input.js';
import { mapperOf } from '../../core/mapper/index.js';
import type { Control, Device } from '../../core/source/control.js';
import { layoutOf } from '../element.js';
import { Navigation } from '../navigate/navigation.js';
import { focusedIn } from '../navigate/tree.js';
import { wordingOf } from '../wording.js';
import type { Context } from './context.js';
import { drawFrame, type FrameState, type Tab, tabsOf } from './frame.js';
import { guide } from './guide.js';
import { asksForGuide } from './opener.js';
import type { Questions } from './questions.js';

/** What an open menu needs of the element. */
export interface Host {
  readonly options: Context['options'];
  readonly questions: Questions;
  redraw(): void;
  close(): void;
}

function padsOf(input: Input): Device[] {
  const met = input.devices ?? mapperOf(input).hubs.flatMap((hub) => hub.sink.devices);
  return [...new Set(met)].filter(({ kind, connected }) => kind === 'pad' && connected);
}

/** The state of the menu from its opening to its closing. */
export class OpenMenu implements FrameState {
  tab: Tab;
  status = '';
  pads: Device[];

  readonly #input: Input;
  readonly #host: Host;
  #device: Device | undefined;
  #navigation: Navigation | undefined;

  constructor(input: Input, host: Host) {
    this.#input = input;
    this.#host = host;
    this.#device = input.lastDevice;
    this.tab = this.byPad ? 'pad' : 'keyboard';
    this.pads = padsOf(input);
  }

  /** Keeps every press of the player's from the game, and works the dialog with them. */
  steer(dialog: HTMLDialogElement): void {
    const back = (): void => this.back();
    const remove = (): void => void focusedIn(document)?.dispatchEvent(new Event('unbind'));
    const reset = (): void => dialog.querySelector<HTMLElement>('.row:focus-within .reset')?.click();
    this.#navigation = new Navigation(dialog, {
      hubs: mapperOf(this.#input).hubs,
      allows: (device) => this.#input.devices?.includes(device) ?? true,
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
      poll: () => this.poll(),
    });
  }

  end(): void {
    this.#navigation?.stop();
  }

  get byPad(): boolean {
    return this.#device?.kind === 'pad';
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

  pressed(control: Control): void {
    const { questions } = this.#host;
    if (control.device !== this.#device) this.#host.redraw();
    this.#device = control.device;
    // Not from inside the pad's own event, which the guide would take for its first answer.
    if (asksForGuide(this.#input, control)) {
      queueMicrotask(() => questions.current || guide(this.#context(), control.device));
    }
  }

  poll(): void {
    const pads = padsOf(this.#input);
    if (pads.length !== this.pads.length) this.#host.redraw();
    this.pads = pads;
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
    return {
      input,
      options,
      questions,
      actions: options.actions?.map((name) => actionOf(input, name)) ?? allActions(input),
      words: wordingOf(input, options),
      labels: { layout: layoutOf(input), pad: this.byPad ? this.#device : this.pads[0], localize: options.localize },
      announce: (text) => {
        this.status = text;
        this.#host.redraw();
      },
    };
  }
}
