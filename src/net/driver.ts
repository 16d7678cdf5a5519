import type { Input } from '../core/input/input.js';
import type { Tickable } from '../core/loop/loop.js';

/**
 * What a sender and a peer pass on to their input, so that they can take its place in a loop. Their public functions
 * are fields, so that a game can hand `receive` to a socket as it is.
 */
export abstract class Driver implements Tickable {
  readonly #input: Input;
  /** How fast it runs, where 1 is the input's tick rate. */
  speed = 1;

  constructor(input: Input) {
    this.#input = input;
  }

  get tickRate(): number {
    return this.#input.tickRate * this.speed;
  }

  get paused(): boolean {
    return this.#input.paused;
  }

  abstract readonly tick: Tickable['tick'];

  readonly stepping = (inside: boolean, threw?: boolean): void => {
    this.#input.stepping?.(inside, threw);
  };

  readonly pause = (): void => {
    this.#input.pause();
  };

  readonly resume = (): void => {
    this.#input.resume();
  };
}
