import { type LabelOptions, type Use, type Words, wordsFor } from '../../bindings/index.js';
import { devicesOf } from '../../core/player/devices.js';
import { type Bindable, findPlayer, playerOf } from '../../core/player/player.js';
import type { Device } from '../../core/source/control.js';
import { make, windowOf } from '../markup.js';
import { type MenuInPage, pageOf } from '../page.js';
import { hubsOf, type Opening } from './opener.js';
import type { MenuElement } from './options.js';

export type Tab = 'touch' | 'keyboard' | 'pad' | 'settings';

/** The state of the menu's dialog, from its opening to its closing. */
export class OpenMenu {
  readonly host: MenuInPage;
  readonly options: MenuElement;
  /** It holds the dialog, and a question over that. */
  readonly box = make('div');
  readonly redraw: () => void;
  /** The actions whose empty directions the player has asked to see. */
  readonly unfolded = new Set<string>();
  /** The player whose controls are shown. */
  input: Bindable;
  tab: Tab = 'keyboard';
  status = '';
  /** The kind of device that the player last used in the menu, and the pad that they last used. */
  using: Device['kind'];
  lastPad: Device | undefined;
  /** A phone or a tablet, on which no key has been pressed. */
  touchOnly: boolean;
  /** While a question is open, this backs out of it. */
  dismiss: (() => void) | undefined;

  constructor(host: MenuInPage, { input, by, pad }: Opening, redraw: () => void) {
    const inputs = host.players();
    const { matchMedia } = windowOf(host.element);
    const hasOnlyFingers = matchMedia('(any-pointer: coarse)').matches && !matchMedia('(any-pointer: fine)').matches;
    const hasTyped = hubsOf(inputs).some(({ used }) => used.some(({ kind }) => kind === 'keyboard'));
    this.host = host;
    this.options = host.element;
    this.redraw = redraw;
    this.input = input && inputs.includes(input) ? input : inputs[0];
    const last = pad ?? this.input.lastDevice ?? this.input.devices?.[0];
    this.lastPad = last?.kind === 'pad' ? last : undefined;
    this.using = by ?? last?.kind ?? (hasOnlyFingers ? 'touch' : 'keyboard');
    this.touchOnly = hasOnlyFingers && !hasTyped && by !== 'keyboard' && by !== 'mouse';
  }

  /** The names of the actions that are listed. */
  get actions(): readonly string[] {
    const { definitions } = this.input;
    return this.options.actions?.filter((name) => Object.hasOwn(definitions, name)) ?? Object.keys(definitions);
  }

  get pads(): Device[] {
    return [...new Set(devicesOf(this.input))].filter(({ kind, connected }) => kind === 'pad' && connected);
  }

  /** The pad that steers, or else the first. */
  get pad(): Device | undefined {
    return this.pads.find((pad) => pad === this.lastPad) ?? this.pads[0];
  }

  get words(): Words {
    return wordsFor(this.options);
  }

  get labels(): LabelOptions {
    return { layout: playerOf(this.input).keyLetters, pad: this.pad, localize: this.options.localize };
  }

  /** Whether this menu, or for another player's action theirs, keeps the action's controls. */
  isLocked({ action, input }: Pick<Use, 'action' | 'input'>): boolean {
    const serves = (menu: MenuInPage): boolean =>
      menu.players().some((one) => one === input || findPlayer(one)?.handle === input);
    const { locked, actions } = (input ? pageOf(this.options).menus.find(serves) : this.host)?.element ?? {};
    return !!locked?.includes(action) || actions?.includes(action) === false;
  }

  /** Shows a result, and has a screen reader say it. */
  announce(english: string, values?: Record<string, string>): void {
    this.status = english && this.words.say(english, values);
    this.redraw();
  }

  choose(tab: Tab, input = this.input): void {
    if (tab === this.tab && input === this.input) return;
    Object.assign(this, { tab, input });
    this.announce('');
  }

  use(kind: Device['kind'], pad = this.lastPad): void {
    if (kind !== this.using || pad !== this.lastPad) this.redraw();
    this.using = kind;
    this.lastPad = pad;
    this.touchOnly &&= kind !== 'keyboard' && kind !== 'mouse';
  }
}
