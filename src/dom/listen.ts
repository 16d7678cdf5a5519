import type { FourWay } from '../core/actions/direction.js';
import { ofType, refuse, shape } from '../core/check/rules.js';
import type { Actions, Definitions } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import { mapperOf } from '../core/input/parts.js';
import type { Kind } from '../core/kind.js';
import { driveByEvents } from './event-loop.js';

type Handled<Action> = Action extends FourWay ? Action & { readonly value: NonNullable<Action['value']> } : Action;

/** `time` is the event's own stamp, or for a repeat its tick's, on the clock of `performance.now()`. */
export type Handlers<Of extends Definitions> = {
  readonly [Name in keyof Of]?: (action: Handled<Actions<Of>[Name]>, event: { readonly time: number }) => unknown;
};

export interface ListenOptions {
  /** Runs after each tick's handlers, for what has none: a release, a drag's way, a hold that completes. */
  tick?(): void;
}

/** A handler that throws does not keep the news from those after it, and its error still comes out. */
function callEach([first, ...rest]: readonly (() => unknown)[]): void {
  try {
    first?.();
  } finally {
    if (rest.length) callEach(rest);
  }
}

/** Returns what says how often an action's handler is due on the tick that has just run. */
function counterFor({ levels = [], pulses = [], field }: Kind, action: Record<string, unknown>): () => number {
  if (pulses.includes('steps')) return () => Math.abs(action.steps as number);
  const read = (name: string): unknown => (field ? field(action as never, name) : action[name]);
  let last = levels.map(read);
  return () => {
    const before = last;
    last = levels.map(read);
    return +(pulses.some(read) || last.some((level, index) => level !== before[index]));
  };
}

/**
 * For a game with no loop. It ticks the input itself, and calls an action's handler once for each press or repeat, or
 * for an action with no presses when it changes. Returns what stops it.
 */
export function listen<Of extends Definitions>(
  input: Input<Of>,
  handlers: NoInfer<Handlers<Of>>,
  options: ListenOptions = {},
): () => void {
  const mapper = mapperOf(input);
  const callback = ofType('function');
  shape(Object.fromEntries(Object.keys(input.definitions).map((name) => [name, callback])))(handlers, 'handlers');
  shape({ tick: callback })(options, 'listen options');
  if (mapper.listened) refuse('input', 'listened to already', 'free. Give all its handlers to one listen()');

  const watched = mapper.layout.slots.map(({ name, definition }) => {
    const action = input.actions[name] as Record<string, unknown>;
    return { name, action, count: counterFor(definition.type, action) };
  });
  let stopped = false;

  const stop = driveByEvents(input, (time) => {
    const calls = watched.flatMap(({ name, action, count }) => {
      const handler = Object.hasOwn(handlers, name) ? handlers[name] : undefined;
      return Array(count()).fill(() => stopped || handler?.(action as never, { time }));
    });
    callEach([...calls, () => stopped || options.tick?.()]);
  });
  mapper.listened = true;

  return () => {
    if (stopped) return;
    stopped = true;
    mapper.listened = false;
    stop();
  };
}
