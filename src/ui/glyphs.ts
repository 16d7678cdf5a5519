import { css, html, type SVGTemplateResult, type TemplateResult } from 'lit';
import type { LabelOptions } from '../bindings/labels.js';
import { type Shape, svgElementOf } from '../bindings/prompt/shapes.js';
import { type ControlSymbol, symbolOf } from '../bindings/prompt/symbols.js';

function toElement(shape: Shape): SVGElement {
  const [tag, attributes] = svgElementOf(shape);
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  if ('text' in shape) element.textContent = shape.text;
  return element;
}

export const icon = (picture: SVGTemplateResult | readonly SVGElement[]): TemplateResult =>
  html`<svg viewBox="0 0 24 24" aria-hidden="true">${picture}</svg>`;

/** In a page a cap is a box, so that it grows with its text in the page's own font. */
function drawSymbol({ cap, content }: ControlSymbol): TemplateResult {
  const inside = typeof content === 'string' ? content : icon(content.map(toElement));
  return html`<span part="glyph" class="glyph ${cap ? `cap ${cap}` : ''}">${inside}</span>`;
}

/** The picture of a chord's symbols. It is hidden from screen readers, so say its label beside it. */
export function drawSymbols(symbols: readonly ControlSymbol[]): TemplateResult {
  const parts = symbols.map((symbol, index) => [index ? '+' : '', drawSymbol(symbol)]);
  return html`<span class="glyphs" aria-hidden="true">${parts}</span>`;
}

export const glyphs = (chord: string, options: LabelOptions): TemplateResult =>
  drawSymbols(chord.split('+').map((control) => symbolOf(control, options)));

export const GLYPH_STYLES = css`
  .glyphs { display: inline-flex; align-items: center; gap: 0.2em; vertical-align: middle; direction: ltr; }
  .glyph { display: inline-flex; align-items: center; justify-content: center; box-sizing: border-box; }
  svg {
    width: 1.6em; height: 1.6em; flex: none; overflow: visible;
    fill: none; stroke: currentColor; stroke-width: 1.4; stroke-linecap: round; stroke-linejoin: round;
  }
  .solid { fill: currentColor; }
  .cap {
    min-width: 2em; height: 2em; padding: 0 0.5em; border: 0.11em solid; border-radius: 0.4em;
    font-size: 0.8em; font-weight: 600; line-height: 1; white-space: nowrap;
    background: color-mix(in srgb, currentColor 7%, transparent);
  }
  .cap svg { width: 1.8em; height: 1.8em; margin: 0 -0.55em; }
  .key { border-bottom-width: 0.26em; }
  .round { height: 1.8em; padding: 0 0.65em; border-radius: 1em; }
  .trigger { border-radius: 0.9em 0.9em 0.3em 0.3em; }
`;
