/** The height of a glyph in its own units, and the width of a picture. */
export const SIZE = 24;

/** An SVG path. With no `colour` it has that of the text around it. */
export interface PathFigure {
  readonly path: string;
  readonly colour?: string;
  readonly lineWidth?: number;
  /** The colour inside, or true for that of the line. */
  readonly fill?: string | true;
  readonly opacity?: number;
  /** Degrees clockwise, around the middle of the picture. */
  readonly turn?: number;
}

/** Bold text around a point. */
interface TextFigure {
  readonly text: string;
  readonly size: number;
  readonly x: number;
  readonly y: number;
  readonly colour?: string;
  /** Wider text is squeezed. */
  readonly maxWidth?: number;
}

export type Figure = PathFigure | TextFigure;

/** Shapes that begin at `x`. */
export interface Piece {
  readonly x: number;
  readonly shapes: readonly Figure[];
}

const LINE_WIDTH = 1.4;
const FONT = 'system-ui, sans-serif';
const MIDDLE = SIZE / 2;

/** From the middle of a capital letter down to the baseline. */
const baseline = ({ y, size }: TextFigure): number => y + size * 0.36;

interface SvgNode {
  readonly tag: string;
  readonly attributes: Record<string, string | number>;
  readonly content: string | readonly SvgNode[];
}

function nodeOf(shape: Figure): SvgNode {
  const colour = shape.colour ?? 'currentColor';
  if ('text' in shape) {
    const font = { 'font-size': shape.size, 'font-weight': 700, 'text-anchor': 'middle' };
    const attributes = { x: shape.x, y: baseline(shape), fill: colour, stroke: 'none', ...font };
    return { tag: 'text', attributes, content: shape.text };
  }
  const { path, fill = 'none', lineWidth = LINE_WIDTH, opacity = 1, turn = 0 } = shape;
  const line = { stroke: colour, 'stroke-width': lineWidth, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' };
  const transform = `rotate(${turn} ${MIDDLE} ${MIDDLE})`;
  return {
    tag: 'path',
    attributes: { d: path, fill: fill === true ? colour : fill, ...line, opacity, transform },
    content: '',
  };
}

const SVG = 'http://www.w3.org/2000/svg';

export const treeOf = (pieces: readonly Piece[], width: number): SvgNode => ({
  tag: 'svg',
  attributes: { width, height: SIZE, viewBox: `0 0 ${width} ${SIZE}`, 'font-family': FONT },
  content: pieces.map(({ x, shapes }) => ({
    tag: 'g',
    attributes: { transform: `translate(${x})` },
    content: shapes.map(nodeOf),
  })),
});

const escaped = (text: string): string => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function markupOf({ tag, attributes, content }: SvgNode): string {
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${value}"`);
  const inside = typeof content === 'string' ? escaped(content) : content.map(markupOf).join('');
  return `<${tag}${tag === 'svg' ? ` xmlns="${SVG}"` : ''}${written.join('')}>${inside}</${tag}>`;
}

export function elementOf({ tag, attributes, content }: SvgNode): Svg {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...(typeof content === 'string' ? [content] : content.map(elementOf)));
  return element;
}

/** Looked up by name, so that a program with no DOM types can still compile against these declarations. */
type Dom<Name extends string> = typeof globalThis extends Record<Name, { prototype: infer Type }> ? Type : never;

export type Svg = Dom<'SVGElement'>;
export type Canvas2D = Dom<'CanvasRenderingContext2D'> | Dom<'OffscreenCanvasRenderingContext2D'>;

/** Draws in the context's `fillStyle`, and leaves the context as it was. */
export function paint(context: Canvas2D, { x, shapes }: Piece): void {
  for (const shape of shapes) {
    context.save();
    context.translate(x, 0);
    context.strokeStyle = context.fillStyle = shape.colour ?? context.fillStyle;
    if ('text' in shape) paintText(context, shape);
    else paintPath(context, shape);
    context.restore();
  }
}

function paintText(context: Canvas2D, shape: TextFigure): void {
  context.font = `700 ${shape.size}px ${FONT}`;
  context.textAlign = 'center';
  context.textBaseline = 'alphabetic';
  context.fillText(shape.text, shape.x, baseline(shape), shape.maxWidth);
}

function paintPath(context: Canvas2D, { path, fill, lineWidth = LINE_WIDTH, opacity = 1, turn = 0 }: PathFigure): void {
  context.translate(MIDDLE, MIDDLE);
  context.rotate((turn * Math.PI) / 180);
  context.translate(-MIDDLE, -MIDDLE);
  context.globalAlpha *= opacity;
  context.lineWidth = lineWidth;
  context.lineCap = context.lineJoin = 'round';
  context.setLineDash([]);
  const outline = new Path2D(path);
  if (typeof fill === 'string') context.fillStyle = fill;
  if (fill) context.fill(outline);
  context.stroke(outline);
}
