import { anything, ofType, range, shape } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import { type Duration, duration } from '../../core/reader/duration.js';
import { checkSimulation, type Simulation } from '../../replay/play/simulation.js';
import type { Desync } from './checksums.js';

export interface PeerOptions<Of extends Definitions = Definitions, World = unknown> {
  /** The local player. Its tick rate is the match's. */
  readonly input: Input<Of>;
  /** This peer's place among the players, from 0. */
  readonly seat: number;
  /** From 2 to 4. */
  readonly players: number;
  /** Plain data for `simulation.create`, such as a seed. All peers must give the same. */
  readonly data?: unknown;
  /** Sends a packet to another peer. It may be lost, doubled or late. The array is yours. */
  send(seat: number, bytes: Uint8Array<ArrayBuffer>): void;
  /** Called once for each peer whose confirmed world differs from this one's. */
  onDesync?(desync: Desync): void;
  /** Called once for each tick, when it is final, with the confirmed world after it. */
  onConfirm?(world: World, tick: number): void;
  /** Called when the peers have agreed that a seat is empty from `tick` on. */
  onLeave?(seat: number, tick: number): void;
  /** For how many ticks the local player's input is held back, so that it has time to travel. Default 2. */
  readonly inputDelay?: number;
  /** How many ticks the world may run ahead of what is confirmed. Then the peer waits. Default 8. */
  readonly maxPrediction?: number;
  /** After how long a silence another peer has left. Default 5000 ms. */
  readonly timeout?: Duration;
}

export function checkPeerOptions(simulation: Simulation, options: PeerOptions): void {
  checkSimulation(simulation);
  const callback = ofType('function');
  const callbacks = { send: callback, onDesync: callback, onConfirm: callback, onLeave: callback };
  const timing = { inputDelay: range(0, 30, true), maxPrediction: range(1, 60, true), timeout: duration };
  const match = { input: anything, seat: anything, players: range(2, 4, true), data: anything };
  shape({ ...match, ...callbacks, ...timing }, 'input', 'seat', 'players', 'send')(options, 'peer options');
  range(0, options.players - 1, true)(options.seat, 'peer options.seat');
}
