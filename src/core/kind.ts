import { flag, list, type Rule, type Rules, refuse, shape, text } from './check/rules.js';
import type { Shape } from './controls/catalog.js';
import type { Route } from './controls/route.js';
import type { Definition } from './definition.js';
import type { ActionState, SnapshotPair } from './reader/action-state.js';
import type { TimeBase } from './reader/duration.js';
import type { GestureTiming } from './reader/spacing.js';
import type { ActionShape, Options, Slot } from './snapshot/slot.js';
import type { BoundAction, MapperTools, Mapping } from './toolkit.js';

export type Direction = 'up' | 'left' | 'down' | 'right' | 'negative' | 'positive';

export interface Vector {
  readonly x?: number;
  readonly y?: number;
}

/** The monkey's random numbers. */
export interface Dice {
  /** From 0 up to 1. */
  random(): number;
  choose<Item>(items: readonly Item[]): Item;
  /** From -1 to 1. Bugs hide at the ends of a range, so half of all values are -1 or 1. */
  tilt(): number;
}

/** How a writer turns a value into a snapshot's bytes, with no bindings. */
interface Encoding {
  rule(slot: Slot): Rule;
  /** `value` is undefined for an action that was left out. `remainder` is two numbers to carry to the next tick. */
  write(snapshot: Uint8Array, slot: Slot, value: never, remainder: Float64Array): void;
  /** A value for the monkey to play. */
  invent(dice: Dice, slot: Slot): unknown;
}

/** All that Tickwise knows of one kind of action. Each kind is a file in `actions/`, and a line in its `all.ts`. */
export interface Kind {
  readonly name: string;
  /** A kind that no control moves, such as `combos`, has none. */
  readonly shape?: ActionShape;
  /** Its room in the snapshot: four bits for each lane, then whole bytes. */
  readonly lanes: number;
  size(options: Options): number;
  /** What each lane stands for, if it has several. Players bind these one by one. */
  readonly directions?: readonly Direction[];
  /** This many lanes in a row share a queue, and get one press per tick between them, as left and right do. */
  readonly lanesPerQueue?: number;
  /** Options that the reader obeys, so a recording stores them. They can change on a live input. */
  readonly settings?: Rules;
  /** Options that only the mapper obeys. They can change on a live input. */
  readonly tuning?: Rules;
  /** Options that cannot change, and those among them that must be given. */
  readonly fixed?: Rules;
  readonly required?: readonly string[];

  /** The shape of control that can serve the whole action. */
  readonly takes?: Shape;
  /** Checks one binding and takes it apart. A kind without this cannot be bound. */
  routes?(binding: unknown): Route[];
  /** Routes that it always has. */
  readonly builtIn?: readonly Route[];
  /** It follows a key that is already held when a pause ends or its context starts. A button waits for a new press. */
  readonly picksUp?: boolean;
  /**
   * Its bytes describe one press, as a drag's do. So only one control holds it at a time, and a new press waits for the
   * tick after the last release.
   */
  readonly exclusive?: boolean;
  /** Its bytes say where a control is now. Those of other kinds go on from the last snapshot after a hand-over. */
  readonly followsDevice?: boolean;
  /** The game gives its bytes, by `input.write`. */
  readonly writtenByGame?: boolean;
  /** Makes what turns levels and motions into bytes. Lanes need none. */
  map?(action: BoundAction, tools: MapperTools): Mapping | undefined;
  readonly encoding?: Encoding;

  /** Makes the object that the game reads. A kind with no room of its own is given the others to read. */
  read(slot: Slot, others: ReadonlyMap<string, readonly [Slot, ActionState]>, base: TimeBase): ActionState;
  /** The settings as that object obeys them: data that is equal whenever they act the same, for the fingerprint. */
  tune?(options: never, base: TimeBase): unknown;
  /** Gives the tick's length in microseconds. The reader's durations then run on that time. */
  clock?(snapshots: SnapshotPair, slot: Slot): number;
  /** For a kind that times holds and double taps. A jitter buffer must not shorten those when it catches up. */
  timing?(options: Options): GestureTiming;
  /** The fields that `tickwise dump` prints: `levels` when they change, and `pulses` whenever they are set. */
  readonly levels?: readonly string[];
  readonly pulses?: readonly string[];
  /** Reads one of those fields, where it is no plain property. */
  field?(action: never, name: string): unknown;
}

export interface Defined extends Definition {
  readonly options: Options;
  readonly type: Kind;
}

export const definedAs = (name: string, definition: Definition): Defined =>
  (definition as Defined)?.type
    ? (definition as Defined)
    : refuse(`action "${name}"`, definition, 'from button(), axis() or the like');

export function routesOf(type: Kind, bindings: readonly unknown[]): Route[] {
  const name = `${type.name} bindings`;
  // One binding without its list, as in `stick(WASD)`.
  if (bindings && !Array.isArray(bindings)) refuse(name, bindings, 'a list', [bindings]);
  list(bindings, name);
  const routes = type.routes ?? (() => refuse(name, bindings, 'empty'));
  return bindings.flatMap((binding) => routes(binding)).concat(type.builtIn ?? []);
}

/** Checks a definition at once, so that the error points at the line that made it. */
export function define<Typed extends Definition>(
  type: Kind,
  bindings: readonly unknown[],
  options: object = {},
): Typed {
  const common = type.routes && { context: text, preventDefault: flag };
  shape({ ...common, ...type.settings, ...type.tuning, ...type.fixed }, ...(type.required ?? []))(
    options,
    `${type.name} options`,
  );
  routesOf(type, bindings);
  return { kind: type.name, bindings: [...bindings], options: { ...options }, type } as Definition as Typed;
}
