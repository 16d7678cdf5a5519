import type { Change, Writable } from '../source/control.js';
import type { TickSpan } from '../source/tick-span.js';
import type { ControlState, QueuedEvent } from '../toolkit.js';

/** An input that nobody ticks must not grow for ever. This many events are routed early, and `maxWaiting` applies. */
const CAPACITY = 16384;

export const blankEvent = (): QueuedEvent =>
  ({ state: undefined, change: 'changed', value: 0, side: 0, time: -Infinity, x: 0, y: 0, dx: 0, dy: 0 }) as never;

/** The events that have arrived and that no tick has taken, in arrival order. */
export class Events {
  /** The first `count` of `list` are the events. The objects behind them wait to be used again. */
  count = 0;
  readonly list: Writable<QueuedEvent>[] = [];
  /** How often `take` has run. */
  pass = 0;
  /** While an event is routed, the one that arrived after it. */
  next: QueuedEvent | undefined;
  readonly #route: (event: QueuedEvent) => void;

  constructor(route: (event: QueuedEvent) => void) {
    this.#route = route;
  }

  /** A copy of the list, for code that may allocate. */
  waiting(): Writable<QueuedEvent>[] {
    return this.list.slice(0, this.count);
  }

  /** Queues what the control reads now. */
  push(state: ControlState, change: Change): void {
    if (this.count === CAPACITY) this.take();
    if (this.count === this.list.length) this.list.push(blankEvent());
    const { control } = state;
    const event = this.list[this.count++];
    event.state = state;
    event.change = change;
    event.value = control.value;
    event.side = control.side;
    event.time = control.time;
    event.x = control.x;
    event.y = control.y;
    event.dx = control.dx;
    event.dy = control.dy;
  }

  /** Routes the events of `tick`, or with none all of them. */
  take(tick?: TickSpan): void {
    const { list } = this;
    const pass = ++this.pass;
    let kept = 0;
    for (let i = 0; i < this.count; i++) {
      const event = list[i];
      const { state } = event;
      // Stamps arrive out of order, but a release must never overtake its press.
      if (tick && (state.heldBackIn === pass || !tick.includes(event))) {
        state.heldBackIn = pass;
        list[i] = list[kept];
        list[kept++] = event;
      } else {
        // The control keeps this event, and its previous one goes back into the pool.
        list[i] = state.last;
        state.last = event;
        this.next = i + 1 < this.count ? list[i + 1] : undefined;
        this.#route(event);
      }
    }
    this.count = kept;
  }
}
