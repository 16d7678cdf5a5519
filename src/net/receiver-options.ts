import { anything, range } from '../core/check/rules.js';
import type { Definitions } from '../core/definition.js';
import { type Duration, duration } from '../core/reader/duration.js';
import type { AllowSettings } from './settings-gate.js';

export interface ReceiverOptions<Of extends Definitions = Definitions> {
  /** The same as the player's input has. Default 60. */
  readonly tickRate?: number;
  /** The least depth to aim for, in ticks. Jitter raises it. Default 2. */
  readonly target?: number;
  /** A press that is older than this when its turn comes is dropped and counted. Default 2000 ms. */
  readonly maxAge?: Duration;
  /** The settings that a player may change. Default: none. */
  readonly allowSettings?: AllowSettings<Of>;
}

export const RECEIVER_RULES = {
  tickRate: anything,
  target: range(1, 60),
  maxAge: duration,
  allowSettings: anything,
};
