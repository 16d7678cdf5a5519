import type { Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import type { ActionState } from '../reader/action-state.js';
import { PRESENT } from '../snapshot/bits.js';

export interface Presence {
  /** False while the seat is empty: nobody has joined, or the player has left or fallen silent. */
  readonly present: boolean;
}

class PresenceState implements Presence, ActionState {
  present = true;

  show(snapshot: Uint8Array): void {
    this.present = !!(snapshot[0] & PRESENT);
  }
}

export const PRESENCE: Kind = {
  name: 'presence',
  lanes: 0,
  size: () => 0,
  read: () => new PresenceState(),
  levels: ['present'],
};

/** An action that tells an empty seat from an idle player. It takes no room in the snapshot. */
export function presence(): Definition<Presence, never, Record<string, never>, never, never> {
  return define(PRESENCE, []);
}
