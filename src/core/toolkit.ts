// All that a kind of action sees of the mapper.

import type { ControlTest } from './controls/catalog.js';
import type { Route } from './controls/route.js';
import type { Slot } from './snapshot/slot.js';
import type { Change, Control, Reading, Writable } from './source/control.js';
import type { TickSpan } from './source/tick-span.js';

/** A control as of the last event that was routed. The real control may have newer events that still wait. */
export interface ControlState {
  readonly control: Control;
  last: QueuedEvent;
  links: Link[];
  /** The last pass over the event queue that left one of its events behind. */
  heldBackIn: number;
}

export interface QueuedEvent extends Reading {
  readonly state: ControlState;
  readonly change: Change;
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

/** An action of one input, joined to the controls that reach it. */
export interface BoundAction {
  readonly slot: Slot;
  readonly lanes: readonly Lane[];
  /** It follows a key that is already held when it comes on. */
  readonly picksUp: boolean;
  /** The player's routes that `links` were made from. */
  routes: readonly Route[];
  links: Link[];
  /** Its context is on, and the input is not paused. */
  active: boolean;
  /** Its context's place in the active list, from 1, or 0 for an action with no context. */
  rank: number;
  mapping: Mapping | undefined;
}

/** The presses that wait. Buttons with the same `queue` option share one, and get one press per tick between them. */
export interface Queue {
  waiting: number;
  pressedIn: number;
}

/** A button, or one direction of an axis or stick. */
export interface Lane {
  readonly slot: Slot;
  readonly nibble: number;
  readonly queue: Queue;
  /** One control holds it at a time, and a tick shows only one of its presses. */
  readonly exclusive: boolean;
  readonly gates: Gate[];
  /** It was down in the snapshot before its latest edge. */
  wasDown: boolean;
  /** How many of its presses wait. */
  waiting: number;
  /** How many controls hold it down. */
  holders: number;
  /** It is down by a press that was dropped. */
  silent: boolean;
  /** The last event that pressed it. */
  pressedBy: number;
  /** The last passes in which it was released, and in which one of its edges had to wait. */
  releasedIn: number;
  heldBackIn: number;
}

export const PRESS = 0;
/** Down with no press: the key was already held when the action came on, or its press was dropped. */
export const HOLD = 1;
/** Up with no release: the end of a dropped press. */
export const UNHOLD = 2;
export const RELEASE = 3;
/** A release that is not the player's. */
export const ABORT = 4;
/** An abort that also makes the reader forget its buffered press. */
export const RESET = 5;

/** A press or a release that waits for a tick. The object is used again once it has left the queue. */
export interface Edge {
  readonly lane: Lane;
  readonly type: number;
  /** Its event's timestamp. A rebind or a context change routes events early, and each must still get its own tick. */
  readonly time: number;
  /** Its event's control and place, if an event made it. */
  readonly control: Control | undefined;
  readonly x: number;
  readonly y: number;
}

/** Has a say in which tick a lane's edges go to. `pass` is different for each tick. */
export interface Gate {
  /** Whether an edge that is due must wait. All later edges of its lane then wait too. */
  holds?(edge: Edge, span: TickSpan, pass: number): boolean;
  /** An edge that is due has to wait, for any reason. */
  waited?(edge: Edge, pass: number): void;
  /** The edge has been written into the snapshot. */
  passed(edge: Edge, span: TickSpan, pass: number): void;
}

/** How a kind of action turns levels and motions into bytes. */
export interface Mapping {
  /** Called after each event on one of the action's links. */
  hear?(link: Link, change: Change): void;
  /** Called when contexts, bindings, devices, settings or the pause have changed. */
  refresh?(): void;
  /** It has more to write though no event comes, as while a stick moves a cursor. */
  readonly moving?: boolean;
  /** Called on every tick, after its events are routed and its presses written. */
  tick?(span: TickSpan): void;
  /** Called when the input goes on from a snapshot that was made elsewhere. */
  adopt?(last: Uint8Array): void;
}

/** What the mapper tells the input's one pointer. */
export interface PointerHooks {
  /** It has more to show, so the next tick must not be skipped. */
  readonly behind: boolean;
  /** Takes each event before it is routed. */
  hear(event: Writable<QueuedEvent>): void;
  endTick(): void;
}

export interface MapperTools {
  readonly input: { dropped: number };
  readonly actions: readonly BoundAction[];
  readonly edges: {
    /**
     * A control takes hold of the lane, by `PRESS` or `HOLD`. With no `event`, the next tick takes it. Returns whether
     * it did, which only an exclusive lane can refuse.
     */
    hold(lane: Lane, type: number, event?: QueuedEvent): boolean;
    /** A control lets go of the lane, by `RELEASE` or `ABORT`. */
    lift(lane: Lane, type: number, event?: QueuedEvent): void;
  };
  readonly router: { letGo(link: Link, type: number, event: QueuedEvent): void };
  readonly precedence: { owns(state: ControlState): boolean; reaches(link: Link): boolean };
  readonly events: { readonly pass: number; readonly next: QueuedEvent | undefined };
  /** The next snapshot. Call this to write in the slot's bytes. */
  edit(slot: Slot): Uint8Array;
  /** Whether a control that passes `test` is bound and active. */
  binds(test: ControlTest): boolean;
  /** Turns an event's stamp into the game's own time. */
  clock(stamp: number): number;
  /** In milliseconds. With `realTime`, the input has an `elapsed()`, and ticks may have any length. */
  readonly tickLength: number;
  readonly realTime: boolean;
  /** The first action that needs the pointer makes it, so that other games do not ship it. */
  pointing: PointerHooks | undefined;
}
