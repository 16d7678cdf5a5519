import type { Glyph } from '../bindings/index.js';

/** A glyph in a page. It is hidden from screen readers, so say its label beside it. */
export function drawGlyph(glyph: Glyph): SVGElement {
  const picture = glyph.element();
  picture.setAttribute('part', 'glyph');
  picture.setAttribute('aria-hidden', 'true');
  return picture;
}

export const GLYPH_STYLES = `
  [part=glyph] { width: auto; height: 1.6em; flex: none; vertical-align: middle; font-family: inherit; direction: ltr; }
`;
