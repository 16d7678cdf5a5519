import { oneOf, refuse } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import type { Tickable } from '../../core/loop/loop.js';
import { toTicks } from '../../core/reader/duration.js';
import { createReader } from '../../core/reader/reader.js';
import { sameSnapshot } from '../../core/snapshot/same.js';
import { differences } from '../../replay/file/actions.js';
import { storedBlocks } from '../../replay/file/stored.js';
import { fromJson, toChecksum, toJson } from '../../replay/file/values.js';
import { handOver } from '../../replay/play/hand-over.js';
import type { Simulation } from '../../replay/play/simulation.js';
import { type Recorder, recordWith } from '../../replay/record/recorder.js';
import { Format } from '../format.js';
import { Outbox } from '../outbox.js';
import type { NetStats } from '../stats.js';
import type { Receipt } from '../wire/packet.js';
import { Checksums } from './checksums.js';
import { LocalPlayer } from './local.js';
import { Mesh } from './mesh.js';
import { checkPeerOptions, type PeerOptions } from './options.js';
import { copyWorld, plainWorld, Timeline } from './timeline.js';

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
  /** The last tick did not move the world on, because it is as far ahead of the others as it may be. */
  readonly waiting: boolean;
  /** How many of the local player's presses were lost, after thousands piled up in one wait. */
  readonly dropped: number;
  readonly stats: NetStats;
  /** Ticks the input, corrects the world by what has arrived, steps it unless it must wait, and sends. */
  tick(until?: number, all?: boolean): void;
  /** Takes a packet from the peer in `seat`. It never throws. */
  receive(seat: number, bytes: Uint8Array | ArrayBuffer): Receipt;
  /** Says that a peer has left, as when its connection closes, so that nobody waits for the timeout. */
  disconnect(seat: number): void;
  /** A recording of the confirmed ticks. */
  save(): Uint8Array<ArrayBuffer>;
}

/** How many packets a second go to each peer while no button changes, and how many checksums are taken. */
const QUIET_PACKET_RATE = 30;
const CHECKSUM_RATE = 2;

class RollbackPeer<World> extends Outbox implements Peer<World> {
  position = 0;
  firstRun = false;
  waiting = false;
  readonly confirmed: { tick: number; world: World };

  readonly #simulation: Simulation<Definitions, World>;
  readonly #options: PeerOptions<Definitions, World>;
  readonly #mesh: Mesh;
  readonly #local: LocalPlayer;
  readonly #final: Timeline<World>;
  readonly #predicted: Timeline<World>;
  readonly #recorder: Recorder;
  readonly #checksums = new Checksums();
  /** In ticks. */
  readonly #checksumEvery: number;
  readonly #packetEvery: number;
  readonly #maxPrediction: number;
  readonly #timeout: number;
  #sincePacket = Infinity;

  constructor(simulation: Simulation<Definitions, World>, options: PeerOptions<Definitions, World>) {
    const { input, seat, players, data, inputDelay = 2, maxPrediction = 8, timeout = 5000 } = options;
    super(input);
    const { tickRate } = input;
    const [problem] = differences(simulation.actions, input.definitions, 'in the simulation', 'in the input');
    if (problem) refuse('input', input, `made from the simulation's actions: ${problem}`);
    this.#simulation = simulation;
    this.#options = options;
    this.#checksumEvery = Math.ceil(tickRate / CHECKSUM_RATE);
    // Batching ticks into fewer packets uses up the other peers' prediction window, so it is limited to a quarter of
    // that.
    this.#packetEvery = Math.floor(Math.min(tickRate / QUIET_PACKET_RATE, maxPrediction / 4));
    this.#maxPrediction = maxPrediction;
    this.#timeout = toTicks(timeout, tickRate);

    const format = new Format(simulation.actions, tickRate);
    this.#mesh = new Mesh(format, seat, players);
    const { logs } = this.#mesh;
    logs[seat].tick = inputDelay;
    // The game gets a copy of the data, as it will from the recording.
    const world = simulation.create(fromJson(toJson(data, 'data')));
    this.confirmed = { tick: 0, world };
    this.#final = new Timeline(simulation, logs, tickRate, world);
    this.#predicted = new Timeline(simulation, logs, tickRate, copyWorld(simulation, world));
    const checksum = simulation.checksum && (() => simulation.checksum?.(world));
    this.#recorder = recordWith(storedBlocks, this.#final.readers, { data, checksum });
    this.#takeChecksum();
    if (!sameSnapshot(input.snapshot, format.idle())) startAfresh(input);
    this.backlog.before.set(input.snapshot);
    this.#local = new LocalPlayer(input, format, this.backlog);
  }

  get world(): World {
    return this.#predicted.world;
  }

