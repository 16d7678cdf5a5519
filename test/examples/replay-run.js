import { loadRecording, simulate, verify } from 'tickwise/replay';
import * as sim from '../../examples/lane-dodger/sim.ts';

/** Checks a Lane Dodger file against the checksums in it, in whichever engine imports this. */
export function replayRun(bytes) {
  const recording = loadRecording(Uint8Array.from(bytes));
  const playback = simulate(recording, sim);
  playback.seek(playback.length);
  return { verdict: verify(recording, sim), game: playback.world };
}
