import type { Region } from '../controls/bindings.js';
import type { Device } from '../source/hub.js';
import { type Link, OFF, PRESS_AT, type Watch } from './parts.js';

/** Decides which of the links on a control get its event. */
export interface Contest {
  /** The control's device is one of this input's. */
  owns(watch: Watch): boolean;
  /** Its action is on, and its device is this input's. */
  active(link: Link): boolean;
  /** It is active, its chord is held and its region is hit: as of the event being routed, or `live` on the device. */
  matches(link: Link, live?: boolean): boolean;
  /** A later context binds the control. */
  hidden(link: Link): boolean;
  /** It matches, is not hidden, and no longer chord matches. */
  reaches(link: Link): boolean;
}

/** Regions that meet share no point, but the far edge of the element belongs to the region that ends there. */
export function isInside(point: { readonly x: number; readonly y: number }, region: Region | undefined): boolean {
  for (let i = 0; region && i < 2; i++) {
    const at = i ? point.y : point.x;
    const end = region[i] + region[i + 2];
    if (at < region[i] || (at >= end && end < 1)) return false;
  }
  return true;
}

export function createContest(watches: readonly Watch[], status: { devices?: readonly Device[] }): Contest {
  const owns = (watch: Watch): boolean => status.devices?.includes(watch.control.device) ?? true;

  function isHeld(name: string, live?: boolean): boolean {
    for (let i = 0; i < watches.length; i++) {
      const watch = watches[i];
      if (watch.aliases.includes(name) && (live ? watch.control : watch).value >= PRESS_AT && owns(watch)) {
        return true;
      }
    }
    return false;
  }

  const contest: Contest = {
    owns,
    active: (link) => link.action.rank !== OFF && owns(link.watch),
    matches(link, live) {
      const { held, region } = link.route;
      if (!contest.active(link)) return false;
      for (let i = 0; i < held.length; i++) if (!isHeld(held[i], live)) return false;
      return isInside(live ? link.watch.control : link.watch, region);
    },
    hidden(link) {
      const { links } = link.watch;
      const { rank } = link.action;
      for (let i = 0; rank > 0 && i < links.length; i++) {
        if (links[i].action.rank > rank && contest.matches(links[i])) return true;
      }
      return false;
    },
    reaches(link) {
      const { links } = link.watch;
      for (let i = 0; i < links.length; i++) {
        const rival = links[i];
        const longer = rival.route.held.length > link.route.held.length;
        if (longer && contest.matches(rival) && !contest.hidden(rival)) return false;
      }
      return contest.matches(link) && !contest.hidden(link);
    },
  };
  return contest;
}
