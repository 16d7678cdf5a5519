import { oneOf, refuse } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import type { Tickable } from '../../core/loop/loop.js';
import { toTicks } from '../../core/reader/duration.js';
import { createReader } from '../../core/reader/reader.js';
import { sameSnapshot } from '../../core/snapshot/same.js';
import { differences } from '../../replay/file/actions.js';
import type { OwnBytes } from '../../replay/file/chunk.js';
import { fromJson, toChecksum, toJson } from '../../replay/file/values.js';
import { handOver } from '../../replay/play/hand-over.js';
import type { Simulation } from '../../replay/play/simulation.js';
import { ErrorKeeper } from '../error-keeper.js';
import { Outbox } from '../outbox.js';
import { SettingsGate } from '../settings-gate.js';
import type { NetStats } from '../stats.js';
import { ACCEPTED, PEER, type Receipt, refused } from '../wire/packet.js';
import { Confirmed, unpackTimeline } from './confirmed.js';
import { Guest } from './guest.js';
import { BEHIND, NEW, type Standing } from './link.js';
import { Links } from './links.js';
import { LocalPlayer } from './local.js';
import { type InputLog, lastKnown } from './log.js';
import { checkPeerOptions, type PeerOptions } from './options.js';
import { MOST_STEPS } from './rollback.js';
import { type PeerParts, Stay } from './stay.js';
import { LEFT, PLAYING } from './term.js';
import { type MatchRules, Timeline } from './timeline.js';
import { LONGEST_LEAD } from './visit.js';

/** One player's end of a rollback match. It takes the input's place in `run` or `createLoop`, and steps the game. */
export interface Peer<World = unknown> extends Tickable {
  /** The input's, a few percent faster or slower to stay in step with the others. */
  readonly tickRate: number;
  /** The world as predicted: draw this. A rollback replaces it, so read it anew each time. */
  readonly world: World;
  /** How many ticks `world` has had. */
  readonly position: number;
  /** The world after the last tick of which every player's input is known. Do not change it. */
  readonly confirmed: { readonly tick: number; readonly world: World };
  /** True while `step` runs a tick for the first time, and false while it runs one again. */
  readonly firstRun: boolean;
  /** The last tick did not move the world on, because the others' input or their world has not arrived. */
  readonly waiting: boolean;
  /** The others play without this peer, and it is on its way back. Presses made meanwhile are dropped. */
  readonly joining: boolean;
  /** How many of the local player's presses were lost: made while `joining`, or after thousands piled up in a wait. */
  readonly dropped: number;
  readonly stats: NetStats;
  /** Ticks the input, corrects the world by what has arrived, steps it unless it must wait, and sends. */
  tick(until?: number, all?: boolean): void;
  /** Takes a packet from the peer in `seat`, or from a spectator, whose number is `players` or more. It never throws. */
  receive(seat: number, bytes: Uint8Array | ArrayBuffer): Receipt;
  /** Says that a peer's connection has closed, so that nobody waits for the timeout. It may come back on another. */
  disconnect(seat: number): void;
  /** A recording of the confirmed ticks, from the start or from when this peer last took another's world. */
  save(): OwnBytes;
}

/** How many packets a second go to each player while no button changes. */
const QUIET_PACKET_RATE = 30;
/** In milliseconds. A guest that hears all other seats waits this long for one of them to turn out to be playing. */
const SHORT_SEARCH = 1000;

/** It is either in a party or a guest of one, and this class takes it from the one to the other. */
class RollbackPeer<World> extends Outbox implements Peer<World> {
  waiting = false;
  readonly confirmed: { readonly tick: number; readonly world: World };

  readonly #rules: MatchRules<World>;
  readonly #options: PeerOptions<Definitions, World>;
  readonly #errors = new ErrorKeeper();
  readonly #parts: PeerParts<World>;
  /** In ticks. */
  readonly #packetEvery: number;
  #final: Confirmed<World>;
  #state: Stay<World> | Guest;
  /** While it is a guest: whether it has played with anyone, and has confirmed ticks that its host does not have. */
  #standing: typeof NEW | typeof BEHIND = NEW;
  #split = false;
  #stepsAsGuest = false;
  #sincePacket = Infinity;

