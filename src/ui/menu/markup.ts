import { guard } from 'lit/directives/guard.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { glyphFor, type LabelOptions } from '../../bindings/index.js';
import { drawGlyph } from '../glyph.js';
import type { OpenMenu } from './open-menu.js';

const ICONS = {
  add: 'M12 6v12M6 12h12',
  more: 'M7 10l5 5l5-5',
  reset: 'M5.5 4.5v5h5M5.9 9.3a7 7 0 1 1-.4 5.2',
};

export function glyph(control: string, labels: LabelOptions): unknown {
  const picture = glyphFor(control, labels);
  return guard([picture.svg], () => drawGlyph(picture));
}

export const textButton = (text: string, click: () => void, primary?: boolean): TemplateResult =>
  html`<button part="button" class="button ${primary ? 'primary' : ''}" @click=${click}>${text}</button>`;

export const iconButton = (name: keyof typeof ICONS, label: string, click: () => void): TemplateResult =>
  html`<button part="button" class="icon ${name}" aria-label=${label} title=${label} @click=${click}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} stroke-width="2" /></svg>
  </button>`;

export function resetButton(menu: OpenMenu, name: string, reset: () => void): TemplateResult {
  return iconButton('reset', menu.words.say('Reset {name}', { name }), () => {
    reset();
    menu.announce('{name} is reset.', { name });
  });
}

export const line = (name: unknown, controls: unknown, end?: TemplateResult | false): TemplateResult =>
  html`<li part="row" class="line row">
    <span class="name">${name}</span><span class="controls">${controls}</span><span class="end">${end || nothing}</span>
  </li>`;

/** Gathers lines under their headings, in the order in which each heading first comes. */
export function sections(lines: readonly (readonly [heading: string, line: TemplateResult])[]): TemplateResult[] {
  return [...new Set(lines.map(([heading]) => heading))].map(
    (heading) => html`${heading && html`<h3 part="heading">${heading}</h3>`}
      <ul>${lines.flatMap((line) => (line[0] === heading ? line[1] : []))}</ul>`,
  );
}
