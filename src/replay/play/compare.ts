import { BEGAN_PAUSED, ENDED_PAUSED, MAY_HAVE_THROWN, type Mark, SAVED_IN_TICK, STILL, THREW } from '../file/marks.js';
import { checksumAt } from '../file/recording.js';
import type { Run } from './run.js';

/** Ticks count from 1, and tick 0 is the start. */
export type Verdict =
  | {
      readonly ok: true;
      readonly ticks: number;
      /** How many checksums were compared. */
      readonly checked: number;
      /** The recorded game threw on this tick and went on, so no checksum from there on was compared. */
      readonly threwAt?: number;
    }
  | {
      readonly ok: false;
      /** The first tick after which the checksums differ, or in which the game threw. */
      readonly tick: number;
      /** The last tick after which they agreed, if any. The fault lies after it. */
      readonly lastGood: number | undefined;
      readonly expected?: number;
      readonly actual?: number;
      /** What the game threw, in place of the two checksums. */
      readonly error?: unknown;
      /** Names what may be the cause, such as a pause between `lastGood` and `tick`. */
      readonly message?: string;
    };

export type OnProgress = ((part: number) => void) | undefined;

export const PROGRESS_EVERY = 64;

/** Steps the game. If it throws, that is the verdict, and not an error of the check. */
export function attempt(run: Run, lastGood: number | undefined): Verdict | undefined {
  try {
    run.tick();
    return undefined;
  } catch (error) {
    return { ok: false, tick: run.position, lastGood, error };
  }
}

/** A run that has been played to its end, or to its first fault. */
export interface Replayed {
  readonly run: Run;
  readonly verdict: Verdict;
  /** The last checksum is of the world before the last step. */
  readonly savedBeforeStep?: boolean;
}

const BEFORE_LAST_STEP =
  "The last checksum fits the world before the last step. Unless that step has changed, the game saved between its input's tick and its step: save after the step.";

function namePause(marks: readonly Mark[], lastGood: number, tick: number): string | undefined {
  const pauses = marks.filter(({ flags }) => flags & (BEGAN_PAUSED | ENDED_PAUSED));
  const index = pauses.findIndex(({ start, end }) => end >= lastGood && start < tick);
  if (index < 0) return undefined;
  // One pause may be several marks in a row.
  let [first, last] = [index, index];
  while (pauses[first - 1]?.end === pauses[first].start) first--;
  while (pauses[last + 1]?.start === pauses[last].end) last++;
  const when = `The input was paused from tick ${pauses[first].start + 1} to ${pauses[last].end}.`;
  return `${when} During a pause, either call step or leave the world as it is, as skipsPausedTicks says.`;
}

/** Plays a run to its end, or to the first checksum that differs. */
export function compare(run: Run, onProgress?: OnProgress): Replayed {
  const { length, marks, version } = run.file;
  /** A step that threw left the world half changed, so no checksum holds from that tick on. */
  let threwAt = (marks.find(({ flags }) => flags & THREW)?.start ?? Infinity) + 1;
  let checked = 0;
  let lastGood: number | undefined;
  let beforeLastStep: number | undefined;
  let savedBeforeStep = false;

  /** The checksum of a pause in which the world did not change. Comparing its first and last tick is enough. */
  function checksumInPause(): number | undefined {
    const { mark, position } = run;
    const atEdge = mark && mark.flags & STILL && (position === mark.start + 1 || position === mark.end);
    return atEdge && position < length ? mark.checksum : undefined;
  }

  function check(tick: number, expected: number): Verdict | undefined {
    const actual = run.checksum();
    const fitsBefore = actual !== expected && beforeLastStep === expected;
    // Files from before version 3 do not say where in the last tick they were saved.
    savedBeforeStep = fitsBefore && (version < 3 || !!((run.mark?.flags ?? 0) & SAVED_IN_TICK));
    if (actual === expected || savedBeforeStep) {
      lastGood = tick;
      checked++;
      return undefined;
    }
    const since = lastGood ?? 0;
    const crash = marks.find(({ start, end, flags }) => flags & MAY_HAVE_THROWN && start < tick && end > since);
    if (crash) {
      threwAt = Math.max(crash.start, since) + 1;
      return undefined;
    }
    const message = namePause(marks, since, tick) ?? (fitsBefore ? BEFORE_LAST_STEP : undefined);
    return { ok: false, tick, lastGood, expected, actual, ...(message && { message }) };
  }

  for (let tick = 0; ; tick++) {
    const expected =
      tick < threwAt && run.simulation.checksum ? (checksumAt(run.file, tick) ?? checksumInPause()) : undefined;
    const differs = expected === undefined ? undefined : check(tick, expected);
    if (differs) return { run, verdict: differs };
    if (tick === length) break;
    if (tick % PROGRESS_EVERY === 0) onProgress?.(tick / length);
    if (tick === length - 1 && checked) beforeLastStep = run.checksum();
    const thrown = attempt(run, lastGood);
    if (thrown) return { run, verdict: thrown };
  }
  return { run, verdict: { ok: true, ticks: length, checked, ...(threwAt <= length && { threwAt }) }, savedBeforeStep };
}
