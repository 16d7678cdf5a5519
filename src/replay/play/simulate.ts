import type { Definitions } from '../../core/definition.js';
import type { Recording } from '../file/recording.js';
import { startRun } from './pauses.js';
import { createPlayer, type Player } from './play.js';
import type { Keyframe } from './run.js';
import type { Simulation } from './simulation.js';

/** A player whose `tick()` and `seek()` also step the game. */
export interface Playback<Of extends Definitions = Definitions, World = unknown> extends Player<Of> {
  /** A seek may replace it, so read it anew each time. */
  readonly world: World;
  /** Makes `tick()` run through a pause at once. Default false. */
  skipPauses: boolean;
}

/** However long the recording, no more copies of the world are kept. */
const MOST_KEYFRAMES = 128;

/** Plays a recording through its game. */
export function simulate<Of extends Definitions, World>(
  recording: Recording,
  simulation: Simulation<Of, World>,
): Playback<Of, World> {
  const run = startRun<World>(recording, simulation);
  const { cursor } = run;
  const stride = Math.ceil(Math.max(recording.tickRate, recording.length / MOST_KEYFRAMES));
  /** One after every `stride` ticks, as far as the recording has been played. */
  const keyframes: Keyframe[] = [];

  const player = createPlayer<Of>(cursor, {
    tick() {
      if (simulation.save && cursor.position === keyframes.length * stride) keyframes.push(run.keyframe());
      return run.tick();
    },
    approach(position) {
      const keyframe = keyframes.at(Math.min(keyframes.length - 1, Math.floor(position / stride)));
      if (position < cursor.position || (keyframe && keyframe.bookmark.position > cursor.position)) run.goTo(keyframe);
    },
  });
  const playOne = player.tick;
  const inPause = (): boolean => cursor.inPause || !!simulation.paused?.(run.world);
  const playback = Object.assign(player, {
    skipPauses: false,
    tick(): boolean {
      const played = playOne();
      while (playback.skipPauses && cursor.position < cursor.length && inPause()) playOne();
      return played;
    },
  });
  return Object.defineProperties(playback, {
    world: { get: () => run.world, enumerable: true },
    inPause: { get: inPause },
  }) as Playback<Of, World>;
}
