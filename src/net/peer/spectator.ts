import { TickwiseError } from '../../core/check/error.js';
import type { Definitions } from '../../core/definition.js';
import type { Tickable } from '../../core/loop/loop.js';
import type { OwnBytes } from '../../replay/file/chunk.js';
import type { Simulation } from '../../replay/play/simulation.js';
import { ErrorKeeper } from '../error-keeper.js';
import { Format } from '../format.js';
import { Regulator } from '../queue/regulator.js';
import { createStats, type NetStats } from '../stats.js';
import { type Receipt, toReceipt } from '../wire/packet.js';
import { Guest } from './guest.js';
import { Links } from './links.js';
import { checkSpectatorOptions, type SpectatorOptions } from './options.js';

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

  readonly #errors = new ErrorKeeper();
  readonly #tickRate: number;
  readonly #links: Links;
  readonly #guest: Guest<World>;
  readonly #regulator: Regulator;

  constructor(simulation: Simulation<Definitions, World>, options: SpectatorOptions<World>) {
    const format = new Format(simulation.actions, options.tickRate);
    const rules = { simulation, options, format, errors: this.#errors };
    this.#tickRate = format.tickRate;
    this.#links = new Links(rules, 0);
    this.#guest = new Guest(rules, this.#links);
    this.#regulator = new Regulator(Math.ceil(BUFFER * format.tickRate), format.tickRate);
  }

  get tickRate(): number {
    return this.#tickRate * this.speed;
  }

  get world(): World | undefined {
    return this.#guest.match?.timeline.world;
  }

  get position(): number {
    return this.#guest.match?.timeline.tick ?? 0;
  }

  readonly tick = (): void => {
    const guest = this.#guest;
    const { stats } = this;
    this.#links.tick();
    this.#errors.run(() => guest.tick());
    this.waiting = !guest.match || !guest.step(1 + this.#regulator.measure(guest.depth));
    // A server asks its sender to speed up when its queue is short. A spectator slows itself down instead.
    this.speed = 1 - this.#regulator.correction;
    if (this.waiting) stats.dryTicks++;
    stats.depth = guest.depth;
    stats.roundTrip = guest.host?.roundTrip ?? 0;
    for (const link of guest.host ? [guest.host] : this.#links.players) guest.send(link);
    this.#errors.rethrow();
  };

  readonly receive = (seat: number, bytes: Uint8Array | ArrayBuffer): Receipt => {
    const packet = this.#links.open(seat, bytes);
    return toReceipt(typeof packet === 'string' ? packet : this.#guest.receive(packet));
  };

  readonly pause = (): void => {
    this.paused = true;
  };

  readonly resume = (): void => {
    this.paused = false;
  };

  readonly save = (): OwnBytes => {
    const { match } = this.#guest;
    if (!match) throw new TickwiseError('invalid', 'There is nothing to save until the world has arrived.');
    return match.recorder.save();
  };
}

/** Watches a rollback match from any moment on, through any of its players. Nobody ever waits for it. */
export function createSpectator<Of extends Definitions, World>(
  simulation: Simulation<Of, World>,
  options: SpectatorOptions<NoInfer<World>>,
): Spectator<World> {
  checkSpectatorOptions(simulation, options as SpectatorOptions);
  return new MatchSpectator<World>(simulation, options);
}
