import { TickwiseError } from '../../core/check/error.js';
import { anything, flag, range, refuse, shape } from '../../core/check/rules.js';
import type { Definitions, SettingsOf } from '../../core/definition.js';
import { clockOf, type Layout } from '../../core/snapshot/layout.js';
import { LIMITS, type Limited, type Limits, lowerLimits } from '../file/limits.js';
import { type Allowed, type AllowedSettings, checkAllowed, type Range, rangeRule } from './allowed.js';

/** The rules of a ranked run. They are the caller's, and nothing in a file changes them. */
export interface JudgeOptions<Of extends Definitions = Definitions> {
  /** What `create` is given, such as the seed that the server handed out. */
  readonly data?: unknown;
  readonly tickRate: number;
  /** A longer run is refused unplayed. With `elapsed()` this bounds its time, as so many ticks at `tickRate`. */
  readonly maxTicks: number;
  /** Default 1. */
  readonly players?: number;
  /** The settings that a player may choose, and within what. Any other is the game's own. */
  readonly settings?: { readonly [Name in keyof Of]?: { readonly [Key in keyof SettingsOf<Of[Name]>]?: Allowed } };
  /** With `elapsed()`: how short and how long a tick may be, in milliseconds. */
  readonly frameTime?: Range;
  /** In place of the simulation's. */
  readonly skipsPausedTicks?: boolean;
  /** In place of those that follow from `maxTicks`, for a game whose files hold megabytes of `data` or `state`. */
  readonly limits?: Partial<Limits>;
}

export function checkOptions(options: JudgeOptions, layout: Layout): void {
  const rules = {
    data: anything,
    tickRate: range(1, 1000),
    maxTicks: range(0, LIMITS.ticks, true),
    players: range(1, LIMITS.players, true),
    settings: (allowed: unknown) => checkAllowed(allowed as AllowedSettings, layout),
    frameTime: rangeRule,
    skipsPausedTicks: flag,
    limits: (limits: unknown) => void lowerLimits(limits as Limits),
  };
  shape(rules, 'tickRate', 'maxTicks')(options, 'judge options');
  if (options.frameTime && !clockOf(layout)) refuse('frameTime', options.frameTime, 'for a game with no elapsed()');
}

/** In milliseconds. */
const longestRun = ({ maxTicks, tickRate }: JudgeOptions): number => (maxTicks * 1000) / tickRate;

export function unfair(reason: string): never {
  throw new TickwiseError('unfair', `This recording ${reason}.`);
}

export function checkDuration(ms: number, options: JudgeOptions): void {
  const longest = longestRun(options);
  // Each frame's length is rounded to a microsecond.
  if (ms > longest + 1) unfair(`lasts more than the ${+(longest / 1000).toFixed(3)} s that maxTicks allows`);
}

/** Room for a header and for changes of settings. */
const JSON_BYTES = 2 * 2 ** 20;
/** The most that a tick takes beside its row: chunks of its own, a checksum and a mark. */
const TICK_BYTES = 128;

/** The most that an honest file of `maxTicks` could need, so that the cost of loading one has a bound too. */
export function limitsFor(options: JudgeOptions, layout: Layout): Limits {
  const { players = 1, limits } = options;
  // With `elapsed()` a tick is a frame, and no display shows more than one a millisecond.
  const maxTicks = clockOf(layout) ? Math.min(LIMITS.ticks, Math.ceil(longestRun(options))) : options.maxTicks;
  const jsonBytes = limits?.jsonBytes ?? JSON_BYTES;
  const bytes = jsonBytes + maxTicks * (TICK_BYTES + 3 * layout.length * players);
  const forJson = { jsonBytes, values: jsonBytes >> 2, objects: jsonBytes >> 4 };
  const needed = { ...forJson, chunks: 3 * maxTicks + 2, marks: maxTicks, bytes, unpackedBytes: bytes };
  const capped = Object.entries(needed).map(([name, most]) => [name, Math.min(most, LIMITS[name as Limited])]);
  return lowerLimits({ ...Object.fromEntries(capped), ...limits, ticks: maxTicks });
}
