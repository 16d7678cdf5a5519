import type { ControlInfo } from '../controls/catalog.js';
import { fillsPart, isInside } from '../controls/route.js';
import { type Bindable, hears, type PlayerCore } from '../player/player.js';
import type { Reading } from '../source/control.js';
import type { ControlState, Link } from '../toolkit.js';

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
  /** A longer chord that matches, in any of the player's inputs. */
  longerChord(link: Link): Link | undefined;
  /** It matches, is not hidden, and no longer chord matches. */
  reaches(link: Link): boolean;
}

export function createPrecedence(
  states: readonly ControlState[],
  input: Pick<Bindable, 'devices'>,
  player: PlayerCore,
): Precedence {
  const owns = (state: ControlState): boolean => hears(input, state.control.device);

  function isHeld(part: ControlInfo, live?: Reading): boolean {
    for (let i = 0; i < states.length; i++) {
      const { control, last } = states[i];
      if (fillsPart(part, control.info, live ? control.side : last.side) && owns(states[i])) return true;
    }
    return false;
  }

  /** Another input ticks at other times, so its links are judged by this input's record of what was held. */
  function fits({ route, action }: Link, at: Reading, live?: Reading): boolean {
    for (let i = 0; i < route.held.length; i++) if (!isHeld(route.held[i], live)) return false;
    return action.active && isInside(at, route.region);
  }

  function isHidden({ state: { links }, action: { rank } }: Link, at: Reading): boolean {
    for (let i = 0; rank > 0 && i < links.length; i++) {
      if (links[i].action.rank > rank && fits(links[i], at)) return true;
    }
    return false;
  }

  const precedence: Precedence = {
    owns,
    active: (link) => link.action.active && owns(link.state),
    matches: (link, live) => owns(link.state) && fits(link, live ?? link.state.last, live),
    hidden: (link) => owns(link.state) && isHidden(link, link.state.last),
    longerChord({ state, route: { held, control, signed } }) {
      const { members } = player;
      for (let member = 0; member < members.length; member++) {
        const links = members[member].input === input ? state.links : members[member].linksOn(state.control);
        for (let i = 0; i < links.length; i++) {
          const rival = links[i];
          // A chord on one half of an axis leaves the other half alone.
          if (rival.route.held.length <= held.length || (!signed && rival.route.control.sign !== control.sign))
            continue;
          if (fits(rival, state.last) && !isHidden(rival, state.last)) return rival;
        }
      }
      return undefined;
    },
    reaches: (link) => precedence.matches(link) && !isHidden(link, link.state.last) && !precedence.longerChord(link),
  };
  return precedence;
}