  constructor(simulation: Simulation<Definitions, World>, options: PeerOptions<Definitions, World>) {
    super(options.input);
    const { input, seat, players, send, inputDelay = 2, maxPrediction = 8, timeout = 5000 } = options;
    const { format } = this;
    const { tickRate } = input;
    const [problem] = differences(simulation.actions, input.definitions, 'in the simulation', 'in the input');
    if (problem) refuse('input', input, `made from the simulation's actions: ${problem}`);
    if (format.clock) {
      const reason = 'since peers step the world together in fixed ticks. Take it out of the actions';
      refuse(`action "${format.clock.name}"`, 'elapsed()', `for rollback, ${reason}`);
    }
    const gate = new SettingsGate(format, tickRate, options.allowSettings, this.#errors);
    this.settings.gate = gate;
    this.#rules = { simulation, players, tickRate, gate };
    this.#options = options;
    // Batching ticks into fewer packets uses up the other peers' prediction window, so it is limited to a quarter of
    // that.
    this.#packetEvery = Math.floor(Math.min(tickRate / QUIET_PACKET_RATE, maxPrediction / 4));

    // The game gets a copy of the data, as it will from the recording.
    const data = toJson(options.data, 'data');
    const world = simulation.create(fromJson(data));
    const newTimeline = () => new Timeline(this.#rules, world, Array<Uint8Array>(players).fill(format.idle()));
    const predicted = newTimeline();
    // A world that cannot be copied or sent is refused now, and not when the first player comes back.
    predicted.follow(predicted);
    this.#final = new Confirmed(this.#rules, this.#options, this.#errors, newTimeline());
    this.#final.pack();
    const timeline = (): Timeline<World> => this.#final.timeline;
    this.confirmed = {
      get tick() {
        return timeline().tick;
      },
      get world() {
        return timeline().world;
      },
    };
    const errors = this.#errors;
    this.#parts = {
      ...{ seat, tickRate, inputDelay, maxPrediction, format, predicted, errors },
      timeout: toTicks(timeout, tickRate),
      links: new Links(format, { seat, players, tickRate, send, match: toChecksum([data]) | 1 }, errors),
      local: new LocalPlayer(input, format, this.backlog),
      onDesync: (desync) => options.onDesync?.(desync),
    };
    this.#state = this.#startMatch();
  }

  get #stay(): Stay<World> | undefined {
    return this.#state instanceof Stay ? this.#state : undefined;
  }

  get world(): World {
    return this.#stay ? this.#parts.predicted.world : this.confirmed.world;
  }

  get position(): number {
    return this.#stay?.rollback.position ?? this.confirmed.tick;
  }

  get firstRun(): boolean {
    return this.#stay?.rollback.firstRun ?? this.#stepsAsGuest;
  }

  get joining(): boolean {
    return this.#stay?.rollback.entering ?? true;
  }

  get dropped(): number {
    return this.#parts.local.dropped;
  }

  readonly tick = (until?: number, all?: boolean): void => {
    const { links } = this.#parts;
    const state = this.#state;
    this.tickInput(until, all);
    links.tick();
    // The others must not take a peer for gone because its game threw.
    this.#errors.run(() => (state instanceof Stay ? this.#play(state) : this.#follow(state)));
    this.#measure();
    const isDue = ++this.#sincePacket >= this.#packetEvery || this.waiting || !!this.#stay?.rollback.urgent;
    if (isDue) this.#sincePacket = 0;
    for (const link of links.all.values()) this.#state.send(link, isDue);
    this.#errors.rethrow();
  };

  readonly receive = (seat: number, bytes: Uint8Array | ArrayBuffer): Receipt => {
    const { links } = this.#parts;
    const head = links.open(seat, bytes);
    if (typeof head === 'string') return refused(head);
    // Peers that were given different data still start together, so that the mistake shows as a desync.
    const stream = this.#stay?.mesh.remoteAt(seat)?.stream;
    if (!head.sameMatch && !(head.type === PEER && (stream === 0 || stream === head.stream))) return refused('stale');
    links.accept(head);
    const refusal = this.#state.receive(head);
    this.#giveWayIfOver();
    if (links.mustAnswer(head)) {
      links.answering = true;
      this.#state.send(head.link, true);
      links.answering = false;
    }
    return refusal ? refused(refusal) : ACCEPTED;
  };

  readonly disconnect = (seat: number): void => {
    const { all, players, seats } = this.#parts.links;
    if (Number.isInteger(seat) && seat >= seats) all.delete(seat);
    else oneOf(players.map((link) => link.seat))(seat, 'seat to disconnect');
    all.get(seat)?.close();
    this.#stay?.drop(seat);
  };

  readonly save = (): OwnBytes => this.#final.recorder.save();

  #play(stay: Stay<World>): void {
    // What waits is dropped while the seat is empty, so the settings among it must be taken again.
    if (stay.rollback.entering) this.settings.rebase(this.#final.timeline.readers[this.#parts.seat]);
    stay.tick();
    this.waiting = stay.rollback.waiting;
    this.#giveWayIfOver();
  }

