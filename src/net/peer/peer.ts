import { oneOf, refuse } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Tickable } from '../../core/loop/loop.js';
import { toTicks } from '../../core/reader/duration.js';
import { differences } from '../../replay/file/actions.js';
import type { OwnBytes } from '../../replay/file/chunk.js';
import { fromJson, toChecksum, toJson } from '../../replay/file/values.js';
import type { Simulation } from '../../replay/play/simulation.js';
import { ErrorKeeper } from '../error-keeper.js';
import { Outbox } from '../outbox.js';
import { SettingsGate } from '../settings-gate.js';
import type { NetStats } from '../stats.js';
import { type Receipt, toReceipt } from '../wire/packet.js';
import { Guest } from './guest.js';
import { Links } from './links.js';
import { LocalPlayer } from './local.js';
import { Match } from './match.js';
import { checkPeerOptions, type PeerOptions } from './options.js';
import { Party } from './party.js';
import type { PlayerRules } from './rollback.js';
import { BEHIND, NEW } from './standing.js';
import { Timeline } from './timeline.js';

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
  readonly confirmed: Peer<World>['confirmed'];

  readonly #rules: PlayerRules<World>;
  readonly #links: Links;
  /** In ticks. */
  readonly #packetEvery: number;
  #state: Party<World> | Guest<World>;
  #sincePacket = Infinity;

  constructor(simulation: Simulation<Definitions, World>, options: PeerOptions<Definitions, World>) {
    super(options.input);
    const { input, inputDelay = 2, maxPrediction = 8, timeout = 5000 } = options;
    const { format } = this;
    const [problem] = differences(simulation.actions, input.definitions, 'in the simulation', 'in the input');
    if (problem) refuse('input', input, `made from the simulation's actions: ${problem}`);
    if (format.clock) {
      const reason = 'since peers step the world together in fixed ticks. Take it out of the actions';
      refuse(`action "${format.clock.name}"`, 'elapsed()', `for rollback, ${reason}`);
    }
    const errors = new ErrorKeeper();
    const gate = new SettingsGate(format, options.allowSettings, errors);
    const local = new LocalPlayer(input, format, this.backlog);
    const timing = { inputDelay, maxPrediction, timeout: toTicks(timeout, format.tickRate) };
    this.#rules = { simulation, options, format, errors, gate, local, ...timing };
    this.settings.gate = gate;
    // Batching ticks into fewer packets uses up the other peers' prediction window, so it is limited to a quarter of
    // that.
    this.#packetEvery = Math.floor(Math.min(format.tickRate / QUIET_PACKET_RATE, maxPrediction / 4));

    // The game gets a copy of the data, as it will from the recording.
    const data = toJson(options.data, 'data');
    this.#links = new Links(this.#rules, toChecksum([data]) | 1);
    const timeline = new Timeline(this.#rules, simulation.create(fromJson(data)));
    // A world that cannot be copied or sent is refused now, and not when the first player comes back.
    new Timeline(this.#rules, timeline.world).follow(timeline);
    this.#state = this.#startMatch(new Match(this.#rules, timeline));
    this.#match.pack();
    const confirmed = (): Timeline<World> => this.#match.timeline;
    this.confirmed = {
      get tick() {
        return confirmed().tick;
      },
      get world() {
        return confirmed().world;
      },
    };
  }

  get #match(): Match<World> {
    return this.#state.match as Match<World>;
  }

  get #rollback(): Party<World>['rollback'] | undefined {
    return this.#state instanceof Party ? this.#state.rollback : undefined;
  }

  get world(): World {
    return (this.#rollback?.predicted ?? this.confirmed).world;
  }

  get position(): number {
    return this.#rollback?.position ?? this.confirmed.tick;
  }

  get firstRun(): boolean {
    return this.#state instanceof Party ? this.#state.rollback.firstRun : this.#state.stepping;
  }

  get joining(): boolean {
    return this.#rollback?.entering ?? true;
  }

  get dropped(): number {
    return this.#rules.local.dropped;
  }

  readonly tick = (until?: number, all?: boolean): void => {
    const { errors } = this.#rules;
    const { stats } = this;
    const state = this.#state;
    this.tickInput(until, all);
    this.#links.tick();
    // The others must not take a peer for gone because its game threw.
    errors.run(() => (state instanceof Party ? this.#play(state) : this.#follow(state)));

    const rollback = this.#rollback;
    if (this.waiting) stats.dryTicks++;
    stats.roundTrip = state instanceof Party ? state.mesh.roundTrip : (state.host?.roundTrip ?? 0);
    stats.depth = this.backlog.depth;
    stats.rollback = rollback?.rolledBack ?? 0;
    this.speed = rollback?.speed ?? 1;

    const isDue = ++this.#sincePacket >= this.#packetEvery || this.waiting || !!rollback?.urgent;
    if (isDue) this.#sincePacket = 0;
    for (const link of this.#links.all.values()) this.#state.send(link, isDue);
    errors.rethrow();
  };

  readonly receive = (seat: number, bytes: Uint8Array | ArrayBuffer): Receipt => {
    const links = this.#links;
    const state = this.#state;
    // Peers that were given different data still start together, so that the mistake shows as a desync.
    const log = state instanceof Party ? state.match.logs[seat] : undefined;
    const packet = links.open(seat, bytes, (stream) => !!log?.plays && (log.stream || stream) === stream);
    if (typeof packet === 'string') return toReceipt(packet);
    const refusal = state.receive(packet);
    if (state instanceof Party && state.endsAfter !== undefined) this.#giveWay(state, state.endsAfter);
    // An answer gets none, or two hidden tabs would talk for ever. A page that has not begun to tick is still loading,
    // and is waited for.
    if (packet.link.awaitsAnswer && !packet.isAnswer && links.now) {
      links.answering = true;
      this.#state.send(packet.link, true);
      links.answering = false;
    }
    return toReceipt(refusal);
  };

  readonly disconnect = (seat: number): void => {
    const { all, players } = this.#links;
    const isSpectator = Number.isInteger(seat) && seat > players.length;
    if (!isSpectator) oneOf(players.map((link) => link.seat))(seat, 'seat to disconnect');
    all.get(seat)?.close();
    if (this.#state instanceof Party) this.#match.logs[seat]?.drop();
  };

  readonly save = (): OwnBytes => this.#match.recorder.save();

  #play(party: Party<World>): void {
    const { rollback, match } = party;
    // What waits is dropped while the seat is empty, so the settings among it must be taken again.
    if (rollback.entering) this.settings.rebase(match.timeline.readers[this.#links.seat]);
    party.tick();
    this.waiting = rollback.waiting;
  }

  #giveWay({ match, mesh, standing }: Party<World>, lastTick: number): void {
    const guest = new Guest(this.#rules, this.#links);
    guest.match = match;
    guest.standing = Math.min(standing, BEHIND);
    guest.split = match.timeline.tick > lastTick;
    this.#rules.local.countLost(mesh.own, lastTick);
    this.#links.renew();
    this.#state = guest;
  }

  #follow(guest: Guest<World>): void {
    const { local, timeout } = this.#rules;
    const { players, seat, tickLength } = this.#links;
    local.discard();
    this.waiting = true;
    guest.tick();
    this.waiting = !guest.step();

    const party = guest.depth ? undefined : guest.levelWith;
    if (party && party.seats & (1 << seat)) {
      if (guest.admitted) this.#state = new Party(this.#rules, this.#links, this.#match, party.standing);
    } else if (party) {
      const members = players.filter((link) => party.seats & (1 << link.seat));
      if (members.every(({ heard, hidden }) => heard && hidden)) this.#playAlone(party.standing);
    } else if (!guest.host) {
      const nobodyPlays = guest.alone > SHORT_SEARCH && players.every(({ heard, hearsUs }) => heard && hearsUs);
      // The party that this new page gave way to is gone, and the others are new pages too.
      if (nobodyPlays && !this.confirmed.tick) this.#state = this.#startMatch(this.#match);
      else if (nobodyPlays || guest.alone > timeout * tickLength) this.#playAlone(guest.standing);
    }
  }

  /** Starts from tick 0 with every seat, as all peers do until they learn that the match is under way. */
  #startMatch(match: Match<World>): Party<World> {
    const { local, inputDelay } = this.#rules;
    const links = this.#links;
    local.startAfresh();
    this.settings.rebase(match.timeline.readers[links.seat]);
    links.renew();
    match.clearLogs();
    match.logs[links.seat].stream = links.stream;
    match.logs[links.seat].newest = inputDelay;
    return new Party(this.#rules, links, match, NEW);
  }

  /** Goes on from the confirmed world with every other seat empty, since nobody is there to admit this peer. */
  #playAlone(standing: number): void {
    const links = this.#links;
    const match = this.#match;
    links.renew();
    match.clearLogs();
    for (const log of match.logs) log.leave();
    match.logs[links.seat].admit(links.stream, match.timeline.tick, 1 + this.#rules.inputDelay);
    this.#state = new Party(this.#rules, links, match, standing);
  }
}

/** Plays a deterministic game with one to three others, by rollback. The same call joins a match that is under way. */
export function createPeer<Of extends Definitions, World>(
  simulation: Simulation<Of, World>,
  options: PeerOptions<NoInfer<Of>, NoInfer<World>>,
): Peer<World> {
  checkPeerOptions(simulation, options as PeerOptions);
  return new RollbackPeer<World>(simulation, options as PeerOptions<Definitions, World>);
}
