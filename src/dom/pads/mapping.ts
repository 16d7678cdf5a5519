import { oneOf, type Rule, shape, text } from '../../core/check/rules.js';
import { controlNames } from '../../core/controls/catalog.js';
import { type AxisControl, type ButtonControl, PAD_AXES, PAD_BUTTONS } from '../../core/controls/names.js';
import type { PageSink } from '../../core/source/sink.js';
import { type BrowserSource, browserHubOf } from '../browser.js';
import { hasStandardShape, type PadLayout } from './layout.js';
import { hasControls, mappedLayout } from './mapped-layout.js';
import type { PadConnection, PadSink } from './pad.js';

type StandardControl = (typeof PAD_BUTTONS)[number] | (typeof PAD_AXES)[number];
type RawControl = Extract<ButtonControl | AxisControl, `Pad${'Button' | 'Axis' | 'Hat'}${string}`>;

/** The layout of a pad that the browser does not know, or has wrong. It is plain data, so it can be saved as JSON. */
export interface PadMapping {
  /** It applies to the pads whose name contains this. To overrule the browser's standard layout, give the whole name. */
  readonly id: string;
  /** The raw control behind each standard one. For an axis, name the half that means right or down. */
  readonly controls: { readonly [Name in StandardControl]?: RawControl };
}

export const padMapping: Rule = (value, name) => {
  const raw = oneOf(controlNames((info) => info.raw));
  const controls = shape(Object.fromEntries([...PAD_BUTTONS, ...PAD_AXES].map((control) => [control, raw])));
  shape({ id: text, controls }, 'id', 'controls')(value, name);
};

/** How Firefox begins a pad's name: with the numbers of its vendor and product. */
const MODEL = /^[\da-f]{4}-[\da-f]{4}/;

/**
 * A mapping must not break a pad that the browser has right. That could happen when a short id such as '054c' matches
 * more pads than was meant, or when a browser update learns a pad for which the player had saved a mapping.
 */
function fits({ id, controls }: PadMapping, connection: PadConnection): boolean {
  const { name, standard } = connection.pad;
  if (!name.includes(id)) return false;
  const namesIt = id === name || MODEL.test(id) || (!!id && !hasStandardShape(connection));
  return !standard || (namesIt && hasControls(connection, controls));
}

/**
 * Gives the standard names to a pad's raw controls, from now on. Of several mappings that fit a pad, the latest
 * counts. Returns what removes the mapping.
 */
export function mapPad(source: BrowserSource, mapping: PadMapping): () => void {
  return addMapping(browserHubOf(source).sink, mapping);
}

export function addMapping(sink: PageSink, mapping: PadMapping): () => void {
  padMapping(mapping, 'mapping');
  const kept = { id: mapping.id, controls: { ...mapping.controls } };
  const layouts = new WeakMap<PadConnection, PadLayout | undefined>();

  function layoutFor(connection: PadConnection): PadLayout | undefined {
    if (!layouts.has(connection)) {
      layouts.set(connection, fits(kept, connection) ? mappedLayout(connection, kept.controls) : undefined);
    }
    return layouts.get(connection);
  }

  // Only a browser source has raw pads.
  const { mappings = [] } = sink as PadSink;
  mappings.unshift(layoutFor);
  return () => {
    if (mappings.includes(layoutFor)) mappings.splice(mappings.indexOf(layoutFor), 1);
  };
}
