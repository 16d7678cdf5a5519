import type { Route } from '../controls/route.js';
import type { Slot } from '../snapshot/slot.js';
import type { Control } from '../source/hub.js';
import type { Edges, Lane } from './edges.js';

/** An analog control presses at the first and lets go at the second. The gap keeps a trembling one from repeating. */
export const PRESS_AT = 0.5;
export const RELEASE_AT = 0.375;

/** A control as of the last event that was routed. The control itself may be further on. */
export interface Watch extends Omit<Control, 'device' | 'name'> {
  readonly control: Control;
  /** What a chord may call it: `ShiftLeft` is also `Shift`. */
  readonly aliases: readonly string[];
  /** How many presses may wait before one of this control's is dropped, where that is less than for others. */
  readonly limit: number | undefined;
  links: Link[];
  /** It is past the press point, either way. */
  inUse: boolean;
  /** The last pass over the event queue that left one of its events behind. */
  heldBackIn: number;
}

/** A route joined to one physical control. Two pads, or two fingers, make two links of one route. */
export interface Link {
  readonly route: Route;
  readonly watch: Watch;
  readonly action: Mapped;
  readonly lane: Lane | undefined;
  /** The control is past the press point. */
  high: boolean;
  /** The link holds its lane down. */
  on: boolean;
}

export const OFF = -1;

/** An action, as the mapper sees it. */
export interface Mapped {
  readonly slot: Slot;
  readonly lanes: readonly Lane[];
  readonly picksUp: boolean | undefined;
  bindings: readonly unknown[];
  routes: readonly Route[];
  links: Link[];
  /** `OFF`, 0 for an action that is always on, or its context's place in the active list, from 1. */
  rank: number;
  /** Called after an event on `link`, or with none when what is active has changed. */
  update: ((change: number, link?: Link) => void) | undefined;
}

export interface MapperTools {
  readonly edges: Edges;
  readonly events: { readonly pass: number };
  /** The next snapshot. Call this to write in the slot's bytes. */
  edit(slot: Slot): Uint8Array;
  /** Whether the control's device is one of this input's. */
  owns(watch: Watch): boolean;
  /** Whether an event on the link would reach its action now. */
  reaches(link: Link): boolean;
}
