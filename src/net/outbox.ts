import type { Input } from '../core/input/input.js';
import { checkInput } from '../core/input/parts.js';
import type { Tickable } from '../core/loop/loop.js';
import { Format } from './format.js';
import { Backlog } from './queue/backlog.js';
import { SettingsWatch } from './settings.js';
import { createStats } from './stats.js';

/**
 * The glue between an input and a network, which a sender, a room's sender and a peer extend. It takes the input's place
 * in a loop, and keeps each snapshot, with the settings that changed on it, until the other end has it.
 *
 * Public functions are fields, so that a game can hand `receive` to a socket as it is.
 */
export abstract class Outbox implements Tickable {
  /** How fast it runs, where 1 is the input's tick rate. */
  speed = 1;
  readonly stats = createStats();

  protected readonly input: Input;
  protected readonly format: Format;
  protected readonly backlog: Backlog;
  protected readonly settings: SettingsWatch;

  constructor(input: Input) {
    checkInput(input);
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

  abstract readonly tick: Tickable['tick'];

  readonly stepping = (inside: boolean, threw?: boolean): void => this.input.stepping?.(inside, threw);

  readonly pause = (): void => this.input.pause();

  readonly resume = (): void => this.input.resume();

  /** Adds the snapshot that the input has just made to the backlog, and returns it. */
  protected keep(snapshot: Uint8Array): Uint8Array {
    this.backlog.push(snapshot, this.backlog.full ? undefined : this.settings.take());
    return snapshot;
  }
}
