import { anything, ofType, range, shape } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import { type Duration, duration } from '../../core/reader/duration.js';
import type { OwnBytes } from '../../replay/file/chunk.js';
import { checkSimulation, type Simulation } from '../../replay/play/simulation.js';
import type { AllowSettings } from '../settings-gate.js';

/** Two peers' worlds differ after the same confirmed tick. */
export interface Desync {
  /** The other peer. */
  readonly seat: number;
  /** The first tick at which a difference was seen. It arose since the last checksum that was compared. */
  readonly tick: number;
  readonly local: number;
  readonly remote: number;
}

/** A peer or a spectator has taken the confirmed world of another peer. */
export interface Resync {
  /** How many ticks that world has had. */
  readonly tick: number;
  /** This peer had played on apart from the others, and what it confirmed meanwhile is undone. */
  readonly split: boolean;
}

/** What a peer and a spectator both take. */
export interface MatchOptions<World = unknown> {
  /** From 2 to 4. */
  readonly players: number;
  /** Sends a packet to a player or a spectator. It may be lost, doubled or late. The array is yours. */
  send(seat: number, bytes: OwnBytes): void;
  /** Called once for each tick, when it is final, with the confirmed world after it. */
  onConfirm?(world: World, tick: number): void;
  /** Called when a seat is confirmed to be empty from `tick` on. */
  onLeave?(seat: number, tick: number): void;
  /** Called when a seat that was empty is confirmed to have its player from `tick` on. */
  onJoin?(seat: number, tick: number): void;
  /** Called when the world has been replaced by another peer's. The ticks in between get no other call. */
  onResync?(resync: Resync): void;
}

export interface PeerOptions<Of extends Definitions = Definitions, World = unknown> extends MatchOptions<World> {
  /** The local player. Its tick rate is the match's. */
  readonly input: Input<Of>;
  /** This peer's place among the players, from 0. */
  readonly seat: number;
  /** Plain data for `simulation.create`, such as a seed. All peers give the same, and the next match has other data. */
  readonly data?: unknown;
  /** The settings that a player may change. All peers give the same. Default: none. */
  readonly allowSettings?: AllowSettings<Of>;
  /** Called once for each peer whose confirmed world differs from this one's. */
  onDesync?(desync: Desync): void;
  /** For how many ticks the local player's input is held back, so that it has time to travel. Default 2. */
  readonly inputDelay?: number;
  /** How many ticks the world may run ahead of what is confirmed. Then the peer waits. Default 8. */
  readonly maxPrediction?: number;
  /** For how long a peer that cannot be reached is waited for. Default 5000 ms. */
  readonly timeout?: Duration;
}

export interface SpectatorOptions<World = unknown> extends MatchOptions<World> {
  /** That of the players' inputs. Default 60. */
  readonly tickRate?: number;
}

function matchRules() {
  const callback = ofType('function');
  const events = { onConfirm: callback, onLeave: callback, onJoin: callback, onResync: callback };
  return { players: range(2, 4, true), send: callback, ...events };
}

export function checkPeerOptions(simulation: Simulation, options: PeerOptions): void {
  checkSimulation(simulation);
  const timing = { inputDelay: range(0, 30, true), maxPrediction: range(1, 60, true), timeout: duration };
  const own = {
    input: anything,
    seat: anything,
    data: anything,
    allowSettings: anything,
    onDesync: ofType('function'),
  };
  shape({ ...own, ...matchRules(), ...timing }, 'input', 'seat', 'players', 'send')(options, 'peer options');
  range(0, options.players - 1, true)(options.seat, 'peer options.seat');
}

export function checkSpectatorOptions(simulation: Simulation, options: SpectatorOptions): void {
  checkSimulation(simulation);
  shape({ ...matchRules(), tickRate: anything }, 'players', 'send')(options, 'spectator options');
}
