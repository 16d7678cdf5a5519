import { TickwiseError } from '../../core/check/error.js';
import type { Definitions } from '../../core/definition.js';
import type { Tickable } from '../../core/loop/loop.js';
import type { OwnBytes } from '../../replay/file/chunk.js';
import type { Simulation } from '../../replay/play/simulation.js';
import { ErrorKeeper } from '../error-keeper.js';
import { Format } from '../format.js';
import { Regulator } from '../queue/regulator.js';
import { createStats, type NetStats } from '../stats.js';
import { ACCEPTED, type Receipt, refused } from '../wire/packet.js';
import { Confirmed, unpackTimeline } from './confirmed.js';
import { Guest } from './guest.js';
import { NEW } from './link.js';
import { Links, SPECTATOR } from './links.js';
import { type InputLog, lastKnown } from './log.js';
import { checkSpectatorOptions, type SpectatorOptions } from './options.js';
import { MOST_STEPS } from './rollback.js';
import type { MatchRules } from './timeline.js';

/** Watches a rollback match. It goes in `run` or `createLoop`, and steps the game with confirmed input only. */
export interface Spectator<World = unknown> extends Tickable {
  /** The confirmed world, once a player has sent it. */
  readonly world: World | undefined;
  /** How many ticks `world` has had. */
  readonly position: number;
  /** The last tick did not move the world on. */
  readonly waiting: boolean;
  readonly stats: NetStats;
  tick(): void;
  /** Takes a packet from the player in `seat`. It never throws. */
  receive(seat: number, bytes: Uint8Array | ArrayBuffer): Receipt;
  /** A recording of the ticks since it last got the world. */
  save(): OwnBytes;
}

/** In seconds. Ticks come in bursts, and this many wait so that the picture moves evenly. */
const BUFFER = 0.05;

class MatchSpectator<World> implements Spectator<World> {
  speed = 1;
  paused = false;
  waiting = true;
  readonly stats = createStats();

  readonly #rules: MatchRules<World>;
  readonly #options: SpectatorOptions<World>;
  readonly #format: Format;
  readonly #errors = new ErrorKeeper();
  readonly #links: Links;
  readonly #guest: Guest;
  readonly #regulator: Regulator;
  #final: Confirmed<World> | undefined;

  constructor(simulation: Simulation<Definitions, World>, options: SpectatorOptions<World>) {
    const { players, send, tickRate = 60 } = options;
    this.#rules = { simulation, players, tickRate };
    this.#options = options;
    this.#format = new Format(simulation.actions, tickRate);
    this.#links = new Links(this.#format, { seat: SPECTATOR, players, tickRate, send, match: 0 }, this.#errors);
    this.#guest = new Guest(this.#format, this.#links, NEW, (world) => this.#adopt(world));
    this.#regulator = new Regulator(Math.ceil(BUFFER * tickRate), tickRate);
  }

  get tickRate(): number {
    return this.#rules.tickRate * this.speed;
  }

  get world(): World | undefined {
    return this.#final?.timeline.world;
  }

  get position(): number {
    return this.#final?.timeline.tick ?? 0;
  }

  readonly tick = (): void => {
    const guest = this.#guest;
    this.#links.tick();
    this.#errors.run(() => guest.tick());
    this.waiting = true;
    if (guest.logs && this.#final) this.#watch(this.#final, guest.logs);
    if (this.waiting) this.stats.dryTicks++;
    this.stats.roundTrip = guest.host?.roundTrip ?? 0;
    for (const link of guest.host ? [guest.host] : this.#links.players) guest.send(link);
    this.#errors.rethrow();
  };

  readonly receive = (seat: number, bytes: Uint8Array | ArrayBuffer): Receipt => {
    const links = this.#links;
    const head = links.open(seat, bytes);
    if (typeof head === 'string') return refused(head);
    links.accept(head);
    const refusal = this.#guest.receive(head);
    return refusal ? refused(refusal) : ACCEPTED;
  };

  readonly pause = (): void => {
    this.paused = true;
  };

  readonly resume = (): void => {
    this.paused = false;
  };

  readonly save = (): OwnBytes => {
    if (!this.#final) throw new TickwiseError('invalid', 'There is nothing to save until the world has arrived.');
    return this.#final.recorder.save();
  };

  #watch(final: Confirmed<World>, logs: readonly InputLog[]): void {
    const depth = lastKnown(logs) - this.position;
    const steps = Math.min(depth, MOST_STEPS, 1 + this.#regulator.measure(depth));
    for (let step = 0; step < steps; step++) final.step(logs);
    for (const log of logs) log.forget(this.position);
    this.waiting = !steps;
    this.stats.depth = depth - steps;
    // A server asks its sender to speed up when its queue is short. A spectator slows itself down instead.
    this.speed = 1 - this.#regulator.correction;
  }

  #adopt(world: Uint8Array): InputLog[] | undefined {
    const timeline = unpackTimeline(this.#rules, this.#format, world);
    if (!timeline) return undefined;
    this.#final = new Confirmed(this.#rules, this.#options, this.#errors, timeline);
    this.#errors.run(() => this.#options.onResync?.({ tick: timeline.tick, split: false }));
    return timeline.newLogs();
  }
}

/** Watches a rollback match from any moment on, through any of its players. Nobody ever waits for it. */
export function createSpectator<Of extends Definitions, World>(
  simulation: Simulation<Of, World>,
  options: SpectatorOptions<NoInfer<World>>,
): Spectator<World> {
  checkSpectatorOptions(simulation, options as SpectatorOptions);
  return new MatchSpectator<World>(simulation, options);
}
