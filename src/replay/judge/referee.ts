import { TickwiseError } from '../../core/check/error.js';
import { show } from '../../core/check/show.js';
import type { Actions, Definitions } from '../../core/definition.js';
import { createReader, type Reader, readerOf } from '../../core/reader/reader.js';
import { DOWN, PRESENT, PRESS_FLIP, RELEASE_FLIP, readLane } from '../../core/snapshot/bits.js';
import { clockOf, type Layout, layOut } from '../../core/snapshot/layout.js';
import { sameSnapshot as sameBytes } from '../../core/snapshot/same.js';
import { baselineOf } from '../file/baseline.js';
import { ChangeReader } from '../file/changes.js';
import { contentsOf, type Recording } from '../file/recording.js';
import { settingsOf } from '../file/settings.js';
import { unpack } from '../file/unpack.js';
import { RecordingCursor } from '../play/cursor.js';
import type { Referee } from '../play/run.js';
import { type AllowedSettings, admitSettings } from './allowed.js';
import { type JudgeOptions, longestRun } from './options.js';

export function unfair(reason: string): never {
  throw new TickwiseError('unfair', `This recording ${reason}.`);
}

export function checkDuration(ms: number, options: JudgeOptions): void {
  const longest = longestRun(options);
  // Each frame's length is rounded to a microsecond.
  if (ms > longest + 1) unfair(`lasts more than the ${+(longest / 1000).toFixed(3)} s that maxTicks allows`);
}

/**
 * A reader that trusts none of the file's saved state. It still needs the snapshot before tick 1, since presses and
 * motion are differences. That is applied after an empty tick, so that no press is read from it.
 */
function freshReader(recording: Recording, actions: Definitions, player: number): Reader {
  const { header, spans } = contentsOf(recording);
  const layout = layOut(actions);
  const changes = new ChangeReader(layout.length * recording.players);
  if (spans.length) changes.start(unpack(spans[0].chunk));
  if (changes.due === 0) changes.change();
  const before = baselineOf(header, layout, changes.row, player);

  const reader = createReader(actions, { tickRate: recording.tickRate });
  if (before.some((byte, at) => byte !== (at ? 0 : PRESENT))) {
    reader.apply(new Uint8Array(before.length));
    reader.apply(before);
  }
  return reader;
}

/** Whether `test` holds for some lane, given its bits now and those that flipped with this tick. */
function someLane({ slots }: Layout, now: Uint8Array, before: Uint8Array, test: typeof isInUse): boolean {
  return slots.some(({ nibble, lanes }) => {
    for (let at = nibble; at < nibble + lanes; at++) {
      const bits = readLane(now, at);
      if (test(bits, bits ^ readLane(before, at))) return true;
    }
    return false;
  });
}

const isInUse = (bits: number, flips: number): boolean => !!(bits & DOWN || flips & PRESS_FLIP);
const isPhantomPress = (bits: number, flips: number): boolean =>
  (flips & (PRESS_FLIP | RELEASE_FLIP)) === PRESS_FLIP && !(bits & DOWN);

/** Gives the game our action, and does each of its reads and calls on the player's too, to see whether they agree. */
function shadowed(ours: object, theirs: object, onDifference: () => void): object {
  function agreed(first: unknown, second: unknown): unknown {
    if (first !== second && typeof first !== 'object') onDifference();
    return first;
  }
  return new Proxy(ours, {
    get(_, key) {
      const [first, second] = [Reflect.get(ours, key), Reflect.get(theirs, key)];
      if (typeof first !== 'function') return agreed(first, second);
      return (...given: unknown[]) => agreed(first.apply(ours, given), second.apply(theirs, given));
    },
  });
}

/** Why the game read something else from this action than the player's game did. */
function explainDifference(name: string, ours: Reader, theirs: Reader): string {
  const index = readerOf(ours).indexOf(name);
  const [own, recorded] = [ours, theirs].map((reader) => ({
    ...settingsOf(reader)[index],
    max: readerOf(reader).layout.slots[index].options.max,
  })) as Record<string, unknown>[];
  const key = Object.keys({ ...own, ...recorded }).find((key) => show(own[key], 3) !== show(recorded[key], 3));
  if (!key) return `began while "${name}" was held or buffered, or changed its settings. Start a run on a new input`;
  const values = `${show(recorded[key] ?? false, 3)}, and the game's is ${show(own[key] ?? false, 3)}`;
  return `was played with another ${key} of "${name}": ${values}. The option \`settings\` says what players may choose`;
}

/**
 * Reads a file by the game's own rules. A player who changed a setting, or began with a button held or buffered, saw
 * other values than these readers give. So such a file is also read as it was recorded, and is refused as soon as the
 * game looks at a value on which the two differ.
 */
export function createReferee(
  recording: Recording,
  actions: Definitions,
  world: unknown,
  options: JudgeOptions,
): Referee {
  const layout = layOut(actions);
  const allowed = (options.settings ?? {}) as AllowedSettings;
  const cursor = new RecordingCursor(recording, actions, {
    reader: (player) => freshReader(recording, actions, player),
    settings: (recorded) => admitSettings(recorded, allowed, layout, options.tickRate),
  });
  const { readers } = cursor;
  const asRecorded = new RecordingCursor(recording, actions);
  const mayDiffer =
    contentsOf(recording).spans.some((span) => span.settings) ||
    asRecorded.readers.some(
      (theirs, i) => theirs.fingerprint !== readers[i].fingerprint || !sameBytes(theirs.save(), readers[i].save()),
    );

  const players = readers.map((ours, player) => {
    if (!mayDiffer) return ours.actions;
    const theirs = asRecorded.readers[player];
    const entries = Object.entries(ours.actions).map(([name, action]) => {
      const onDifference = (): void => unfair(explainDifference(name, ours, theirs));
      return [name, shadowed(action as object, theirs.actions[name] as object, onDifference)];
    });
    return Object.fromEntries(entries) as Actions<Definitions>;
  });

  const clock = clockOf(layout);
  const times = readers.map(() => 0);
  const earlier = readers.map((reader) => readerOf(reader).before.slice());

  function checkTime(player: number, ms: number, skipped: boolean): void {
    const { min = 0, max = Infinity } = options.frameTime ?? {};
    times[player] += ms;
    checkDuration(times[player], options);
    // A length is stored in whole microseconds, with the rest carried over.
    if (skipped || (ms > min - 0.0015 && ms < max + 0.0015)) return;
    unfair(`has a frame of ${ms} ms on tick ${cursor.position}, and the game allows ${min} to ${max}`);
  }

  function check(skipped: boolean): void {
    if (mayDiffer) asRecorded.tick();
    for (const [player, reader] of readers.entries()) {
      const now = readerOf(reader).before;
      if (cursor.position === 1 && someLane(layout, now, earlier[player], isPhantomPress)) {
        unfair('begins with a press that nobody made');
      }
      // A cheat could otherwise charge a shot while the world stands still.
      if (skipped && someLane(layout, now, earlier[player], isInUse)) {
        unfair(`has input during a pause, on tick ${cursor.position}`);
      }
      earlier[player].set(now);
      if (clock) checkTime(player, (reader.actions[clock.name] as { ms: number }).ms, skipped);
    }
  }

  return { cursor, world, players, check };
}
