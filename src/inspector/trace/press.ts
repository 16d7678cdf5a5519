import type { Device } from '../../core/source/hub.js';

/** What can become of a press. Of a press's several outcomes, the one that is first here speaks for it. */
export const FATES = [
  'delivered',
  'waiting',
  'toggled',
  'opposed',
  'dropped',
  'outmatched',
  'hidden',
  'incomplete',
  'outside',
  'paused',
  'inactive',
  'modifier',
  'foreign',
  'typed',
  'unbound',
] as const;

export type Fate = (typeof FATES)[number];

/** What a press did for one action. */
export interface Outcome {
  readonly fate: Fate;
  readonly action?: string;
  /** For an axis or a stick: `'negative'`, `'up'` and so on. */
  readonly direction?: string;
  /** The tick that showed it. The first tick after the trace began is 0. */
  readonly tick?: number;
  /** Milliseconds from the event to that tick. An event with no stamp has none. */
  readonly delay?: number;
  /** What decided it: a context, a chord, or for a dropped press `'maxWaiting'` or `'rebind'`. */
  readonly by?: string;
}

/** One raw press, with the foremost of its outcomes. */
export interface Press extends Outcome {
  readonly control: string;
  /** A press in a recording has none. */
  readonly device?: Device;
  /** The event's stamp, in milliseconds. */
  readonly time: number;
  /** One for each action that binds the control, the foremost first. */
  readonly outcomes: readonly Outcome[];
}

const DIRECTIONS: Record<number, string[]> = { 2: ['negative', 'positive'], 4: ['left', 'right', 'up', 'down'] };

/** The action and direction that one of a slot's lanes stands for. */
export function targetOf(slot: { name: string; lanes: number }, lane: number): Pick<Outcome, 'action' | 'direction'> {
  const direction = DIRECTIONS[slot.lanes]?.[lane];
  return { action: slot.name, ...(direction && { direction }) };
}

/** Whether a lane that this tick pressed has lost to the lane opposite. `action` is what the game reads. */
export function isOpposed(slot: { lanes: number }, lane: number, action: unknown): boolean {
  const { value, x, y } = action as Record<string, number>;
  return slot.lanes > 1 && Math.sign(value ?? (lane < 2 ? x : y)) !== (lane & 1 ? 1 : -1);
}

/** An outcome as a phrase. */
export function explain({ fate, action, direction, tick, by }: Outcome): string {
  const phrases: Record<Fate, string> = {
    delivered: `delivered on tick ${tick}`,
    waiting: 'waiting for a tick',
    toggled: 'switched the toggle off',
    opposed: 'lost to the opposite direction',
    dropped: by === 'rebind' ? 'dropped by a rebind' : 'dropped, its queue was full',
    outmatched: `outmatched by ${by}`,
    hidden: `hidden by the context ${by}`,
    incomplete: `needs all of ${by}`,
    outside: 'outside its region',
    paused: 'the input was paused',
    inactive: `the context ${by} is not active`,
    modifier: `held for ${by}`,
    foreign: 'not a device of this input',
    typed: 'typed in a field',
    unbound: 'unbound',
  };
  return action === undefined ? phrases[fate] : `${action}${direction ? ` ${direction}` : ''}: ${phrases[fate]}`;
}
