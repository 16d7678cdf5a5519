import { keyed } from 'lit/directives/keyed.js';
import { html, type TemplateResult } from 'lit/html.js';
import { controlLabel } from '../../bindings/index.js';
import { hasDevice } from '../../core/player/devices.js';
import type { Bindable } from '../../core/player/player.js';
import type { Device } from '../../core/source/control.js';
import { drawBindings, rowsOf } from './bindings-tab.js';
import type { Context } from './context.js';
import { glyph } from './markup.js';
import { lacks } from './pads.js';
import { resetAll } from './reset.js';
import { drawSettings, hasSettings } from './settings-tab.js';

const TABS = { touch: 'Touch', keyboard: 'Keyboard', pad: 'Gamepad', settings: 'Settings' };
export type Tab = keyof typeof TABS;

/** One player of several sees only the tabs of their own devices. */
export function tabsOf(context: Context): Tab[] {
  const { input, using, touchOnly } = context;
  const hasScreen = using === 'touch' || matchMedia('(any-pointer: coarse)').matches;
  const shown = {
    touch: hasDevice(input, 'touch') && hasScreen && rowsOf(context, 'touch').length > 0,
    keyboard: hasDevice(input, 'keyboard') || hasDevice(input, 'mouse'),
    pad: hasDevice(input, 'pad'),
    settings: hasSettings(context),
  };
  // A phone needs at least one tab, if only to say that there is nothing to change.
  shown.touch ||= !shown.settings && (touchOnly || !(shown.keyboard || shown.pad));
  return (Object.keys(TABS) as Tab[]).filter((tab) => shown[tab]);
}

/** The tab to open on, for a player who has last used this kind of device. */
export function firstTab(context: Context, kind: Device['kind']): Tab {
  const tabs = tabsOf(context);
  const best: Tab[] = kind === 'touch' ? ['touch', 'settings'] : [kind === 'pad' ? 'pad' : 'keyboard'];
  return best.find((tab) => tabs.includes(tab)) ?? tabs[0];
}

export interface FrameState {
  readonly tab: Tab;
  readonly status: string;
  readonly inputs: readonly Bindable[];
  choose(tab: Tab, input?: Bindable): void;
  close(): void;
}

function drawHints({ input, words, labels, using, pad }: Context, { tab }: FrameState): TemplateResult {
  const byPad = using === 'pad';
  const hints = [
    [byPad ? 'PadSouth' : 'Enter', 'Change'],
    ...(tab === 'settings' || tab === 'touch' ? [] : [[byPad ? 'PadWest' : 'Delete', 'Remove']]),
    ...(byPad ? [['PadNorth', 'Reset']] : []),
    [byPad ? 'PadEast' : 'Escape', 'Done'],
  ].filter(([control]) => !(byPad && pad && lacks(input, pad, control)));
  const hint = ([control, text]: string[]): TemplateResult =>
    html`<span>
      <span role="img" aria-label=${controlLabel(control, labels)}>${glyph(control, labels)}</span> ${words.say(text)}
    </span>`;
  return html`<p id="hints" class="hints">${hints.map(hint)}</p>`;
}

/** All that is inside the menu's dialog. */
export function drawFrame(context: Context, frame: FrameState): TemplateResult {
  const { words } = context;
  const { tab } = frame;
  const drawTab = (name: Tab): TemplateResult => {
    const select = (): void => frame.choose(name);
    return html`<button
      part=${name === tab ? 'tab selected' : 'tab'} id=${name} role="tab" aria-selected=${name === tab} aria-controls="panel"
      tabindex=${name === tab ? 0 : -1} ?autofocus=${name === tab} @focus=${select} @click=${select}
    >${words.say(TABS[name])}</button>`;
  };
  const drawPlayer = (input: Bindable, index: number): TemplateResult =>
    html`<button
      part="button player" class="button ${input === context.input ? 'primary' : ''}" aria-pressed=${input === context.input}
      @click=${() => frame.choose(tab, input)}
    >${words.say('Player {number}', { number: `${index + 1}` })}</button>`;
  const content = tab === 'settings' ? drawSettings(context) : drawBindings(context, tab);
  return html`<div class="top">
      <h2 part="title" id="title">${words.say('Controls')}</h2>
      ${frame.inputs.length > 1 ? html`<div class="line players">${frame.inputs.map(drawPlayer)}</div>` : ''}
      <div class="line" role="tablist" aria-labelledby="title">${tabsOf(context).map(drawTab)}</div>
    </div>
    ${keyed(tab, html`<div part="panel" id="panel" role="tabpanel" aria-labelledby=${tab}>${content}</div>`)}
    <p part="status" role="status">${frame.status}</p>
    <div part="footer" class="line bottom">
      ${drawHints(context, frame)}
      <button part="button" class="button" @click=${() => resetAll(context)}>${words.say('Reset all')}</button>
      <button part="button" class="button primary" @click=${frame.close}>${words.say('Done')}</button>
    </div>`;
}
