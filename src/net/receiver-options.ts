import { anything, ofType, range } from '../core/check/rules.js';
import { type Duration, duration } from '../core/reader/duration.js';

export interface ReceiverOptions {
  /** The same as the player's input has. Default 60. */
  readonly tickRate?: number;
  /** The least depth to aim for, in ticks. Jitter raises it. Default 2. */
  readonly target?: number;
  /** A press that is older than this when its turn comes is dropped and counted. Default: none is. */
  readonly maxAge?: Duration;
  /** Says whether a player may have these changes to an action's settings. Default: any that are valid. */
  allowSettings?(action: string, changes: Readonly<Record<string, unknown>>): boolean;
}

export const RECEIVER_RULES = {
  tickRate: anything,
  target: range(1, 60),
  maxAge: duration,
  allowSettings: ofType('function'),
};
