import { ofType, range, shape, text as textRule } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Direction } from '../../core/kind.js';
import type { Bindable } from '../../core/player/player.js';
import { say } from '../words.js';
import type { Glyph } from './glyph.js';
import { PROMPT_RULES, type PromptForOptions, type PromptTarget, promptFor } from './prompt.js';
import type { Canvas2D } from './shapes.js';

export interface DrawPromptOptions<Of extends Definitions = Definitions> extends PromptForOptions<Of> {
  /** Lines wrap at this width, and a word that is wider is squeezed. Default: no limit. */
  readonly maxWidth?: number;
  /** Default: one and a half times the font's size. */
  readonly lineHeight?: number;
}

/** A piece of text, or a glyph. */
interface TextRun {
  readonly content: string | Glyph;
  readonly width: number;
}

const PLACEHOLDER = /({[\w$.-]+})/;
/** A line may break after any character of Chinese or Japanese, and otherwise at any space but a no-break one. */
const WORDS = /[\u3040-\u9fff][\u3001\u3002]?\s*|(?:[^\s\u3040-\u9fff]|[\u00a0\u202f])+\s*/g;
/** A glyph's height, in sizes of the font. */
const GLYPH_HEIGHT = 1.35;

const widthOf = (runs: readonly TextRun[]): number => runs.reduce((sum, { width }) => sum + width, 0);

function targetOf(input: Bindable, name: string): PromptTarget {
  const [action, part] = name.split('.');
  if (!part || Object.hasOwn(input.definitions, name)) return name;
  const isMenus = action === 'menu' && (!Object.hasOwn(input.definitions, action) || /^(confirm|back)$/.test(part));
  return isMenus ? { menu: part as 'back' } : { action, direction: part as Direction };
}

/** Breaks the text into lines of runs. Neighbouring words are joined, so that a line is shaped as the font means it. */
function layOut(context: Canvas2D, input: Bindable, text: string, options: DrawPromptOptions) {
  ofType('function')(context?.measureText, 'context.measureText');
  textRule(text, 'text');
  shape({ ...PROMPT_RULES, maxWidth: range(1, Infinity), lineHeight: range(0, 1e6) })(options, 'prompt options');
  const size = +(context.font.match(/([\d.]+)px/)?.[1] ?? 10);
  const { maxWidth = Infinity, lineHeight = size * 1.5, ...promptOptions } = options;

  const runsOf = (line: string): TextRun[] =>
    line.split(PLACEHOLDER).flatMap((part, index): TextRun[] => {
      if (index % 2 === 0) return part ? [{ content: part, width: context.measureText(part).width }] : [];
      const { glyph } = promptFor(input, targetOf(input, part.slice(1, -1)), promptOptions);
      return [{ content: glyph, width: (size * GLYPH_HEIGHT * glyph.width) / glyph.height }];
    });

  function wrap(paragraph: string): TextRun[][] {
    const whole = runsOf(paragraph);
    if (widthOf(whole) <= maxWidth) return [whole];
    const lines = [''];
    for (const word of paragraph.match(WORDS) ?? []) {
      const line = lines[lines.length - 1];
      if (line && widthOf(runsOf((line + word).trimEnd())) > maxWidth) lines.push(word);
      else lines[lines.length - 1] += word;
    }
    return lines.map((line) => runsOf(line.trimEnd()));
  }

  const lines = say(options.localize, text).split('\n').flatMap(wrap);
  return { lines, size, lineHeight, maxWidth, width: Math.min(maxWidth, Math.max(...lines.map(widthOf))) };
}

/** The room that `drawPrompt` would take in the context's font. Its height is that of whole lines. */
export function measurePrompt<Of extends Definitions>(
  context: Canvas2D,
  input: Bindable<Of>,
  text: string,
  options: DrawPromptOptions<Of> = {},
): { readonly width: number; readonly height: number } {
  const { width, lines, lineHeight } = layOut(context, input, text, options);
  return { width, height: lines.length * lineHeight };
}

/**
 * Draws text as `fillText` does, with a glyph for each `{jump}`, `{move.up}`, `{menu.confirm}` or `{menu.back}`. Later
 * lines go below the first. Returns the width drawn.
 */
export function drawPrompt<Of extends Definitions>(
  context: Canvas2D,
  input: Bindable<Of>,
  text: string,
  x: number,
  y: number,
  options: DrawPromptOptions<Of> = {},
): number {
  const { lines, size, lineHeight, maxWidth, width } = layOut(context, input, text, options);
  range(-1e9, 1e9)(x, 'x');
  range(-1e9, 1e9)(y, 'y');
  const isRightToLeft = context.direction === 'rtl';
  const part = { left: 0, center: 0.5, right: 1, start: +isRightToLeft, end: +!isRightToLeft }[context.textAlign];
  // A glyph is centred on the capitals, wherever `textBaseline` has put them.
  const capital = context.measureText('H');
  const glyphTop = (capital.actualBoundingBoxDescent - capital.actualBoundingBoxAscent - size * GLYPH_HEIGHT) / 2;

  for (const [index, runs] of lines.entries()) {
    const squeeze = Math.min(1, maxWidth / widthOf(runs));
    let at = -widthOf(runs) * part;
    context.save();
    context.textAlign = 'left';
    context.translate(x, y + index * lineHeight);
    context.scale(squeeze, 1);
    for (const { content, width } of isRightToLeft ? runs.reverse() : runs) {
      if (typeof content === 'string') context.fillText(content, at, 0);
      else content.draw(context, at, glyphTop, size * GLYPH_HEIGHT);
      at += width;
    }
    context.restore();
  }
  return width;
}
