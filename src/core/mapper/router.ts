import { CANCELLED, type Control, type Device, MOVED } from '../source/hub.js';
import type { Contest } from './contest.js';
import { ABORT, type Edges, HOLD, type Lane, PRESS, RELEASE } from './edges.js';
import { type Link, type Mapped, OFF, PRESS_AT, RELEASE_AT, type Watch } from './parts.js';

/** A spun wheel gives notches faster than a game wants them, so few may wait. */
const WHEEL_LIMIT = 4;

/** Keeps the links between controls and actions, and turns their changes into edges. */
export interface Router {
  watch(control: Control): Watch;
  /** Routes the event that `watch` shows. `moment` is the part of the tick gone by, in 256ths. */
  route(watch: Watch, change: number, moment: number): void;
  /** Turns the action off: it lets go of everything, and what waits is forgotten. */
  reset(action: Mapped): void;
  /** Joins the action's routes to the controls anew. */
  relink(action: Mapped): void;
  /** Cancels what is no longer active, and lets axes and sticks pick up what has become so. */
  settle(action: Mapped): void;
}

export function createRouter(
  actions: readonly Mapped[],
  watches: Watch[],
  contest: Contest,
  edges: Edges,
  status: { lastDevice: Device | undefined },
): Router {
  const byControl = new Map<Control, Watch>();
  let serial = 0;

  function join(action: Mapped, watch: Watch): void {
    for (const route of action.routes) {
      if (route.control !== watch.control.name) continue;
      const lane = action.lanes[route.lane as number];
      const link = { route, watch, action, lane, high: watch.value * route.sign >= PRESS_AT, on: false };
      watch.links.push(link);
      action.links.push(link);
    }
  }

  function letGo(link: Link, edge: number): void {
    if (link.on) edges.lift(link.lane as Lane, edge);
    link.on = false;
  }

  function press(link: Link, lane: Lane, moment: number): void {
    const { links } = link.action;
    if (lane.holders && lane.slot.options.toggle) {
      for (let i = 0; i < links.length; i++) letGo(links[i], RELEASE);
    } else {
      link.on = true;
      edges.hold(lane, PRESS, link.watch.limit, moment);
    }
  }

  return {
    watch(control) {
      let watch = byControl.get(control);
      if (!watch) {
        const { name } = control;
        watch = {
          control,
          aliases: [name, name.replace(/Left|Right/, '')],
          limit: name.startsWith('Wheel') ? WHEEL_LIMIT : undefined,
          value: 0,
          time: 0,
          x: 0,
          y: 0,
          dx: 0,
          dy: 0,
          links: [],
          inUse: false,
          heldBackIn: 0,
        };
        byControl.set(control, watch);
        watches.push(watch);
        for (const action of actions) join(action, watch);
      }
      return watch;
    },
    route(watch, change, moment) {
      // Only a crossing of the press point counts as use, so neither a drifting stick nor a held one takes over.
      const inUse = Math.abs(watch.value) >= PRESS_AT;
      if (inUse && !watch.inUse && contest.owns(watch)) status.lastDevice = watch.control.device;
      watch.inUse = inUse && change !== MOVED;

      const { links } = watch;
      serial++;
      for (let i = 0; i < links.length; i++) {
        const link = links[i];
        const { lane } = link;
        if (lane) {
          const level = watch.value * link.route.sign;
          const wasHigh = link.high;
          link.high = wasHigh ? level > RELEASE_AT : level >= PRESS_AT;
          if (change === CANCELLED) {
            letGo(link, ABORT);
          } else if (!link.high) {
            if (!lane.slot.options.toggle) letGo(link, RELEASE);
          } else if (!wasHigh && lane.pressedBy !== serial && contest.reaches(link)) {
            // Two bindings of a lane may both match, as overlapping regions do. That is still one press.
            lane.pressedBy = serial;
            press(link, lane, moment);
          }
        }
        link.action.update?.(change, link);
      }
    },
    reset(action) {
      action.rank = OFF;
      for (const link of action.links) letGo(link, ABORT);
      action.update?.(CANCELLED);
      for (const lane of action.lanes) edges.reset(lane);
    },
    relink(action) {
      action.links = [];
      for (const watch of watches) {
        watch.links = watch.links.filter((link) => link.action !== action);
        join(action, watch);
      }
    },
    settle(action) {
      for (const link of action.links) {
        if (!contest.active(link) || contest.hidden(link)) {
          letGo(link, ABORT);
        } else if (action.picksUp && link.lane && link.high && !link.on && contest.reaches(link)) {
          link.on = true;
          edges.hold(link.lane, HOLD);
        }
      }
      action.update?.(CANCELLED);
    },
  };
}