  get dropped(): number {
    return this.#local.dropped;
  }

  readonly tick = (until?: number, all?: boolean): void => {
    const mesh = this.#mesh;
    this.keep(this.input.tick(until, all));
    mesh.listen(this.#timeout);
    let edge = false;
    try {
      this.#settleLeavers();
      this.#correct();
      this.waiting = this.position - this.#final.tick >= this.#maxPrediction;
      if (!this.waiting) {
        edge = this.#local.play(mesh.logs[this.#options.seat]);
        this.#advance();
      }
      this.#compareChecksums();
    } finally {
      // The others must not take a peer for gone because its game threw.
      if (this.waiting) this.stats.dryTicks++;
      this.#measure();
      if (++this.#sincePacket >= this.#packetEvery || edge || this.waiting) this.#send();
    }
  };

  readonly receive = (seat: number, bytes: Uint8Array | ArrayBuffer): Receipt => this.#mesh.receive(seat, bytes);

  readonly disconnect = (seat: number): void => {
    oneOf([...this.#mesh.logs.keys()].filter((other) => other !== this.#options.seat))(seat, 'seat to disconnect');
    this.#mesh.drop(1 << seat);
  };

  readonly save = (): Uint8Array<ArrayBuffer> => this.#recorder.save();

  #settleLeavers(): void {
    const mesh = this.#mesh;
    for (let seat = mesh.settle(); seat >= 0; seat = mesh.settle())
      this.#options.onLeave?.(seat, mesh.logs[seat].tick + 1);
  }

  /** Rolls back if anything has arrived that was not predicted. */
  #correct(): void {
    const predicted = this.#predicted;
    const { logs } = this.#mesh;
    this.#confirm();
    let wrong = Infinity;
    for (const log of logs) wrong = Math.min(wrong, log.surprise);
    this.stats.rollback = Math.max(0, predicted.tick - wrong + 1);
    if (this.stats.rollback) predicted.follow(this.#final);
    for (const log of logs) log.surprise = Infinity;
    while (predicted.tick < this.position) predicted.step();
    this.#mesh.forget(this.#final.tick);
  }

  #advance(): void {
    this.position++;
    this.firstRun = true;
    try {
      this.#predicted.step();
    } finally {
      this.firstRun = false;
    }
    this.#confirm();
  }

  #confirm(): void {
    const final = this.#final;
    const mesh = this.#mesh;
    while (final.tick < Math.min(this.position, mesh.final)) {
      this.confirmed.tick++;
      try {
        final.step();
      } catch (error) {
        this.#recorder.stepThrew();
        throw error;
      }
      if (final.tick % this.#checksumEvery === 0) this.#takeChecksum();
      this.#options.onConfirm?.(final.world, final.tick);
    }
  }

  #takeChecksum(): void {
    const simulation = this.#simulation;
    const { tick, world } = this.#final;
    if (!simulation.checksum && !this.#options.onDesync) return;
    this.#checksums.add(
      tick,
      toChecksum(simulation.checksum ? simulation.checksum(world) : plainWorld(simulation, world)),
    );
  }

  #compareChecksums(): void {
    for (const remote of this.#mesh.remotes) {
      const desync = this.#checksums.compare(remote);
      if (desync) this.#options.onDesync?.(desync);
    }
  }

  #measure(): void {
    let ticks = 0;
    for (const { roundTrip } of this.#mesh.remotes) ticks = Math.max(ticks, roundTrip);
    this.stats.roundTrip = (ticks * 1000) / this.#options.input.tickRate;
    this.stats.depth = this.#local.depth;
    this.speed = 1 + this.#mesh.correction;
  }

  /** A closed connection may throw, and the other peers still need their packets. */
  #send(from = 0, remotes = this.#mesh.remotes): void {
    this.#sincePacket = 0;
    if (from === remotes.length) return;
    try {
      this.#options.send(remotes[from].seat, this.#mesh.packetFor(remotes[from], this.#checksums.latest));
    } finally {
      this.#send(from + 1, remotes);
    }
  }
}

/** A match starts from the snapshot of a new input, so one that was used before, as in a lobby, goes back to that. */
function startAfresh(input: Input): void {
  const { paused } = input;
  handOver(createReader(input.definitions, { tickRate: input.tickRate }), input);
  if (paused) input.pause();
}

/** Plays a deterministic game with one to three others, by rollback. */
export function createPeer<Of extends Definitions, World>(
  simulation: Simulation<Of, World>,
  options: PeerOptions<NoInfer<Of>, NoInfer<World>>,
): Peer<World> {
  checkPeerOptions(simulation, options);
  return new RollbackPeer<World>(simulation, options);
}
