import { range, refuse } from '../../core/check/rules.js';
import type { Actions, Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import type { Tickable } from '../../core/loop/loop.js';
import type { Reader } from '../../core/reader/reader.js';
import type { Recording } from '../file/recording.js';
import { RecordingCursor } from './cursor.js';
import { checkSuccessor, handOver } from './hand-over.js';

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

/** What a player moves: the readers alone, or a game with them. */
export interface Transport {
  tick(): boolean;
  /** Goes to some position at or before `position`, from which to play on. */
  approach(position: number): void;
}

export function createPlayer<Of extends Definitions>(cursor: RecordingCursor, transport: Transport): Player<Of> {
  const readers = cursor.readers as readonly Reader<Of>[];
  let speed = 1;
  let ended = false;
  let paused = false;

  return {
    actions: readers[0].actions,
    readers,
    length: cursor.length,
    get position() {
      return cursor.position;
    },
    get time() {
      return cursor.time;
    },
    get inPause() {
      return cursor.inPause;
    },
    get ended() {
      return ended;
    },
    get paused() {
      return paused;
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
    tick() {
      ended = !transport.tick();
      return !ended;
    },
    seek(position) {
      if (typeof position !== 'number' || Number.isNaN(position)) refuse('position', position, 'a number');
      const target = Math.min(cursor.length, Math.max(0, Math.round(position)));
      ended = false;
      transport.approach(target);
      while (cursor.position < target) transport.tick();
    },
    pause() {
      paused = true;
    },
    resume() {
      paused = false;
    },
    handOver(inputs) {
      const all = [inputs].flat() as Input[];
      if (all.length !== readers.length) refuse('number of inputs', all.length, 'that of the players', readers.length);
      for (const [i, input] of all.entries()) checkSuccessor(readers[i], input);
      for (const [i, input] of all.entries()) handOver(readers[i], input);
    },
  };
}

/** Gives the recorded actions tick by tick, under the recorded settings. It throws if `actions` are other ones. */
export function play<Of extends Definitions>(recording: Recording, actions: Of): Player<Of> {
  const cursor = new RecordingCursor(recording, actions);
  return createPlayer(cursor, {
    tick: () => cursor.tick(),
    approach(position) {
      if (position < cursor.position) cursor.goTo(cursor.start);
    },
  });
}
