import type { Region } from '../controls/bindings.js';
import type { ControlInfo } from '../controls/catalog.js';
import { fillsPart } from '../controls/route.js';
import type { Device, Reading } from '../source/control.js';
import type { Link } from './bound-action.js';
import type { ControlState } from './events.js';

/** Decides which of the links on a control get its event. */
export interface Precedence {
  /** The control's device is one of this input's. */
  owns(state: ControlState): boolean;
  /** Its action is on, and its device is this input's. */
  active(link: Link): boolean;
  /**
   * It is active, its chord is held and its region is hit: as of the event being routed, or for a `live` reading, as
   * the devices are now.
   */
  matches(link: Link, live?: Reading): boolean;
  /** A later context binds the control. */
  hidden(link: Link): boolean;
  /** It matches, is not hidden, and no longer chord matches. */
  reaches(link: Link): boolean;
}

/**
 * Neighbouring regions never both contain a point. One that touches the element's edge also covers what lies beyond it.
 */
export function isInside(point: Reading, region: Region | undefined): boolean {
  for (let i = 0; region && i < 2; i++) {
    const at = i ? point.y : point.x;
    const end = region[i] + region[i + 2];
    if ((at < region[i] && region[i] > 0) || (at >= end && end < 1)) return false;
  }
  return true;
}

export function createPrecedence(
  states: readonly ControlState[],
  status: { readonly devices?: readonly Device[] },
): Precedence {
  const owns = (state: ControlState): boolean => status.devices?.includes(state.control.device) ?? true;

  function isHeld(part: ControlInfo, live?: Reading): boolean {
    for (let i = 0; i < states.length; i++) {
      const { control, last } = states[i];
      if (fillsPart(part, control.info, live ? control.side : last.side) && owns(states[i])) return true;
    }
    return false;
  }

  const precedence: Precedence = {
    owns,
    active: (link) => link.action.active && owns(link.state),
    matches(link, live) {
      const { held, region } = link.route;
      if (!precedence.active(link)) return false;
      for (let i = 0; i < held.length; i++) if (!isHeld(held[i], live)) return false;
      return !region || isInside(live ?? link.state.last, region);
    },
    hidden(link) {
      const { links } = link.state;
      const { rank } = link.action;
      for (let i = 0; rank > 0 && i < links.length; i++) {
        if (links[i].action.rank > rank && precedence.matches(links[i])) return true;
      }
      return false;
    },
    reaches(link) {
      const { links } = link.state;
      const { held, control, signed } = link.route;
      for (let i = 0; i < links.length; i++) {
        const rival = links[i];
        // A chord on one half of an axis leaves the other half alone.
        if (rival.route.held.length <= held.length || (!signed && rival.route.control.sign !== control.sign)) continue;
        if (precedence.matches(rival) && !precedence.hidden(rival)) return false;
      }
      return precedence.matches(link) && !precedence.hidden(link);
    },
  };
  return precedence;
}
