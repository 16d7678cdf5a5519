import type { Change, Writable } from '../source/control.js';
import type { TickSpan } from '../source/tick-span.js';
import type { ControlState, QueuedEvent } from '../toolkit.js';

/**
 * An input that nobody ticks must not grow for ever. At this many events they are routed early, and `maxWaiting`
 * applies.
 */
const CAPACITY = 16384;

/** The events that have arrived and that no tick has taken, in arrival order. */
export interface Events {
  /** The first `count` of `list` are the events. The objects behind them wait to be used again. */
  readonly count: number;
  readonly list: readonly QueuedEvent[];
  /** How often `take` has run. */
  readonly pass: number;
  /** While an event is routed, the one that arrived after it. */
  readonly next: QueuedEvent | undefined;
  /** Queues what the control reads now. */
  push(state: ControlState, change: Change): void;
  /** Routes the events of `tick`, or with none all of them. */
  take(tick?: TickSpan): void;
}

export const blankEvent = (): QueuedEvent =>
  ({ state: undefined, change: 'changed', value: 0, side: 0, time: -Infinity, x: 0, y: 0, dx: 0, dy: 0 }) as never;

export function createEvents(route: (event: QueuedEvent) => void): Events {
  const list: Writable<QueuedEvent>[] = [];

  const events: Writable<Events> = {
    count: 0,
    list,
    pass: 0,
    next: undefined,
    push(state, change) {
      if (events.count === CAPACITY) events.take();
      if (events.count === list.length) list.push(blankEvent());
      const { control } = state;
      const event = list[events.count++];
      event.state = state;
      event.change = change;
      event.value = control.value;
      event.side = control.side;
      event.time = control.time;
      event.x = control.x;
      event.y = control.y;
      event.dx = control.dx;
      event.dy = control.dy;
    },
    take(tick) {
      let kept = 0;
      const pass = ++events.pass;
      for (let i = 0; i < events.count; i++) {
        const event = list[i];
        const { state } = event;
        // Stamps arrive out of order, but a release must never overtake its press.
        if (tick && (state.heldBackIn === pass || !tick.includes(event))) {
          state.heldBackIn = pass;
          list[i] = list[kept];
          list[kept++] = event;
        } else {
          // Swap the objects: the control keeps this event, and its previous one goes back into the pool.
          list[i] = state.last;
          state.last = event;
          events.next = i + 1 < events.count ? list[i + 1] : undefined;
          route(event);
        }
      }
      events.count = kept;
    },
  };
  return events;
}
