import { css, html, nothing, type SVGTemplateResult, svg, type TemplateResult } from 'lit';
import { controlLabel, familyOf, type LabelOptions } from '../bindings/labels.js';
import { findControl } from '../core/controls/catalog.js';

// Every picture is 24 units square. One that points is drawn pointing up, and turned.

const TURNS: Record<string, number> = { Up: 0, Right: 90, Down: 180, Left: 270 };
const turned = (way: string, picture: SVGTemplateResult): SVGTemplateResult =>
  svg`<g transform="rotate(${TURNS[way]} 12 12)">${picture}</g>`;

const letter = (text: string, size: number): SVGTemplateResult =>
  svg`<text x="12" y=${12 + size * 0.36} font-size=${size}>${text}</text>`;

const SYMBOLS: Record<string, string> = {
  South: 'M8 8l8 8m0-8l-8 8',
  East: 'M7 12a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  West: 'M7.7 7.7h8.6v8.6h-8.6z',
  North: 'M12 6.3l5.2 9h-10.4z',
};
const POSITIONS: Record<string, string> = { North: 'Up', East: 'Right', South: 'Down', West: 'Left' };
const COLOURS: Record<string, Record<string, string>> = {
  xbox: { South: '#7fdc62', East: '#ff8178', West: '#72b7ff', North: '#ffd84d' },
  playstation: { South: '#9dbcff', East: '#ff8d8d', West: '#f5a3e0', North: '#5fe0bd' },
};

function faceButton(position: string, options: LabelOptions): SVGTemplateResult {
  const family = familyOf(options.pad);
  if (family === 'generic') {
    const dot = (way: string): SVGTemplateResult =>
      turned(way, svg`<circle cx="12" cy="5" r="3.6" class=${way === POSITIONS[position] ? 'solid' : ''} />`);
    return svg`${Object.keys(TURNS).map(dot)}`;
  }
  const mark =
    family === 'playstation'
      ? svg`<path d=${SYMBOLS[position]} stroke-width="1.8" />`
      : letter(controlLabel(`Pad${position}`, { pad: family }), 13);
  return svg`<circle cx="12" cy="12" r="11" class="disc" /><g color=${COLOURS[family]?.[position] ?? '#fff'}>${mark}</g>`;
}

function dpad(way: string): SVGTemplateResult {
  const cross = svg`<path d="M8.5 1.5h7v7h7v7h-7v7h-7v-7h-7v-7h7z" />`;
  return svg`${cross}${way ? turned(way, svg`<path d="M8.5 1.5h7v6.5l-3.5 3l-3.5-3z" class="solid" />`) : nothing}`;
}

function stick(side: string, way: string): SVGTemplateResult {
  const ways = { X: ['Left', 'Right'], Y: ['Up', 'Down'], '': [] }[way] ?? [way];
  const tips = ways.map((one) => turned(one, svg`<path d="M12 0.7l2.6 2.3h-5.2z" class="solid" />`));
  const rim = way ? tips : svg`<circle cx="12" cy="12" r="11" opacity="0.55" />`;
  return svg`${rim}<circle cx="12" cy="12" r=${way ? 6.5 : 7.5} />${letter(side, 9)}`;
}

function mouse(part: string): SVGTemplateResult {
  const marks: Record<string, SVGTemplateResult> = {
    MouseLeft: svg`<path d="M12 1.5a7 7 0 0 0-7 7v3h7z" class="solid" />`,
    MouseRight: svg`<path d="M12 1.5a7 7 0 0 1 7 7v3h-7z" class="solid" />`,
    MouseMove: svg`<path d="M12 1.5v10M5 11.5h14" />`,
  };
  const way = findControl(part)?.direction;
  const tip = way
    ? svg`<g transform="translate(0 4.5)">${turned(way, svg`<path d="M9.5 13.2l2.5-2.5l2.5 2.5" />`)}</g>`
    : nothing;
  const wheel = svg`<rect x="11" y="5" width="2" height="5.5" rx="1" class="solid" />${tip}`;
  return svg`<rect x="5" y="1.5" width="14" height="21" rx="7" />${marks[part] ?? wheel}`;
}

const arrow = (way: string): SVGTemplateResult =>
  turned(way, svg`<path d="M12 19v-14m-6 6l6-6l6 6" stroke-width="2.6" />`);

/** `PadDirections` stands for the whole d-pad. */
function pictureOf(control: string, options: LabelOptions): SVGTemplateResult | undefined {
  const position = ['South', 'East', 'West', 'North'].find((place) => control === `Pad${place}`);
  if (position) return faceButton(position, options);
  const info = findControl(control);
  const way = info?.direction ?? '';
  if (control === 'PadDirections' || control === `Pad${way}`) return dpad(way);
  const whole = info?.partOf ?? (info?.stick && !options.click && control);
  if (whole) return stick(whole === 'PadLeftStick' ? 'L' : 'R', info?.signed ? control.slice(-1) : way);
  return info?.device === 'mouse' && !['MouseBack', 'MouseForward'].includes(control) ? mouse(control) : undefined;
}

export const icon = (picture: SVGTemplateResult): TemplateResult =>
  html`<svg viewBox="0 0 24 24" aria-hidden="true">${picture}</svg>`;

/** A cap grows with its text, which a picture could not. */
export const cap = (content: unknown, form: string): TemplateResult =>
  html`<span part="glyph" class="glyph cap ${form}">${content}</span>`;

function glyph(control: string, options: LabelOptions): TemplateResult {
  const picture = pictureOf(control, options);
  if (picture) return html`<span part="glyph" class="glyph">${icon(picture)}</span>`;
  const { device = 'keyboard', direction, axis, signed } = findControl(control) ?? {};
  if (device === 'keyboard' && direction) return cap(icon(arrow(direction)), 'key');
  const form = axis && !signed ? 'trigger' : device === 'pad' || device === 'touch' ? 'round' : 'key';
  return cap(controlLabel(control, options), form);
}

/** The picture of a control or a chord. It is hidden from screen readers, so say its label beside it. */
export function glyphs(chord: string, options: LabelOptions): TemplateResult {
  const parts = chord.split('+').map((control, index) => [index ? '+' : '', glyph(control, options)]);
  return html`<span class="glyphs" aria-hidden="true">${parts}</span>`;
}

export const GLYPH_STYLES = css`
  .glyphs { display: inline-flex; align-items: center; gap: 0.2em; vertical-align: middle; direction: ltr; }
  .glyph { display: inline-flex; align-items: center; justify-content: center; box-sizing: border-box; }
  svg {
    width: 1.6em; height: 1.6em; flex: none; overflow: visible;
    fill: none; stroke: currentColor; stroke-width: 1.4; stroke-linecap: round; stroke-linejoin: round;
  }
  text { fill: currentColor; stroke: none; font-weight: 700; text-anchor: middle; }
  .solid { fill: currentColor; }
  .disc { fill: #23262f; stroke: #8b91a1; stroke-width: 1; }
  .cap {
    min-width: 2em; height: 2em; padding: 0 0.5em; border: 0.11em solid; border-radius: 0.4em;
    font-size: 0.8em; font-weight: 600; line-height: 1; white-space: nowrap;
    background: color-mix(in srgb, currentColor 7%, transparent);
  }
  .cap svg { width: 1.1em; height: 1.1em; margin: 0 -0.2em; }
  .key { border-bottom-width: 0.26em; }
  .round { height: 1.8em; padding: 0 0.65em; border-radius: 1em; }
  .trigger { border-radius: 0.9em 0.9em 0.3em 0.3em; }
`;
