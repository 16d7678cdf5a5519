import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { resetBindings } from '../../bindings/edit.js';
import { controlLabel } from '../../bindings/labels.js';
import type { Device } from '../../core/source/control.js';
import { glyphs } from '../glyphs.js';
import { drawBindings } from './bindings-tab.js';
import type { Context } from './context.js';
import { drawSettings, hasSettings } from './settings-tab.js';

const TABS = { keyboard: 'Keyboard', pad: 'Gamepad', settings: 'Settings' };
export type Tab = keyof typeof TABS;

/** One player of several sees only the tabs of their own devices. */
export function tabsOf(context: Context): Tab[] {
  const has = (tab: Tab): boolean => context.input.devices?.some(({ kind }) => kind === tab) ?? true;
  const tabs = (['keyboard', 'pad', 'settings'] as const).filter((tab) =>
    tab === 'settings' ? hasSettings(context) : has(tab),
  );
  return tabs.length ? tabs : ['keyboard'];
}

export interface FrameState {
  readonly tab: Tab;
  readonly status: string;
  readonly byPad: boolean;
  readonly pads: readonly Device[];
  setTab(tab: Tab): void;
  close(): void;
}

async function resetAll({ input, actions, words, questions, announce }: Context): Promise<void> {
  const sure = await questions.ask({
    title: words.say('Reset all'),
    text: words.say('Every control and setting goes back to its default.'),
    choices: [
      ['', words.say('Cancel')],
      ['reset', words.say('Reset')],
    ],
  });
  if (!sure) return;
  for (const { slot } of actions) resetBindings(input, slot.name);
  announce(words.say('All controls are reset.'));
}

function drawHints({ words, labels }: Context, { byPad, tab }: FrameState): TemplateResult {
  const hints = [
    [byPad ? 'PadSouth' : 'Enter', 'Change'],
    ...(tab === 'settings' ? [] : [[byPad ? 'PadWest' : 'Delete', 'Remove']]),
    ...(byPad ? [['PadNorth', 'Reset']] : []),
    [byPad ? 'PadEast' : 'Escape', 'Done'],
  ];
  const hint = ([control, text]: string[]): TemplateResult =>
    html`<span>
      <span role="img" aria-label=${controlLabel(control, labels)}>${glyphs(control, labels)}</span> ${words.say(text)}
    </span>`;
  return html`<p id="hints" class="hints">${hints.map(hint)}</p>`;
}

/** All that is inside the menu's dialog. */
export function drawFrame(context: Context, frame: FrameState): TemplateResult {
  const { words } = context;
  const { tab } = frame;
  const drawTab = (name: Tab): TemplateResult => {
    const select = (): void => frame.setTab(name);
    return html`<button
      part=${name === tab ? 'tab selected' : 'tab'} id=${name} role="tab" aria-selected=${name === tab} aria-controls="panel"
      tabindex=${name === tab ? 0 : -1} ?autofocus=${name === tab} @focus=${select} @click=${select}
    >${words.say(TABS[name])}</button>`;
  };
  const content = tab === 'settings' ? drawSettings(context) : drawBindings(context, tab, frame.pads);
  return html`<div class="top">
      <h2 part="title" id="title">${words.say('Controls')}</h2>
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
