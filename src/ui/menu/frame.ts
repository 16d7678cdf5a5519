import { keyed } from 'lit/directives/keyed.js';
import { html, type TemplateResult } from 'lit/html.js';
import { controlLabel } from '../../bindings/index.js';
import { hasDevice } from '../../core/player/devices.js';
import type { Bindable } from '../../core/player/player.js';
import type { Device } from '../../core/source/control.js';
import { drawBindings, rowsOf } from './bindings-tab.js';
import { glyph, textButton } from './markup.js';
import type { OpenMenu, Tab } from './open-menu.js';
import { lacks } from './pads.js';
import { resetAll } from './reset.js';
import { drawSettings, offersOf } from './settings-tab.js';

const TABS = { touch: 'Touch', keyboard: 'Keyboard', pad: 'Gamepad', settings: 'Settings' };

/** One player of several sees only the tabs of their own devices. */
export function tabsOf(menu: OpenMenu): Tab[] {
  const { input, using, touchOnly } = menu;
  const hasScreen = using === 'touch' || matchMedia('(any-pointer: coarse)').matches;
  const shown = {
    touch: hasDevice(input, 'touch') && hasScreen && rowsOf(menu, 'touch').length > 0,
    keyboard: hasDevice(input, 'keyboard') || hasDevice(input, 'mouse'),
    pad: hasDevice(input, 'pad'),
    settings: offersOf(menu).length > 0,
  };
  // A phone needs at least one tab, if only to say that there is nothing to change.
  shown.touch ||= !shown.settings && (touchOnly || !(shown.keyboard || shown.pad));
  return (Object.keys(TABS) as Tab[]).filter((tab) => shown[tab]);
}

/** The tab to open on, for a player who has last used this kind of device. If it is not shown, the first one is. */
export function firstTab(menu: OpenMenu, kind: Device['kind']): Tab {
  if (kind === 'touch') return tabsOf(menu).includes('touch') ? 'touch' : 'settings';
  return kind === 'pad' ? 'pad' : 'keyboard';
}

function drawHints({ input, words, labels, using, pad, tab }: OpenMenu): TemplateResult[] {
  const byPad = using === 'pad';
  const hints: [text: string, control: string | false][] = [
    ['Change', byPad ? 'PadSouth' : 'Enter'],
    ['Remove', (tab === 'keyboard' || tab === 'pad') && (byPad ? 'PadWest' : 'Delete')],
    ['Reset', byPad && 'PadNorth'],
    ['Done', byPad ? 'PadEast' : 'Escape'],
  ];
  return hints.flatMap(([text, control]) => {
    if (!control || (byPad && pad && lacks(input, pad, control))) return [];
    return html`<span>
      <span role="img" aria-label=${controlLabel(control, labels)}>${glyph(control, labels)}</span> ${words.say(text)}
    </span>`;
  });
}

/** All that is inside the menu's dialog. */
export function drawFrame(menu: OpenMenu, tabs: readonly Tab[]): TemplateResult {
  const { words, tab, host } = menu;
  const inputs = host.players();
  const drawTab = (name: Tab): TemplateResult =>
    html`<button
      part=${name === tab ? 'tab selected' : 'tab'} id=${name} role="tab" aria-selected=${name === tab} aria-controls="panel"
      tabindex=${name === tab ? 0 : -1} ?autofocus=${name === tab}
      @focus=${() => menu.choose(name)} @click=${() => menu.choose(name)}
    >${words.say(TABS[name])}</button>`;
  const drawPlayer = (input: Bindable, index: number): TemplateResult =>
    html`<button
      part="button player" class="button ${input === menu.input ? 'primary' : ''}" aria-pressed=${input === menu.input}
      @click=${() => menu.choose(tab, input)}
    >${words.say('Player {number}', { number: `${index + 1}` })}</button>`;
  const content = tab === 'settings' ? drawSettings(menu) : drawBindings(menu, tab);
  return html`<div class="top">
      <h2 part="title" id="title">${words.say('Controls')}</h2>
      ${inputs.length > 1 ? html`<div class="line players">${inputs.map(drawPlayer)}</div>` : ''}
      <div class="line" role="tablist" aria-labelledby="title">${tabs.map(drawTab)}</div>
    </div>
    ${keyed(tab, html`<div part="panel" id="panel" role="tabpanel" aria-labelledby=${tab}>${content}</div>`)}
    <p part="status" role="status">${menu.status}</p>
    <div part="footer" class="line bottom">
      <p id="hints" class="hints">${drawHints(menu)}</p>
      ${textButton(words.say('Reset all'), () => resetAll(menu))} ${textButton(words.say('Done'), host.close, true)}
    </div>`;
}
