import type { Input } from '../core/input/input.js';
import { mapperOf } from '../core/input/parts.js';
import type { Tickable } from '../core/loop/loop.js';
import { Format } from './format.js';
import { Backlog } from './queue/backlog.js';
import { SettingsWatch } from './settings.js';
import { createStats } from './stats.js';

/** In milliseconds. A longer gap between two ticks is time in which the page did not run, as in a hidden tab. */
const SLEEP = 250;

/**
 * The glue between an input and a network, which a sender, a room's sender and a peer extend. It takes the input's place
 * in a loop, and keeps each snapshot, with the settings that changed on it, until the other end has it.
 *
 * Public functions are fields, so that a game can hand `receive` to a socket as it is.
 */
export abstract class Outbox implements Tickable {
  /** How fast it runs, where 1 is the input's tick rate. */
  speed = 1;
  readonly online = true;
  readonly stats = createStats();

  protected readonly input: Input;
  protected readonly format: Format;
  protected readonly backlog: Backlog;
  protected readonly settings: SettingsWatch;
  readonly #mapper: ReturnType<typeof mapperOf>;
  #lastUntil: number | undefined;
  #skew = 0;

  constructor(input: Input) {
    this.#mapper = mapperOf(input);
    this.input = input;
    this.format = new Format(input.definitions, input.tickRate);
    this.backlog = new Backlog(this.format, input.snapshot);
    this.settings = new SettingsWatch(input);
  }

  get tickRate(): number {
    return this.input.tickRate * this.speed;
  }

  get paused(): boolean {
    return this.input.paused;
  }

  get exact(): boolean | undefined {
    return (this.input as Tickable).exact;
  }

  abstract readonly tick: Tickable['tick'];

  readonly stepping = (inside: boolean, threw?: boolean): void => this.input.stepping?.(inside, threw);

  readonly pause = (): void => this.input.pause();

  readonly resume = (): void => this.input.resume();

  protected tickInput(until?: number, all?: boolean): Uint8Array {
    this.#tickThroughPause();
    const snapshot = this.input.tick(until, all);
    const length = 1000 / this.input.tickRate;
    const gap = (until ?? 0) - (this.#lastUntil ?? Infinity);
    this.#lastUntil = until;
    return this.#keep(snapshot, length, gap > length + SLEEP && gap < Infinity ? gap : length);
  }

  protected updateInput(ms: number): Uint8Array {
    this.#tickThroughPause();
    const snapshot = this.input.update(ms);
    const passed = Math.max(0, ms || 0);
    return this.#keep(snapshot, Math.min(passed, SLEEP), passed);
  }

  /** A pause must not stop the ticks, or the other end would take the player for gone. */
  #tickThroughPause(): void {
    this.#mapper.standIn?.(true);
  }

  /** The backlog has a new tick, which took `length` milliseconds of play. */
  protected ticked?(length: number): void;

  #keep(snapshot: Uint8Array, length: number, sinceLast: number): Uint8Array {
    const { backlog } = this;
    // An hour is as old as anything needs to be, and the skew must stay a number that fits a packet.
    this.#skew += (Math.min(sinceLast, 3_600_000) * this.input.tickRate) / 1000 - 1;
    backlog.skew = Math.round(this.#skew) | 0;
    backlog.add(snapshot, backlog.full ? undefined : this.settings.take());
    this.ticked?.(length);
    return snapshot;
  }
}
