import { range, refuse } from '../../core/check/rules.js';
import type { Actions, Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import type { Tickable } from '../../core/loop/loop.js';
import type { Reader } from '../../core/reader/reader.js';
import { checkSameActions } from '../file/actions.js';
import { contentsOf, type Recording } from '../file/recording.js';
import { Cursor } from './cursor.js';
import { checkSuccessor, handOver } from './hand-over.js';
import { faithfulRun } from './pauses.js';
import type { Simulation } from './simulation.js';

/** Plays a recording. A loop can drive it as it would an input. */
export interface Player<Of extends Definitions = Definitions> extends Tickable {
  /** The first player's. These objects stay the same, so they can be destructured once. */
  readonly actions: Actions<Of>;
  /** One for each player. */
  readonly readers: readonly Reader<Of>[];
  /** How many ticks have been played. */
  readonly position: number;
  readonly length: number;
  /** How many milliseconds have been played. */
  readonly time: number;
  /** The recorded game was paused on this tick. */
  readonly inPause: boolean;
  /** The last call of `tick()` found no tick to play. */
  readonly ended: boolean;
  /** How fast a loop plays it, from 0.001 to 1000. */
  speed: number;
  /** The recorded rate times `speed`. With `elapsed()` it follows the length of the next tick. */
  readonly tickRate: number;
  /** Plays one tick, or returns false at the end. */
  tick(): boolean;
  /** Goes to where `position` ticks have been played, or to the nearer end. */
  seek(position: number): void;
  /** Lets a live input, or one for each player, go on from this tick. It resumes them. */
  handOver(inputs: Input<Of> | readonly Input<Of>[]): void;
}

/** A player whose `tick()` and `seek()` also step the game. */
export interface Playback<Of extends Definitions = Definitions, World = unknown> extends Player<Of> {
  /** A seek may replace it, so read it anew each time. */
  readonly world: World;
  /** Makes `tick()` run through a pause at once. Default false. */
  skipPauses: boolean;
}

/** However long the recording, no more copies of the world are kept. */
const MOST_KEYFRAMES = 128;

/** With a `stride`, it takes a keyframe after every so many ticks, so that a seek need not start over. */
function createPlayback<Of extends Definitions>(
  cursor: Cursor & { readonly world?: unknown },
  toStart: () => void,
  stride = 0,
): Playback<Of> {
  const readers = cursor.readers as readonly Reader<Of>[];
  const { length } = cursor.file;
  const keyframes: (() => void)[] = [];
  let speed = 1;
  let ended = false;
  let skipPauses = false;

  function playOne(): boolean {
    if (stride && cursor.position === keyframes.length * stride) keyframes.push(cursor.bookmark());
    return cursor.tick();
  }

  const playback = {
    actions: readers[0].actions,
    readers,
    length,
    paused: false,
    get skipPauses() {
      return skipPauses;
    },
    set skipPauses(value) {
      skipPauses = value;
    },
    get ended() {
      return ended;
    },
    get world() {
      return cursor.world;
    },
    get position() {
      return cursor.position;
    },
    get time() {
      return cursor.time;
    },
    get inPause() {
      return cursor.inPause;
    },
    get tickRate() {
      return cursor.tickRate * speed;
    },
    get speed() {
      return speed;
    },
    set speed(value) {
      range(0.001, 1000)(value, 'speed');
      speed = value;
    },
    tick(): boolean {
      ended = !playOne();
      while (skipPauses && cursor.position < length && cursor.inPause) playOne();
      return !ended;
    },
    seek(position: number): void {
      if (typeof position !== 'number' || Number.isNaN(position)) refuse('position', position, 'a number');
      const target = Math.min(length, Math.max(0, Math.round(position)));
      const nearest = keyframes.length ? Math.min(keyframes.length - 1, Math.floor(target / stride)) : 0;
      ended = false;
      if (target < cursor.position || nearest * stride > cursor.position) (keyframes[nearest] ?? toStart)();
      while (cursor.position < target) playOne();
    },
    pause(): void {
      playback.paused = true;
    },
    resume(): void {
      playback.paused = false;
    },
    handOver(inputs: Input | readonly Input[]): void {
      const all = [inputs].flat();
      if (all.length !== readers.length) refuse('number of inputs', all.length, 'that of the players', readers.length);
      for (const [i, input] of all.entries()) checkSuccessor(readers[i], input);
      for (const [i, input] of all.entries()) handOver(readers[i], input);
    },
  };
  return playback;
}

/** Gives the recorded actions tick by tick, under the recorded settings. It throws if `actions` are other ones. */
export function play<Of extends Definitions>(recording: Recording, actions: Of): Player<Of> {
  const file = contentsOf(recording);
  checkSameActions(file.definitions, actions);
  const cursor = new Cursor(file);
  return createPlayback(cursor, cursor.bookmark());
}

/** Plays a recording through its game. */
export function simulate<Of extends Definitions, World>(
  recording: Recording,
  simulation: Simulation<Of, World>,
): Playback<Of, World> {
  const run = faithfulRun(recording, simulation);
  const stride = simulation.save && Math.ceil(Math.max(recording.tickRate, recording.length / MOST_KEYFRAMES));
  const toStart = run.bookmark(() => run.firstWorld());
  return createPlayback<Of>(run, toStart, stride) as Playback<Of, World>;
}
