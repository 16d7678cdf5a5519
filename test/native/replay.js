import { loadRecording, simulate, verify } from 'tickwise/replay';
import * as sim from '../../examples/lane-dodger/sim.ts';

/** Checks a Lane Dodger file, and lists the lanes that the car took. */
export function replay(bytes) {
  const recording = loadRecording(Uint8Array.from(bytes));
  const playback = simulate(recording, sim);
  const lanes = [0];
  while (playback.tick()) if (playback.world.lane !== lanes.at(-1)) lanes.push(playback.world.lane);
  return { verdict: verify(recording, sim), game: playback.world, lanes };
}
