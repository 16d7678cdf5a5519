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

/** The kept run, unless it was driven on another road or under other rules. */
export function loadBestRun(sim: typeof LaneDodger, seed: number): BestRun | undefined {
  try {
    const recording = loadRecording(Uint8Array.from(JSON.parse(localStorage.getItem(KEY) ?? '[]')));
    const sameRoad = (recording.data as { seed: number }).seed === seed;
    return sameRoad && verify(recording, sim).ok ? bestRunFrom(recording, sim) : undefined;
  } catch {
    // Nothing is kept yet, or it is damaged, or storage is forbidden: there is no ghost.
    return undefined;
  }
}

export function keepBestRun(file: Uint8Array, sim: typeof LaneDodger): BestRun {
  try {
    localStorage.setItem(KEY, JSON.stringify([...file]));
  } catch {
    // With storage full or forbidden, the ghost lasts until the page closes.
  }
  return bestRunFrom(loadRecording(file), sim);
}
