import type { Change } from '../source/control.js';
import { ABORT, type BoundAction, HOLD, type Link, type MapperTools, PRESS, RELEASE } from '../toolkit.js';

/** Whether the player moved the control. A change by a pause, a rebind or lost focus presses nothing. */
export const isByPlayer = (change?: Change): boolean => !!change && change !== 'cancelled' && change !== 'found';

/** Lets an analog control hold one of an action's lanes as a key would, so that a flick is queued like a tap. */
export class TiltHolder {
  /** The lane that it holds, or -1. */
  lane = -1;

  readonly #action: BoundAction;
  readonly #tools: MapperTools;

  constructor(action: BoundAction, tools: MapperTools) {
    this.#action = action;
    this.#tools = tools;
  }

  /** How many keys and buttons hold a lane. */
  keysOn(lane: number): number {
    return this.#action.lanes[lane].holders - +(this.lane === lane);
  }

  /** `link` and `change` are those of the event that moved it, if one did. */
  moveTo(lane: number, link?: Link, change?: Change): void {
    if (lane === this.lane) return;
    const { lanes } = this.#action;
    const event = link?.state.last;
    const byPlayer = isByPlayer(change);
    if (this.lane >= 0) this.#tools.edges.lift(lanes[this.lane], byPlayer ? RELEASE : ABORT, event);
    const holds = lane >= 0 && this.#tools.edges.hold(lanes[lane], byPlayer ? PRESS : HOLD, event);
    this.lane = holds ? lane : -1;
  }
}
