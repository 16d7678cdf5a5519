/** What a loop drives. Every input is one. */
export interface Tickable {
  readonly tickRate: number;
  /** A replay, a sender or a peer runs at this many times the game's rate, and takes the loop's other inputs along. */
  readonly speed?: number;
  readonly paused: boolean;
  /** `createPause` has stopped it, so a loop runs no tick. */
  readonly stopped?: boolean;
  /** A sender or a peer, whose other end would take a pause for a departure, so the loop ticks on through one. */
  readonly online?: boolean;
  /** It reads the time of a press within its tick, so a loop's timing is `'exact'` by default. */
  readonly exact?: boolean;
  tick(until?: number, all?: boolean): unknown;
  /**
   * A loop calls this with true before the game's `tick` callback and with false after it, so that a change made in
   * between counts from the end of that tick. `threw` says that the game's step did not run to its end.
   */
  stepping?(inside: boolean, threw?: boolean): void;
  pause(): void;
  resume(): void;
}

/** The arguments of an input's `tick`. They are an object, because passing a fraction can allocate. */
interface TickEnd {
  readonly until: number;
  readonly all: boolean;
}

const NOW: TickEnd = { until: Infinity, all: true };

export interface Ticker {
  /** Ticks each input, and then runs the game's `step` between the inputs' two calls of `stepping`. */
  run(step: () => void, end?: TickEnd): void;
}

/** `inputs` may be a list that the game changes in place, even from its step. */
export function createTicker(inputs: readonly Pick<Tickable, 'tick' | 'stepping'>[]): Ticker {
  const ticked: (Pick<Tickable, 'stepping'> | undefined)[] = [];
  /** If an input's source throws, this many before it hold presses that no step has seen. They must not tick again. */
  let ahead = 0;

  return {
    run(step, end = NOW) {
      let count = 0;
      for (; count < inputs.length; count++) {
        if (count < ahead && ticked[count] === inputs[count]) continue;
        ahead = count;
        ticked[count] = inputs[count];
        inputs[count].tick(end.until, end.all);
      }
      ahead = 0;
      let threw = true;
      try {
        for (let i = 0; i < count; i++) ticked[i]?.stepping?.(true);
        step();
        threw = false;
      } finally {
        for (let i = 0; i < count; i++) {
          ticked[i]?.stepping?.(false, threw);
          ticked[i] = undefined;
        }
      }
    },
  };
}