  #giveWayIfOver(): void {
    const stay = this.#stay;
    if (stay?.endsAfter === undefined) return;
    const { seat, local, links, format } = this.#parts;
    local.countLost(stay.mesh.logs[seat], stay.endsAfter);
    links.renew();
    this.#split = this.confirmed.tick > stay.endsAfter;
    this.#standing = stay.standing === NEW ? NEW : BEHIND;
    this.#state = new Guest(format, links, this.#standing, (world) => this.#adopt(world));
  }

  #follow(guest: Guest): void {
    const { local, links } = this.#parts;
    local.discard();
    this.waiting = true;
    guest.tick();
    const { logs, host, party, welcome } = guest;
    if (!logs || !host || !party) {
      this.#search(guest.alone);
      return;
    }

    const { timeline } = this.#final;
    this.#stepsAsGuest = true;
    for (let steps = 0; steps < MOST_STEPS && timeline.tick < lastKnown(logs); steps++) {
      this.waiting = false;
      this.#final.step(logs);
    }
    this.#stepsAsGuest = false;
    for (const log of logs) log.forget(timeline.tick);
    if (timeline.tick < guest.newest) return;

    const { seats, standing } = party;
    guest.askForSeat();
    if (welcome) {
      const { tick, lead, terms, position } = welcome;
      const behind = position - tick + Math.round(host.roundTrip / 2 / links.tickLength);
      // The seat stays empty until the peer is level with the others, and for its input delay after that.
      const emptyUntil = tick + Math.max(lead, Math.min(LONGEST_LEAD, behind + this.#parts.inputDelay + 1));
      this.#state = new Stay(this.#parts, this.#final, { terms, standing, emptyUntil, behind });
    } else if (links.players.every((link) => !(seats & (1 << link.seat)) || (link.heard && link.hidden))) {
      this.#playAlone(standing);
    }
  }

  /** A guest has found no party for `alone` milliseconds. */
  #search(alone: number): void {
    const { links, timeout } = this.#parts;
    const nobodyPlays = alone > SHORT_SEARCH && links.players.every((link) => link.heard && link.hearsUs);
    // The party that this new page gave way to is gone, and the others are new pages too.
    if (nobodyPlays && !this.confirmed.tick) this.#state = this.#startMatch();
    else if (nobodyPlays || alone > timeout * links.tickLength) this.#playAlone(this.#standing);
  }

  #adopt(world: Uint8Array): InputLog[] | undefined {
    const timeline = unpackTimeline(this.#rules, this.format, world);
    if (!timeline) return undefined;
    const split = this.#split;
    this.#split = false;
    this.#final = new Confirmed(this.#rules, this.#options, this.#errors, timeline);
    this.#errors.run(() => this.#options.onResync?.({ tick: timeline.tick, split }));
    return timeline.newLogs();
  }

  /** Starts from tick 0 with every seat, as all peers do until they learn that the match is under way. */
  #startMatch(): Stay<World> {
    const { input, format } = this;
    const { seat, links, local } = this.#parts;
    if (!sameSnapshot(input.snapshot, format.idle())) startAfresh(input);
    links.renew();
    local.restart(input.snapshot);
    this.settings.rebase(this.#final.timeline.readers[seat]);
    return new Stay(this.#parts, this.#final, { terms: Array(links.seats).fill(PLAYING), standing: NEW });
  }

  /** Goes on from the confirmed world with every other seat empty, since nobody is there to admit this peer. */
  #playAlone(standing: Standing): void {
    const { seat, links, inputDelay } = this.#parts;
    const terms = Array.from({ length: links.seats }, (_, other) => (other === seat ? PLAYING : LEFT));
    const emptyUntil = this.confirmed.tick + 1 + inputDelay;
    links.renew();
    this.#state = new Stay(this.#parts, this.#final, { terms, standing, emptyUntil });
  }

  #measure(): void {
    const { stats } = this;
    const state = this.#state;
    const stay = this.#stay;
    stats.roundTrip = state instanceof Guest ? (state.host?.roundTrip ?? 0) : 0;
    for (const { link } of stay?.mesh.remotes ?? []) stats.roundTrip = Math.max(stats.roundTrip, link.roundTrip);
    if (this.waiting) stats.dryTicks++;
    stats.depth = this.#parts.local.depth;
    stats.rollback = stay?.rollback.rolledBack ?? 0;
    this.speed = stay?.rollback.speed ?? 1;
  }
}

/** A match starts from the snapshot of a new input, so one that was used before, as in a lobby, goes back to that. */
function startAfresh(input: Input): void {
  const { paused } = input;
  handOver(createReader(input.definitions, { tickRate: input.tickRate }), input);
  if (paused) input.pause();
}

/** Plays a deterministic game with one to three others, by rollback. The same call joins a match that is under way. */
export function createPeer<Of extends Definitions, World>(
  simulation: Simulation<Of, World>,
  options: PeerOptions<NoInfer<Of>, NoInfer<World>>,
): Peer<World> {
  checkPeerOptions(simulation, options as PeerOptions);
  return new RollbackPeer<World>(simulation, options as PeerOptions<Definitions, World>);
}
