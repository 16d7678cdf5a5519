import { flag, list, type Rules, refuse, shape, text } from './check/rules.js';
import type { Route } from './controls/route.js';
import type { Definition } from './definition.js';
import type { Mapped, MapperTools } from './mapper/parts.js';
import type { Cell } from './reader/cell.js';
import type { Options, Slot } from './snapshot/slot.js';

/** All that the pipeline knows of one kind of action. Each kind is a file in `actions/`. */
export interface Kind {
  readonly name: string;
  /** Its room in the snapshot: four bits for each lane, then whole bytes. */
  readonly lanes: number;
  size(options: Options): number;
  /** Options that the reader obeys, so a recording stores them. They can change on a live input. */
  readonly settings?: Rules;
  /** Options that only the mapper obeys. They can change on a live input. */
  readonly tuning?: Rules;
  /** Options that cannot change. */
  readonly fixed?: Rules;
  /** Whether its lanes take up a control that is held already when the action comes on. */
  readonly picksUp?: boolean;
  /** Checks one binding and takes it apart. A kind without this cannot be bound. */
  routes?(binding: unknown): Route[];
  /** Routes that it always has. */
  readonly builtIn?: readonly Route[];
  /** Makes what turns levels and motions into bytes. Lanes need none. */
  map?(action: Mapped, tools: MapperTools): Mapped['update'];
  /** Makes the object that the game reads. A kind with no room of its own is given the others to read. */
  read(slot: Slot, others: ReadonlyMap<string, readonly [Slot, Cell]>): Cell;
}

export interface Defined extends Definition {
  readonly options: Options;
  readonly type: Kind;
}

export function routesOf(type: Kind, bindings: readonly unknown[]): Route[] {
  list(bindings, `${type.name} bindings`);
  const routes = type.routes ?? (() => refuse(`${type.name} bindings`, bindings, 'empty'));
  return bindings.flatMap(routes).concat(type.builtIn ?? []);
}

/** Checks a definition at once, so that the error points at the line that made it. */
export function define<Typed extends Definition>(
  type: Kind,
  bindings: readonly unknown[],
  options: object = {},
): Typed {
  const common = type.routes && { context: text, preventDefault: flag };
  shape({ ...common, ...type.settings, ...type.tuning, ...type.fixed })(options, `${type.name} options`);
  routesOf(type, bindings);
  return { kind: type.name, bindings: [...bindings], options: { ...options }, type } as Definition as Typed;
}
