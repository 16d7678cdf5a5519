import { controlLabel, type LabelOptions } from '../labels.js';
import {
  type Canvas2D,
  elementOf,
  type Figure,
  markupOf,
  type Piece,
  paint,
  SIZE,
  type Svg,
  treeOf,
} from './shapes.js';
import { type ControlSymbol, symbolOf } from './symbols.js';

/** The picture of a prompt: a key cap, a pad's button, or several side by side. */
export interface Glyph {
  /** Its own size. Drawn `h` high, it is `h * width / height` wide. */
  readonly width: number;
  readonly height: number;
  /** A whole SVG document, in `currentColor`. Two glyphs look the same if this is equal, so it can name a texture. */
  readonly svg: string;
  /** Makes the same picture as an element for a page. */
  element(): Svg;
  /** Draws it with its top left corner at `x`, `y`, and returns the width drawn. `colour` is by default the `fillStyle`. */
  draw(context: Canvas2D, x: number, y: number, height?: number, colour?: string): number;
}

const GAP = 2;
const TEXT_SIZE = 12;

/** The width of bold text, guessed on the wide side: there may be no canvas to measure it with. */
function widthOf(text: string): number {
  const ems = [...text].map((letter) => {
    if (/[\sfijlrtI.,:;'`]/.test(letter)) return 0.42;
    if (/[mwMW]/.test(letter) || letter >= '\u1100') return 1.05;
    return /[a-z\d]/.test(letter) ? 0.68 : 0.78;
  });
  return Math.ceil(TEXT_SIZE * ems.reduce((sum, em) => sum + em, 0));
}

/** A box with round corners of these radii at the top and at the bottom. */
function box(width: number, upper: number, lower: number, top = 1, bottom = SIZE - 1): string {
  const corner = (radius: number, x: number, y: number): string => `A${radius} ${radius} 0 0 1 ${x} ${y}`;
  const right = width - 1;
  const upperHalf = `M1 ${top + upper}${corner(upper, 1 + upper, top)}H${right - upper}${corner(upper, right, top + upper)}`;
  return `${upperHalf}V${bottom - lower}${corner(lower, right - lower, bottom)}H${1 + lower}${corner(lower, 1, bottom - lower)}z`;
}

const CAPS = {
  key: (width: number): Figure[] => [{ path: box(width, 4, 4) }, { path: `M3 21.6H${width - 3}`, lineWidth: 1.8 }],
  round: (width: number): Figure[] => [{ path: box(width, 10, 10, 2, SIZE - 2) }],
  trigger: (width: number): Figure[] => [{ path: box(width, 10, 3) }],
};

function measure({ cap, content }: ControlSymbol): [width: number, shapes: readonly Figure[]] {
  if (typeof content !== 'string') return [SIZE, cap ? [...CAPS[cap](SIZE), ...content] : content];
  const maxWidth = widthOf(content);
  const width = cap ? Math.max(SIZE, maxWidth + 11) : maxWidth;
  const text = { text: content, size: TEXT_SIZE, x: width / 2, y: cap === 'key' ? 11.2 : 12, maxWidth };
  return [width, [...(cap ? CAPS[cap](width) : []), text]];
}

/** Lays chords side by side, with a plus sign between the symbols of each. */
export function glyphOf(chords: readonly (readonly ControlSymbol[])[]): Glyph {
  const symbols = chords.flatMap((chord) => chord.flatMap((one, index) => (index ? [{ content: '+' }, one] : one)));
  let width = -GAP;
  const pieces = symbols.map(measure).map(([own, shapes]): Piece => {
    width += GAP + own;
    return { x: width - own, shapes };
  });
  return {
    width,
    height: SIZE,
    get svg() {
      return markupOf(treeOf(pieces, width));
    },
    element: () => elementOf(treeOf(pieces, width)),
    draw(context, x, y, height = SIZE, colour) {
      context.save();
      context.translate(x, y);
      context.scale(height / SIZE, height / SIZE);
      if (colour) context.fillStyle = colour;
      for (const piece of pieces) paint(context, piece);
      context.restore();
      return (width * height) / SIZE;
    },
  };
}

/** The picture of a control or a chord. It takes the options of `controlLabel`. */
export function glyphFor(control: string, options: LabelOptions = {}): Glyph {
  controlLabel(control, options);
  return glyphOf([control.split('+').map((one) => symbolOf(one, options))]);
}
