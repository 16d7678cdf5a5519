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
import { ACCEPTED, PARTY, type PacketRefusal, PEER, REQUEST, type Receipt, refused } from '../wire/packet.js';
import { Confirmed, unpackTimeline } from './confirmed.js';
import { Guest } from './guest.js';
import { Host } from './host.js';
import { BEHIND, CURRENT, type Link, NEW, type Party, type Standing } from './link.js';
import { Links, type PacketHead } from './links.js';
import { LocalPlayer } from './local.js';
import { type InputLog, lastKnown } from './log.js';
import { Mesh } from './mesh.js';
import { checkPeerOptions, type PeerOptions } from './options.js';
import { hearParty, mustGiveWay, writeParty } from './party.js';
import { MOST_STEPS, Rollback } from './rollback.js';
import { LEFT, PLAYING } from './term.js';
import { type MatchRules, Timeline } from './timeline.js';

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
// In milliseconds.
/** How often a seat outside the party is told of it, if it has been heard lately and if not. */
const TELL_EVERY = 60;
const PROBE_EVERY = 250;
/** A guest that hears all other seats waits this long for one of them to turn out to be playing. */
const SHORT_SEARCH = 1000;

/** A peer is either in a party, which may be itself alone, or a guest of one. */
interface Playing<World> {
  readonly mesh: Mesh;
  readonly host: Host;
  readonly rollback: Rollback<World>;
}

class RollbackPeer<World> extends Outbox implements Peer<World> {
  waiting = false;
  readonly confirmed: { readonly tick: number; readonly world: World };

  readonly #rules: MatchRules<World>;
  readonly #options: PeerOptions<Definitions, World> & { inputDelay: number; maxPrediction: number };
  readonly #errors = new ErrorKeeper();
  readonly #links: Links;
  readonly #local: LocalPlayer;
  readonly #predicted: Timeline<World>;
  /** In ticks. */
  readonly #packetEvery: number;
  readonly #timeout: number;
  #final: Confirmed<World>;
  #state: Playing<World> | Guest;
  #standing: Standing = NEW;
  /** It has confirmed ticks that the party it gives way to does not have. */
  #split = false;
  #watchSteps = false;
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
    this.#options = { ...options, inputDelay, maxPrediction };
    // Batching ticks into fewer packets uses up the other peers' prediction window, so it is limited to a quarter of
    // that.
    this.#packetEvery = Math.floor(Math.min(tickRate / QUIET_PACKET_RATE, maxPrediction / 4));
    this.#timeout = toTicks(timeout, tickRate);

    // The game gets a copy of the data, as it will from the recording.
    const data = toJson(options.data, 'data');
    const world = simulation.create(fromJson(data));
    const newTimeline = () => new Timeline(this.#rules, world, Array<Uint8Array>(players).fill(format.idle()));
    this.#predicted = newTimeline();
    // A world that cannot be copied or sent is refused now, and not when the first player comes back.
    this.#predicted.follow(this.#predicted);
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
    this.#links = new Links(format, { seat, players, tickRate, send, match: toChecksum([data]) | 1 }, this.#errors);
    this.#local = new LocalPlayer(input, format, this.backlog);
    this.#state = this.#startMatch();
  }

