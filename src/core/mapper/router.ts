import type { Control } from '../source/control.js';
import {
  ABORT,
  type BoundAction,
  type ControlState,
  HOLD,
  type Lane,
  type Link,
  PRESS,
  type QueuedEvent,
  RELEASE,
} from '../toolkit.js';
import type { Edges } from './edges.js';
import { blankEvent } from './events.js';
import type { Precedence } from './precedence.js';

/** Keeps the links between controls and actions, and turns their changes into edges. */
export interface Router {
  stateOf(control: Control): ControlState;
  route(event: QueuedEvent): void;
  /** Lets a link whose control is down already hold its lane, with no press. */
  pickUp(link: Link): void;
  cancel(link: Link, event: QueuedEvent): void;
  /** Turns the action off: it lets go of everything, and what waits is forgotten. */
  reset(action: BoundAction): void;
  /** Brings the action's links in line with its routes. */
  relink(action: BoundAction): void;
  /** After a change: cancels links that are now off or hidden, and lets axes and sticks follow keys that are held. */
  settle(action: BoundAction): void;
}

/** Whether the link's control is pressed, and to the link's side. */
const isDown = (link: Link): boolean => link.state.last.side === link.route.control.sign;

export function createRouter(
  actions: readonly BoundAction[],
  states: ControlState[],
  precedence: Precedence,
  edges: Edges,
): Router {
  const byControl = new Map<Control, ControlState>();
  let latest: ControlState | undefined;
  let serial = 0;

  function join(action: BoundAction, state: ControlState): void {
    for (const route of action.routes) {
      if (state.links.some((link) => link.route === route && link.action === action)) continue;
      // A stick's direction is half of one of its axes, so a context that binds it hides the axis.
      if (route.control.base !== state.control.info.name) continue;
      const link = { route, state, action, lane: action.lanes[route.lane as number], holding: false };
      state.links.push(link);
      action.links.push(link);
    }
  }

  function letGo(link: Link, type: number, event?: QueuedEvent): void {
    if (link.holding) edges.lift(link.lane as Lane, type, event);
    link.holding = false;
  }

  function press(link: Link, lane: Lane, event: QueuedEvent): void {
    const { links } = link.action;
    if (lane.holders && lane.slot.options.toggle) {
      for (let i = 0; i < links.length; i++) letGo(links[i], RELEASE, event);
    } else {
      link.holding = edges.hold(lane, PRESS, event) || link.holding;
    }
  }

  function pickUp(link: Link): void {
    if (!link.lane || link.holding || !isDown(link) || !precedence.reaches(link)) return;
    link.holding = edges.hold(link.lane, HOLD);
  }

  return {
    pickUp,
    cancel: (link, event) => letGo(link, ABORT, event),
    stateOf(control) {
      // A key is asked about and then heard, and comes up soon after.
      if (control === latest?.control) return latest;
      let state = byControl.get(control);
      if (!state) {
        state = { control, last: blankEvent(), links: [], heldBackIn: 0 };
        byControl.set(control, state);
        states.push(state);
        for (const action of actions) join(action, state);
      }
      latest = state;
      return state;
    },
    route(event) {
      const { change } = event;
      const { links } = event.state;
      serial++;
      for (let i = 0; i < links.length; i++) {
        const link = links[i];
        const { lane, action } = link;
        if (lane) {
          if (change === 'cancelled') {
            letGo(link, ABORT, event);
          } else if (!isDown(link)) {
            if (!lane.slot.options.toggle) letGo(link, RELEASE, event);
          } else if (change === 'found') {
            if (action.picksUp) pickUp(link);
          } else if (change === 'pressed' && lane.pressedBy !== serial && precedence.reaches(link)) {
            // Two bindings of a lane may both match, as overlapping regions do. That is still one press.
            lane.pressedBy = serial;
            press(link, lane, event);
          }
        }
        action.mapping?.hear?.(link, change);
      }
    },
    reset(action) {
      action.active = false;
      for (const link of action.links) letGo(link, ABORT);
      action.mapping?.refresh?.();
      for (const lane of action.lanes) edges.reset(lane);
    },
    relink(action) {
      const stays = (link: Link): boolean => link.action !== action || action.routes.includes(link.route);
      for (const link of action.links) if (!stays(link)) letGo(link, ABORT);
      action.links = action.links.filter(stays);
      for (const state of states) {
        state.links = state.links.filter(stays);
        join(action, state);
      }
    },
    settle(action) {
      for (const link of action.links) {
        if (!precedence.active(link) || precedence.hidden(link)) letGo(link, ABORT);
        else if (action.picksUp) pickUp(link);
      }
      action.mapping?.refresh?.();
    },
  };
}
