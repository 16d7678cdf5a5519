import { oneOf, type Rule, shape, text } from '../../core/check/rules.js';
import {
  AXES,
  type AxisControl,
  BUTTONS,
  type ButtonControl,
  PAD_AXES,
  PAD_BUTTONS,
} from '../../core/controls/names.js';
import type { Control } from '../../core/source/hub.js';
import { type BrowserSource, browserHubOf } from '../browser.js';
import type { BrowserHub } from '../page.js';
import type { Pad } from './pad.js';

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
  const raw = oneOf([...BUTTONS, ...AXES].filter((control) => /^Pad(Button|Axis|Hat)/.test(control)));
  const controls = shape(Object.fromEntries([...PAD_BUTTONS, ...PAD_AXES].map((control) => [control, raw])));
  shape({ id: text, controls }, 'id', 'controls')(value, name);
};

interface Target {
  readonly name: string;
  readonly sign: number;
  readonly least: number;
}

/** The standard controls that each raw one drives. */
function targetsOf({ controls }: PadMapping): Map<string, Target[]> {
  const targets = new Map<string, Target[]>();
  for (const [name, raw] of Object.entries(controls)) {
    if (!raw) continue;
    const from = raw.replace(/Plus|Minus/, '');
    const target = {
      name,
      sign: raw.endsWith('Minus') ? -1 : 1,
      least: (PAD_AXES as string[]).includes(name) ? -1 : 0,
    };
    targets.set(from, [...(targets.get(from) ?? []), target]);
  }
  return targets;
}

/**
 * Gives the standard names to pads that have only raw ones, from now on. Of several mappings that fit a pad, the
 * latest counts. Returns what removes the mapping.
 */
export function mapPad(source: BrowserSource, mapping: PadMapping): () => void {
  return addMapping(browserHubOf(source), mapping);
}

export function addMapping(hub: BrowserHub, mapping: PadMapping): () => void {
  padMapping(mapping, 'mapping');
  const { id } = mapping;
  const targets = targetsOf(mapping);
  const fits = (pad: Pad): boolean => pad.kind === 'pad' && !pad.standard && pad.name.includes(id);

  function translate(raw: Control, change: number): boolean {
    if (!fits(raw.device as Pad)) return false;
    const driven = targets.get(raw.name);
    if (!driven) hub.emit(raw, change);
    for (let i = 0; driven && i < driven.length; i++) {
      const control = hub.get(raw.device, driven[i].name);
      const value = Math.max(driven[i].least, raw.value * driven[i].sign) + 0;
      if (control.value === value) continue;
      control.value = value;
      hub.emit(control, change);
    }
    return true;
  }

  /** What is held under the old names would never be released under the new. */
  function cancelHeld(): void {
    for (const control of hub.controls) if (fits(control.device as Pad)) hub.cancel(control);
  }

  cancelHeld();
  hub.translators.unshift(translate);
  return () => {
    const index = hub.translators.indexOf(translate);
    if (index < 0) return;
    hub.translators.splice(index, 1);
    cancelHeld();
  };
}
