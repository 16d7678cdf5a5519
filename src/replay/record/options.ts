import { TickwiseError } from '../../core/check/error.js';
import { anything, ofType, shape } from '../../core/check/rules.js';
import { type Duration, duration, toTicks } from '../../core/reader/duration.js';
import type { OwnBytes } from '../file/chunk.js';

export interface RecordOptions {
  /** The game's own plain data, such as its seed and version. */
  readonly data?: unknown;
  /** Gives the game's state as plain data, for a recording that starts in mid-game. */
  state?(): unknown;
  /** Sums up the game's state: a 32-bit integer, or any plain data, which is then hashed. */
  checksum?(): unknown;
  /** Default 1000 ms, counted in ticks at `tickRate`. With `{ ticks: 1 }`, `verify` names the very tick. */
  readonly checksumEvery?: Duration;
  /** Keeps at least this much, and forgets what is older. It needs `state`. */
  readonly keepLast?: Duration;
  /** Gets the file piece by piece. A promise holds back the next piece. After a throw or a rejection, the piece comes again. */
  onChunk?(bytes: OwnBytes): unknown;
  /** Gets what `state`, `checksum` or `onChunk` threw, and is told when the file is full. Default: `console.error`. */
  onError?(error: unknown): void;
  /** The longest that a chunk stays open. Default 60 s. */
  readonly chunkEvery?: Duration;
}

/** How long something lasts: until both this many ticks and this much `elapsed()` time have passed. */
export interface Period {
  readonly ticks: number;
  readonly ms: number;
}

/** The options' durations. */
export interface Schedule {
  /** In ticks, since a file places its checksums by them. 0 for no checksums. */
  readonly checksumEvery: number;
  readonly chunk: Period;
  /** How long each segment is, unless there is one that never ends, and how many are kept. */
  readonly segment?: Period;
  readonly segments: number;
}

/** What is kept is in this many segments, so about a quarter more than was asked for may be there. */
const SEGMENTS = 4;

export function toSchedule(options: RecordOptions, tickRate: number, realTime: boolean): Schedule {
  const callback = ofType('function');
  const durations = { checksumEvery: duration, keepLast: duration, chunkEvery: duration };
  shape({ data: anything, state: callback, checksum: callback, onChunk: callback, onError: callback, ...durations })(
    options,
    'record options',
  );
  const { keepLast } = options;
  const conflict =
    (options.checksumEvery !== undefined && !options.checksum && 'checksumEvery needs a checksum function') ||
    (keepLast !== undefined && !options.state && 'keepLast needs a state function, for the game to start from') ||
    (keepLast !== undefined && options.onChunk && 'keepLast forgets chunks, so it cannot go with onChunk');
  if (conflict) throw new TickwiseError('invalid', `Bad record options: ${conflict}.`);

  const ticks = (length: Duration): number => Math.max(1, toTicks(length, tickRate));
  const checksumEvery = options.checksum ? ticks(options.checksumEvery ?? 1000) : 0;
  /** One of so many equal parts of a duration. Counted in ticks, it is a multiple of `unit`. */
  const period = (length: Duration, parts = 1, unit = 1): Period =>
    realTime && typeof length === 'number'
      ? { ticks: 1, ms: length / parts }
      : { ticks: Math.ceil(ticks(length) / parts / unit) * unit, ms: 0 };
  const chunk = period(options.chunkEvery ?? 60_000);
  if (keepLast === undefined) return { checksumEvery, chunk, segments: 1 };
  // Any segment may become the start of the file, where a checksum is due.
  const segment = period(keepLast, SEGMENTS, checksumEvery || 1);
  const whole = segment.ms ? SEGMENTS : Math.ceil(ticks(keepLast) / segment.ticks);
  return { checksumEvery, chunk, segment, segments: whole + 1 };
}
