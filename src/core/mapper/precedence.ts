import type { ControlInfo } from '../controls/catalog.js';
import { fillsPart, isInside } from '../controls/route.js';
import type { Bindable, PlayerCore } from '../player/player.js';
import { hears, type Reading } from '../source/control.js';
import type { ControlState, Link } from '../toolkit.js';

/** Decides which of the links on a control get its event. */
export class Precedence {
  /** Every control that the input has met. */
  readonly states: ControlState[] = [];
  readonly #input: Pick<Bindable, 'devices'>;
  readonly #player: PlayerCore;

  constructor(input: Pick<Bindable, 'devices'>, player: PlayerCore) {
    this.#input = input;
    this.#player = player;
  }

  /** The control's device is one of this input's. */
  owns(state: ControlState): boolean {
    return hears(this.#input, state.control.device);
  }

  /**
   * Its action is on, its device is this input's, its chord is held and its region is hit: as of the event being
   * routed, or for a `live` reading, as the devices are now.
   */
  matches(link: Link, live?: Reading): boolean {
    return this.owns(link.state) && this.#fits(link, live ?? link.state.last, live);
  }

  /** A later context binds the control. */
  hidden({ state, action: { rank } }: Link, at: Reading = state.last): boolean {
    for (let i = 0; rank > 0 && i < state.links.length; i++) {
      if (state.links[i].action.rank > rank && this.#fits(state.links[i], at)) return true;
    }
    return false;
  }

  /** A longer chord that matches, in any of the player's inputs. */
  longerChord({ state, route: { held, control, signed } }: Link): Link | undefined {
    const { members } = this.#player;
    for (let member = 0; member < members.length; member++) {
      const links = members[member].input === this.#input ? state.links : members[member].linksOn(state.control);
      for (let i = 0; i < links.length; i++) {
        const rival = links[i];
        // A chord on one half of an axis leaves the other half alone.
        if (rival.route.held.length <= held.length || (!signed && rival.route.control.sign !== control.sign)) continue;
        if (this.#fits(rival, state.last) && !this.hidden(rival, state.last)) return rival;
      }
    }
    return undefined;
  }

  reaches(link: Link): boolean {
    return this.matches(link) && !this.hidden(link) && !this.longerChord(link);
  }

  /** Another input ticks at other times, so its links are judged by this input's record of what was held. */
  #fits({ route, action }: Link, at: Reading, live?: Reading): boolean {
    for (let i = 0; i < route.held.length; i++) if (!this.#isHeld(route.held[i], live)) return false;
    return action.active && isInside(at, route.region);
  }

  #isHeld(part: ControlInfo, live?: Reading): boolean {
    for (let i = 0; i < this.states.length; i++) {
      const { control, last } = this.states[i];
      if (fillsPart(part, control.info, live ? control.side : last.side) && this.owns(this.states[i])) return true;
    }
    return false;
  }
}
