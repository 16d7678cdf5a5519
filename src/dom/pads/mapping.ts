import { oneOf, type Rule, shape, text } from '../../core/check/rules.js';
import { type ControlInfo, controlNames, findControl } from '../../core/controls/catalog.js';
import { type AxisControl, type ButtonControl, PAD_AXES, PAD_BUTTONS } from '../../core/controls/names.js';
import type { PageSink } from '../../core/source/sink.js';
import { type BrowserSource, browserHubOf } from '../browser.js';
import { LAYOUTS, type Pad, type PadLayout, type Target } from './pad.js';

type StandardControl = (typeof PAD_BUTTONS)[number] | (typeof PAD_AXES)[number];
type RawControl = Extract<ButtonControl | AxisControl, `Pad${'Button' | 'Axis' | 'Hat'}${string}`>;

/** The layout of a pad that the browser does not know. It is plain data, so it can be saved as JSON. */
export interface PadMapping {
  /** It applies to the pads whose name contains this. */
  readonly id: string;
  /** The raw control behind each standard one. For an axis, name the half that means right or down. */
  readonly controls: { readonly [Name in StandardControl]?: RawControl };
}

export const padMapping: Rule = (value, name) => {
  const raw = oneOf(controlNames((info) => info.raw));
  const controls = shape(Object.fromEntries([...PAD_BUTTONS, ...PAD_AXES].map((control) => [control, raw])));
  shape({ id: text, controls }, 'id', 'controls')(value, name);
};

/** The standard controls that each raw one drives. */
function targetsOf({ controls }: PadMapping): Map<string, Target[]> {
  const targets = new Map<string, Target[]>();
  for (const [name, raw] of Object.entries(controls)) {
    if (!raw) continue;
    const { base, sign } = findControl(raw) as ControlInfo;
    targets.set(base, [...(targets.get(base) ?? []), { name, sign }]);
  }
  return targets;
}

/**
 * Gives the standard names to pads that have only raw ones, from now on. Of several mappings that fit a pad, the
 * latest counts. Returns what removes the mapping.
 */
export function mapPad(source: BrowserSource, mapping: PadMapping): () => void {
  return addMapping(browserHubOf(source).sink, mapping);
}

export function addMapping(sink: PageSink, mapping: PadMapping): () => void {
  padMapping(mapping, 'mapping');
  const { id } = mapping;
  const targets = targetsOf(mapping);
  const fits = (pad: Pad): boolean => pad.standard === false && pad.name.includes(id);
  const layout: PadLayout = (pad) => (fits(pad) ? targets : undefined);

  function use(layouts: readonly PadLayout[]): void {
    LAYOUTS.set(sink, layouts);
    // What is held under the old names would never be released under the new.
    for (const device of sink.devices) if (fits(device as Pad)) sink.cancel(device);
  }

  use([layout, ...(LAYOUTS.get(sink) ?? [])]);
  return () => {
    const layouts = LAYOUTS.get(sink) ?? [];
    if (layouts.includes(layout)) use(layouts.filter((other) => other !== layout));
  };
}
