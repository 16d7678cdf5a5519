import type { Definitions } from '../../core/definition.js';
import { BEGAN_PAUSED, ENDED_PAUSED, type Mark, STILL, THREW } from '../file/marks.js';
import { contentsOf, type Recording } from '../file/recording.js';
import { Run } from './run.js';
import type { Simulation } from './simulation.js';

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
      /** Names a pause that lies between `lastGood` and `tick`, and may be the cause. */
      readonly message?: string;
    };

export type OnProgress = ((part: number) => void) | undefined;

export const PROGRESS_EVERY = 64;

/** Steps the game. If it throws, that is the verdict, and not an error of the check. */
export function attempt(run: Run<unknown>, lastGood: number | undefined): Verdict | undefined {
  try {
    run.tick();
    return undefined;
  } catch (error) {
    return { ok: false, tick: run.cursor.position, lastGood, error };
  }
}

/** Plays a run to its end, or to the first checksum that differs. */
function compare(run: Run<unknown>, marks: readonly Mark[], onProgress: OnProgress): Verdict {
  const { cursor } = run;
  const { length } = cursor;
  const threw = marks.find(({ flags }) => flags & THREW);
  const trusted = threw?.start ?? length;
  let checked = 0;
  let lastGood: number | undefined;
  let beforeLastStep: number | undefined;

  /** The checksum of a pause in which the world did not change. Comparing its first and last tick is enough. */
  function checksumInPause(): number | undefined {
    const { mark, position } = cursor;
    const atEdge = mark && mark.flags & STILL && (position === mark.start + 1 || position === mark.end);
    return atEdge && position < length ? mark.checksum : undefined;
  }

  for (;;) {
    const tick = cursor.position;
    const expected = tick > trusted ? undefined : (cursor.checksum() ?? checksumInPause());
    if (expected !== undefined) {
      const actual = run.checksum();
      // A recorder cannot tell whether `save()` came before the last tick's step or after it.
      if (actual !== expected && beforeLastStep !== expected) return { ok: false, tick, lastGood, expected, actual };
      lastGood = tick;
      checked++;
    }
    if (tick === length) return { ok: true, ticks: length, checked, ...(threw && { threwAt: trusted + 1 }) };
    if (tick % PROGRESS_EVERY === 0) onProgress?.(tick / length);
    if (tick === length - 1 && checked) beforeLastStep = run.checksum();
    const thrown = attempt(run, lastGood);
    if (thrown) return thrown;
  }
}

/**
 * Some games step while their input is paused and some do not. An unchanged checksum does not say which, since it may
 * cover little of the world. So each rule is tried: a step is skipped if its mark has one of these flags.
 */
const SKIP_RULES = [0, BEGAN_PAUSED, ENDED_PAUSED, BEGAN_PAUSED | ENDED_PAUSED];

const mayHaveSkipped = (recording: Recording): boolean =>
  contentsOf(recording).marks.some(({ flags }) => flags & STILL);

/** The first of `SKIP_RULES` under which the checksums agree, or else the one under which they agree for longest. */
export function bestReplay<World>(
  recording: Recording,
  simulation: Simulation<Definitions, World>,
  onProgress?: OnProgress,
): { readonly skips: number; readonly verdict: Verdict } {
  const replay = (skips: number) => {
    const run = new Run(recording, simulation, skips);
    return { skips, verdict: compare(run, contentsOf(recording).marks, onProgress) };
  };
  let best = replay(SKIP_RULES[0]);
  for (const skips of mayHaveSkipped(recording) ? SKIP_RULES.slice(1) : []) {
    if (best.verdict.ok) break;
    const next = replay(skips);
    if (next.verdict.ok || next.verdict.tick > best.verdict.tick) best = next;
  }
  return best;
}

/** A run that skips the steps that the recorded game did. */
export function startRun<World>(recording: Recording, simulation: Simulation<Definitions, World>): Run<World> {
  const unsure = mayHaveSkipped(recording) && simulation?.checksum;
  return new Run(recording, simulation, unsure ? bestReplay(recording, simulation).skips : 0);
}