  get #playing(): Playing<World> | undefined {
    return this.#state instanceof Guest ? undefined : this.#state;
  }

  get world(): World {
    return this.#playing ? this.#predicted.world : this.confirmed.world;
  }

  get position(): number {
    return this.#playing?.rollback.position ?? this.confirmed.tick;
  }

  get firstRun(): boolean {
    return this.#playing?.rollback.firstRun ?? this.#watchSteps;
  }

  get joining(): boolean {
    return this.#playing?.rollback.entering ?? true;
  }

  get dropped(): number {
    return this.#local.dropped;
  }

  readonly tick = (until?: number, all?: boolean): void => {
    const state = this.#state;
    this.tickInput(until, all);
    this.#links.tick();
    // The others must not take a peer for gone because its game threw.
    this.#errors.run(() => (state instanceof Guest ? this.#follow(state) : this.#play(state)));
    this.#measure();
    const isDue = ++this.#sincePacket >= this.#packetEvery || this.waiting || !!this.#playing?.rollback.urgent;
    if (isDue) this.#sincePacket = 0;
    for (const link of this.#links.all.values()) this.#send(link, isDue);
    this.#errors.rethrow();
  };

  readonly receive = (seat: number, bytes: Uint8Array | ArrayBuffer): Receipt => {
    const links = this.#links;
    const head = links.open(seat, bytes);
    if (typeof head === 'string') return refused(head);
    // Peers that were given different data still start together, so that the mistake shows as a desync.
    const stream = this.#playing?.mesh.remoteAt(seat)?.stream;
    if (!head.sameMatch && !(head.type === PEER && (stream === 0 || stream === head.stream))) return refused('stale');
    links.accept(head);
    const state = this.#state;
    const refusal = state instanceof Guest ? this.#receiveAsGuest(state, head) : this.#receiveAsPlayer(state, head);
    if (links.mustAnswer(head)) {
      links.answering = true;
      this.#playing?.mesh.settle();
      this.#send(head.link, true);
      links.answering = false;
    }
    return refusal ? refused(refusal) : ACCEPTED;
  };

  readonly disconnect = (seat: number): void => {
    const { all, players } = this.#links;
    if (Number.isInteger(seat) && seat > players.length) all.delete(seat);
    else {
      oneOf(players.map((link) => link.seat))(seat, 'seat to disconnect');
      Object.assign(all.get(seat) as Link, { closed: true, party: undefined, silence: Infinity });
      this.#playing?.mesh.drop(1 << seat);
    }
    this.#playing?.host.end(seat);
  };

  readonly save = (): OwnBytes => this.#final.recorder.save();

  #play({ mesh, host, rollback }: Playing<World>): void {
    const { timeline, checksums } = this.#final;
    const before = timeline.tick;
    mesh.listen(this.#timeout);
    mesh.settle();
    host.sweep();
    if (mesh.outOfStep) {
      this.#giveWay(mesh, before);
      return;
    }
    if (rollback.entering) this.settings.rebase(timeline.readers[this.#options.seat]);
    rollback.tick();
    this.waiting = rollback.waiting;
    if (timeline.tick > before && mesh.remotes.length) this.#standing = CURRENT;
    for (const remote of mesh.remotes) {
      const desync = checksums.compare(remote);
      if (desync) this.#options.onDesync?.(desync);
    }
  }

  #follow(guest: Guest): void {
    const { players, tickLength } = this.#links;
    this.#local.discard();
    this.waiting = true;
    guest.tick();
    const { logs, host, party } = guest;
    if (!logs || !host || !party) {
      const nobodyPlays = guest.alone > SHORT_SEARCH && players.every((link) => link.heard && link.hearsUs);
      // The party that this new page gave way to is gone, and the others are new pages too.
      if (nobodyPlays && !this.confirmed.tick) this.#state = this.#startMatch();
      else if (nobodyPlays || guest.alone > this.#timeout * tickLength) this.#playAlone(this.#standing && BEHIND);
      return;
    }

    const { timeline } = this.#final;
    this.#watchSteps = true;
    for (let steps = 0; steps < MOST_STEPS && timeline.tick < lastKnown(logs); steps++) {
      this.waiting = false;
      this.#final.step(logs);
    }
    this.#watchSteps = false;
    for (const log of logs) log.forget(timeline.tick);
    if (timeline.tick < guest.newest) return;

    const { seats, standing } = party;
    guest.reaches = players.reduce((seats, link) => (link.heard && link.party ? seats | (1 << link.seat) : seats), 0);
    if (guest.welcome) {
      const { tick, lead, terms, position } = guest.welcome;
      const behind = position - tick + Math.round(host.roundTrip / 2 / tickLength);
      this.#standing = standing;
      this.#state = this.#enter(terms, tick + lead, behind);
    } else if (players.every((link) => !(seats & (1 << link.seat)) || (link.heard && link.hidden)))
      this.#playAlone(standing);
  }

  #receiveAsGuest(guest: Guest, head: PacketHead): PacketRefusal | undefined {
    const { link, type } = head;
    if (type === PARTY) return hearParty(this.#links.reader, head, this.#rules.players);
    if (type === REQUEST) link.party = undefined;
    else if (type !== PEER) return guest.receive(head);
    return undefined;
  }

  #receiveAsPlayer({ mesh, host }: Playing<World>, head: PacketHead): PacketRefusal | undefined {
    const { link, type, stream } = head;
    // Another stream in a player's seat is a reloaded page, or a peer that has given up its own world.
    if (link.hidden || (mesh.remoteAt(link.seat)?.stream || stream) !== stream) {
      // A hidden tab's last ticks come with its answers, so this one is read first.
      const remote = mesh.remoteAt(link.seat);
      if (remote?.stream === stream && type === PEER) mesh.receive(remote, head);
      if (remote) mesh.drop(1 << link.seat);
    }
    if (type === REQUEST) {
      link.party = undefined;
      return host.receive(head);
    }
    if (type === PARTY) {
      const refusal = hearParty(this.#links.reader, head, this.#rules.players);
      if (!refusal && head.hearsUs) this.#meet(mesh, link);
      return refusal;
    }
    const remote = mesh.remoteAt(link.seat);
    if (type !== PEER || !remote) return 'stale';
    host.end(link.seat);
    return mesh.receive(remote, head);
  }

  /** The peer at `link` plays without this one, and the two hear each other. */
  #meet(mesh: Mesh, link: Link): void {
    const { seat } = this.#options;
    const theirs = link.party as Party;
    const remote = mesh.remoteAt(link.seat);
    // A player that has not yet confirmed this peer's admission still speaks of the seat's last stay.
    if (!theirs.settled || (remote && theirs.term <= mesh.terms[seat])) return;
    const { tickRate } = this.#rules;
    if (mustGiveWay(this.#describe(mesh, link), theirs, { seat, link, remote, tickRate })) {
      // What they have of a new page's seat came from the page before it.
      this.#giveWay(mesh, this.#standing === NEW && !remote?.stream ? 0 : theirs.lastTick);
    } else if (remote) mesh.drop(theirs.seats);
  }

  /** Leaves the party, to become a guest of one that has this seat's input up to `lastTick`. */
  #giveWay(mesh: Mesh, lastTick: number): void {
    this.#split = this.confirmed.tick > lastTick;
    this.#local.countLost(mesh.logs[this.#options.seat], lastTick);
    this.#links.renew();
    this.#state = new Guest(this.format, this.#links, this.#standing && BEHIND, (world) => this.#adopt(world));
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
  #startMatch(): Playing<World> {
    const { input, seat, players, inputDelay } = this.#options;
    if (!sameSnapshot(input.snapshot, this.format.idle())) startAfresh(input);
    this.#links.renew();
    this.#local.restart(input.snapshot);
    this.settings.rebase(this.#final.timeline.readers[seat]);
    const playing = this.#enter(Array(players).fill(PLAYING), 0, 0);
    playing.mesh.logs[seat].tick = inputDelay;
    return playing;
  }

  /** Goes on from the confirmed world with every other seat empty, since nobody is there to admit this peer. */
  #playAlone(standing: Standing): void {
    const { seat, players, inputDelay } = this.#options;
    const terms = Array.from({ length: players }, (_, other) => (other === seat ? PLAYING : LEFT));
    this.#standing = standing;
    this.#links.renew();
    this.#state = this.#enter(terms, this.confirmed.tick + 1 + inputDelay, 0);
  }

  /** Begins a stay at the confirmed tick. The local player's seat is empty up to `emptyUntil`, unless that is 0. */
  #enter(terms: readonly number[], emptyUntil: number, behind: number): Playing<World> {
    const { seat, inputDelay, maxPrediction } = this.#options;
    const confirmed = this.#final;
    const logs = confirmed.timeline.newLogs();
    const mesh = new Mesh(this.format, this.#links, seat, logs, terms);
    if (emptyUntil) {
      logs[seat].leave();
      logs[seat].reopen(emptyUntil);
    }
    const host = new Host(this.#links, mesh, this, () => this.#pack());
    const parts = { seat, inputDelay, maxPrediction, mesh, host, confirmed };
    return { mesh, host, rollback: new Rollback({ ...parts, local: this.#local, predicted: this.#predicted }, behind) };
  }

  #pack(): Uint8Array {
    let world: Uint8Array = new Uint8Array();
    this.#errors.run(() => {
      world = this.#final.pack();
    });
    return world;
  }

  #describe({ seats, settled, terms, logs }: Mesh, { seat }: Link): Party {
    const own = { term: terms[seat] ?? 0, lastTick: logs[seat]?.tick ?? 0 };
    return { seats, settled, standing: this.#standing, confirmed: this.confirmed.tick, ...own };
  }

  #send(link: Link, isDue: boolean): void {
    const state = this.#state;
    if (state instanceof Guest) {
      if (link.seat < this.#rules.players) state.send(link);
      return;
    }
    const { mesh, host } = state;
    const remote = mesh.remoteAt(link.seat);
    if (remote && isDue) mesh.send(remote, this.#final.checksums.latest);
    if (!remote && (this.#links.answering || link.sinceSent >= (link.heard ? TELL_EVERY : PROBE_EVERY))) {
      link.sinceSent = 0;
      this.#links.send(link, PARTY, 0, (packet) => writeParty(packet, this.#describe(mesh, link)));
    }
    host.send(link);
  }

  #measure(): void {
    const { stats } = this;
    const state = this.#state;
    const rollback = this.#playing?.rollback;
    stats.roundTrip = state instanceof Guest ? (state.host?.roundTrip ?? 0) : 0;
    for (const { link } of this.#playing?.mesh.remotes ?? [])
      stats.roundTrip = Math.max(stats.roundTrip, link.roundTrip);
    if (this.waiting) stats.dryTicks++;
    stats.depth = this.#local.depth;
    stats.rollback = rollback?.rolledBack ?? 0;
    this.speed = rollback?.speed ?? 1;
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
