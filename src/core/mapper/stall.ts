import { isMove } from '../source/control.js';
import type { Hub } from '../source/source.js';
import { TickSpan } from '../source/tick-span.js';
import type { Mapper } from './mapper.js';

/** In milliseconds. The tick that ends a stall takes the presses of this much time, or of its own if that is longer. */
const RECENT = 250;

/**
 * For the tick that ends a time in which the input was not being played, as on a loading screen. Presses from before
 * `cutoff` are dropped, and what was held or moved then is treated as in a pause. With `isFirst`, nothing can have been
 * held in a tick, so an input with no old event is left as it is.
 */
function forgetBefore({ actions, events, edges, router }: Mapper, cutoff: number, isFirst: boolean): void {
  const isOld = ({ time }: { readonly time: number }): boolean => time < cutoff && time > -Infinity;
  const old = events.waiting().filter(isOld);
  for (const event of old) if (isMove(event.change)) event.dx = event.dy = 0;
  const span = new TickSpan();
  span.open(cutoff, false, 0);
  if (old.length) events.take(span);
  for (const action of actions) {
    const expired = action.lanes.filter((lane) => edges.expire(lane, isOld));
    if (!action.active || action.lanes.some((lane) => lane.waiting) || (isFirst && !expired.length)) continue;
    router.reset(action);
    action.active = true;
    router.settle(action);
  }
}

/** Notices that an input has not been played: before its first tick, and after `maxStall` with none. */
export class StallWatch {
  readonly #mapper: Mapper;
  readonly #sourceTime: Hub['now'];
  #isFirst = true;
  /** Fields, because passing a fraction can allocate. The first gap is NaN, so that it gets a look. */
  #lastTick = NaN;
  #gap = NaN;

  constructor(mapper: Mapper, hubs: readonly Hub[]) {
    this.#mapper = mapper;
    this.#sourceTime = hubs.find((hub) => hub.now)?.now;
  }

  /** Takes the loop's time, or the time since the last tick if the game gave that. Returns whether a stall ends here. */
  tick(until: number | undefined, passed: number): boolean {
    const { maxStall } = this.#mapper;
    const now = until === undefined || until === Infinity ? this.#askSource() : until;
    this.#gap = passed > maxStall ? passed : now - this.#lastTick;
    this.#lastTick = now;
    return !(this.#gap <= maxStall) && this.#look();
  }

  /** A rough time serves a tick with no input, unless `maxStall` is so short that the error would look like a stall. */
  #askSource(): number {
    const { maxStall, events, edges } = this.#mapper;
    return this.#sourceTime?.(events.count + edges.count > 0 || maxStall < 1000) ?? NaN;
  }

  #look(): boolean {
    const { maxStall, events, tickLength } = this.#mapper;
    let now = this.#lastTick;
    let gap = this.#gap;
    const isFirst = this.#isFirst;
    this.#isFirst = false;
    if (Number.isNaN(now)) {
      // With no clock, the stamps of the waiting events show the least time that has passed.
      let oldest = Infinity;
      now = -Infinity;
      for (let i = 0; i < events.count; i++) {
        const { time } = events.list[i];
        if (time > -Infinity) oldest = Math.min(oldest, time);
        now = Math.max(now, time);
      }
      gap ||= now - oldest;
    }
    const isStall = now > -Infinity && maxStall < Infinity && (isFirst || gap > maxStall);
    if (isStall) forgetBefore(this.#mapper, now - Math.max(RECENT, tickLength), isFirst);
    return isStall;
  }
}
