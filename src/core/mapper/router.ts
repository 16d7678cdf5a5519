import type { Control } from '../source/control.js';
import type { BoundAction, ControlState, Lane, Link, QueuedEvent } from '../toolkit.js';
import { ABORT, HOLD, PRESS, RELEASE } from '../toolkit.js';
import type { Edges } from './edges.js';
import { blankEvent } from './events.js';
import type { Precedence } from './precedence.js';

/** Whether the link's control is pressed, and to the link's side. */
const isDown = (link: Link): boolean => link.state.last.side === link.route.control.sign;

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

/** Keeps the links between controls and actions, and turns their changes into edges. */
export class Router {
  readonly #actions: readonly BoundAction[];
  readonly #precedence: Precedence;
  readonly #edges: Edges;
  readonly #byControl = new Map<Control, ControlState>();
  #latest: ControlState | undefined;
  #serial = 0;

  constructor(actions: readonly BoundAction[], precedence: Precedence, edges: Edges) {
    this.#actions = actions;
    this.#precedence = precedence;
    this.#edges = edges;
  }

  stateOf(control: Control): ControlState {
    // A key is asked about and then heard, and comes up soon after.
    if (control === this.#latest?.control) return this.#latest;
    let state = this.#byControl.get(control);
    if (!state) {
      state = { control, last: blankEvent(), links: [], heldBackIn: 0 };
      this.#byControl.set(control, state);
      this.#precedence.states.push(state);
      for (const action of this.#actions) join(action, state);
    }
    this.#latest = state;
    return state;
  }

  route(event: QueuedEvent): void {
    const { change } = event;
    const { links } = event.state;
    const serial = ++this.#serial;
    for (let i = 0; i < links.length; i++) {
      const link = links[i];
      const { lane, action } = link;
      if (lane) {
        if (change === 'cancelled') {
          this.letGo(link, ABORT, event);
        } else if (!isDown(link)) {
          if (!lane.slot.options.toggle) this.letGo(link, RELEASE, event);
        } else if (change === 'found') {
          if (action.picksUp) this.pickUp(link);
        } else if (change === 'pressed' && lane.pressedBy !== serial && this.#precedence.reaches(link)) {
          // Two bindings of a lane may both match, as overlapping regions do. That is still one press.
          lane.pressedBy = serial;
          this.#press(link, lane, event);
        }
      }
      action.mapping?.hear?.(link, change);
    }
  }

  #press(link: Link, lane: Lane, event: QueuedEvent): void {
    if (lane.holders && lane.slot.options.toggle) {
      const { links } = link.action;
      for (let i = 0; i < links.length; i++) this.letGo(links[i], RELEASE, event);
    } else if (this.#edges.hold(lane, PRESS, event)) {
      link.holding = true;
    }
  }

  letGo(link: Link, type = ABORT, event?: QueuedEvent): void {
    if (link.holding) this.#edges.lift(link.lane as Lane, type, event);
    link.holding = false;
  }

  /** Lets a link whose control is down already hold its lane, with no press. */
  pickUp(link: Link): void {
    if (!link.lane || link.holding || !isDown(link) || !this.#precedence.reaches(link)) return;
    link.holding = this.#edges.hold(link.lane, HOLD);
  }

  /** Turns the action off: it lets go of everything, and what waits is forgotten. */
  reset(action: BoundAction): void {
    action.active = false;
    for (const link of action.links) this.letGo(link);
    action.mapping?.refresh?.();
    for (const lane of action.lanes) this.#edges.reset(lane);
  }

  /** Brings the action's links in line with its routes. */
  relink(action: BoundAction): void {
    const stays = (link: Link): boolean => link.action !== action || action.routes.includes(link.route);
    for (const link of action.links) if (!stays(link)) this.letGo(link);
    action.links = action.links.filter(stays);
    for (const state of this.#precedence.states) {
      state.links = state.links.filter(stays);
      join(action, state);
    }
  }

  /** After a change: cancels links that are now off or hidden, and lets axes and sticks follow keys that are held. */
  settle(action: BoundAction): void {
    for (const link of action.links) {
      if (!action.active || !this.#precedence.owns(link.state) || this.#precedence.hidden(link)) this.letGo(link);
      else if (action.picksUp) this.pickUp(link);
    }
    action.mapping?.refresh?.();
  }
}
