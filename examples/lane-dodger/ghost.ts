import { loadRecording, type Playback, type Recording, simulate, verify } from 'tickwise/replay';
import type * as LaneDodger from './sim.js';

const KEY = 'lane-dodger-best';

export type Ghost = Playback<typeof LaneDodger.actions, LaneDodger.Game>;

export interface BestRun {
  readonly score: number;
  /** A new playback of it, to tick beside the live game. */
  ghost(): Ghost;
}

function bestRunFrom(recording: Recording, sim: typeof LaneDodger): BestRun {
  const whole = simulate(recording, sim);
  whole.seek(whole.length);
  return { score: whole.world.score, ghost: () => simulate(recording, sim) };
}

/** The better of two runs, or the first if they tie. */
const better = (one?: BestRun, other?: BestRun): BestRun | undefined =>
  (other?.score ?? 0) > (one?.score ?? 0) ? other : one;

function load(key: string, sim: typeof LaneDodger, seed: number): BestRun | undefined {
  try {
    const recording = loadRecording(Uint8Array.from(JSON.parse(localStorage.getItem(key) ?? '[]')));
    const sameRoad = (recording.data as { seed: number }).seed === seed;
    return sameRoad && verify(recording, sim).ok ? bestRunFrom(recording, sim) : undefined;
  } catch {
    // Nothing is kept yet, or it is damaged, or storage is forbidden: there is no ghost.
    return undefined;
  }
}

/** The run kept for this road, unless it was driven under other rules. Version 0.1.0 kept one run, under `KEY`. */
export const loadBestRun = (sim: typeof LaneDodger, seed: number): BestRun | undefined =>
  better(load(`${KEY}-${seed}`, sim, seed), load(KEY, sim, seed));

/** Keeps the run if it beats `known` and what is stored, which another tab may have changed. Returns the best. */
export function keepIfBest(file: Uint8Array, sim: typeof LaneDodger, known?: BestRun): BestRun | undefined {
  const recording = loadRecording(file);
  const { seed } = recording.data as { seed: number };
  const run = bestRunFrom(recording, sim);
  const best = better(better(known, loadBestRun(sim, seed)), run);
  try {
    if (best === run) localStorage.setItem(`${KEY}-${seed}`, JSON.stringify([...file]));
  } catch {
    // With storage full or forbidden, the ghost lasts until the page closes.
  }
  return best;
}
