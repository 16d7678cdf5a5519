import type { Definitions } from '../definition.js';
import { clockOf, type Layout, layOut, type Placed } from '../snapshot/layout.js';
import type { Options } from '../snapshot/slot.js';
import type { TimeBase } from './duration.js';

/** What follows from a set of actions and a tick rate alone. Their readers share it, so nothing in it changes. */
export interface Plan {
  readonly layout: Layout;
  readonly layoutHash: number;
  readonly tuning: Tuning;
  readonly base: TimeBase;
  readonly clock: Placed | undefined;
  /** The order in which actions advance: those that read the snapshot, then those that read other actions. */
  readonly order: readonly Placed[];
  /** A bit for each of the latter, 16 to a number. */
  readonly derivedBits: readonly number[];
  /** For each nibble, the place in `order` of the action that it belongs to. */
  readonly owners: readonly number[];
  /** The snapshot of no player. */
  readonly nobody: Uint8Array;
}

/** FNV-1a. */
function hash(value: unknown): number {
  let sum = 0x811c9dc5;
  for (const letter of JSON.stringify(value)) sum = Math.imul(sum ^ (letter.codePointAt(0) as number), 0x1000193);
  return sum;
}

/** One set of settings for all the actions, in the order of the layout. */
export interface Tuning {
  readonly options: readonly Options[];
  /** What each action's kind has made of those. */
  readonly settings: readonly unknown[];
  readonly fingerprint: string;
}

export function tuningOf({ slots }: Layout, layoutHash: number, base: TimeBase): Tuning {
  const settings = slots.map(({ definition, options }) => definition.type.tune?.(options as never, base));
  const fingerprint = (hash([layoutHash, base.tickRate, settings]) >>> 0).toString(16).padStart(8, '0');
  return { options: slots.map((slot) => slot.options), settings, fingerprint };
}

function makePlan(definitions: Definitions, tickRate: number): Plan {
  const layout = layOut(definitions);
  const { slots, length } = layout;
  const isDerived = (slot: Placed): number => +!(slot.lanes + slot.size);
  const order = [...slots].sort((a, b) => isDerived(a) - isDerived(b));
  const owners = Array(length * 2).fill(0);
  const derivedBits = Array((slots.length + 15) >> 4).fill(0);
  for (const [i, slot] of order.entries()) {
    owners.fill(i, slot.nibble, slot.size ? (slot.at + slot.size) * 2 : slot.nibble + slot.lanes);
    derivedBits[i >> 4] |= isDerived(slot) << (i & 15);
  }
  const clock = clockOf(layout);
  const layoutHash = hash(slots.map((slot) => [slot.name, slot.definition.kind, slot.size]));
  const base = { tickRate, realTime: !!clock };
  const tuning = tuningOf(layout, layoutHash, base);
  return { layout, layoutHash, tuning, base, clock, order, derivedBits, owners, nobody: new Uint8Array(length) };
}

/** Only a cache: a plan that is made anew acts the same. */
const PLANS = new WeakMap<Definitions, Plan>();

export function planFor(definitions: Definitions, tickRate: number): Plan {
  const old = PLANS.get(definitions);
  // A game may have edited the object since.
  const fits =
    old?.base.tickRate === tickRate &&
    old.order.length === Object.keys(definitions).length &&
    old.order.every((slot) => definitions[slot.name] === slot.definition);
  const plan = fits ? old : makePlan(definitions, tickRate);
  PLANS.set(definitions, plan);
  return plan;
}
