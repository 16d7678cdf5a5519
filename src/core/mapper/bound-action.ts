import type { Route } from '../controls/route.js';
import type { Placed } from '../snapshot/layout.js';
import type { Slot } from '../snapshot/slot.js';
import type { Change } from '../source/control.js';
import type { TickSpan } from '../source/tick-span.js';
import type { Edges, Lane } from './edges.js';
import type { ControlState } from './events.js';
import type { Pointing } from './pointing.js';

/** What an action is bound to now. Code outside the mapper sees this much. */
export interface ActionBindings {
  readonly slot: Placed;
  readonly bindings: readonly unknown[];
  readonly routes: readonly Route[];
  /** Its context is on, and the input is not paused. */
  readonly active: boolean;
}

/** An action, as the mapper sees it. */
export interface BoundAction extends ActionBindings {
  bindings: readonly unknown[];
  routes: readonly Route[];
  active: boolean;
  /** Its context's place in the active list, from 1, or 0 for an action with no context. */
  rank: number;
  /** Extra routes that are not bindings: see `addRoutes`. */
  added: readonly Route[];
  readonly lanes: readonly Lane[];
  links: Link[];
  mapping: Mapping | undefined;
}

/** A route joined to one physical control. Two pads, or two fingers, make two links of one route. */
export interface Link {
  readonly route: Route;
  readonly state: ControlState;
  readonly action: BoundAction;
  readonly lane: Lane | undefined;
  /** The link holds its lane down. */
  holding: boolean;
}

/** Whether the link's control is pressed, and to the link's side. */
export const isDown = (link: Link): boolean => link.state.last.side === link.route.control.sign;

/** How a kind of action turns levels and motions into bytes. */
export interface Mapping {
  /** Called after each event on one of the action's links. */
  hear?(link: Link, change: Change): void;
  /** Called when contexts, bindings, devices, settings or the pause have changed. */
  refresh?(): void;
  /** Called on every tick, after its events are routed and its presses written. */
  tick?(span: TickSpan): void;
  /** Called when the input goes on from a snapshot that was made elsewhere. */
  adopt?(last: Uint8Array): void;
}

export interface MapperTools {
  readonly edges: Pick<Edges, 'hold' | 'lift'>;
  /** `pass` goes up each time that events are taken from the queue. */
  readonly events: { readonly pass: number };
  /** What the input's actions have in common. The first that needs a part makes it, so other games do not ship it. */
  readonly shared: { pointing?: Pointing };
  /** The next snapshot. Call this to write in the slot's bytes. */
  edit(slot: Slot): Uint8Array;
  /** Whether the control's device is one of this input's. */
  owns(state: ControlState): boolean;
  /** Whether an event on the link would reach its action now. */
  reaches(link: Link): boolean;
}
