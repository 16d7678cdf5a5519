import type { Fate, Outcome } from '../../core/mapper/index.js';
import type { Slot } from '../../core/snapshot/slot.js';
import type { Device } from '../../core/source/control.js';

/** One raw press. Its own fields are those of its first outcome. */
export interface Press extends Outcome {
  readonly control: string;
  /** A press in a recording has none. */
  readonly device?: Device;
  /** The event's stamp, in milliseconds. */
  readonly time: number;
  /** One for each action that binds the control, the most important first. */
  readonly outcomes: readonly Outcome[];
}

/** Whether a lane that this tick pressed has lost to the lane opposite. `action` is what the game reads. */
export function isOpposed(slot: Slot, lane: number, action: unknown): boolean {
  const { value, x, y } = action as Record<string, number>;
  return slot.shape !== 'button' && Math.sign(lane < 2 ? (x ?? value) : y) !== (lane & 1 ? 1 : -1);
}

const DROPPED: Record<string, string> = {
  maxWaiting: 'dropped, its queue was full',
  maxStall: 'dropped, the game was not running',
  rebind: 'dropped by a rebind',
};

/** An outcome as a phrase. */
export function explain({ fate, action, direction, tick, by }: Outcome): string {
  const phrases: Record<Fate, string> = {
    delivered: `delivered on tick ${tick}`,
    waiting: 'waiting for a tick',
    toggled: 'switched the toggle off',
    opposed: 'lost to the opposite direction',
    dropped: DROPPED[by ?? 'maxWaiting'],
    outmatched: `outmatched by ${by}`,
    hidden: `hidden by the context ${by}`,
    incomplete: `needs all of ${by}`,
    outside: 'outside its region',
    paused: 'the input was paused',
    inactive: `the context ${by} is not active`,
    modifier: `held for ${by}`,
    foreign: 'not a device of this input',
    typed: by === 'field' ? 'typed in a field' : `went to ${by ? `a focused ${by}` : 'the page'}`,
    unbound: 'unbound',
  };
  return action === undefined ? phrases[fate] : `${action}${direction ? ` ${direction}` : ''}: ${phrases[fate]}`;
}
