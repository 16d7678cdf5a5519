import { TickwiseError } from '../../core/check/error.js';
import type { Actions, Definitions } from '../../core/definition.js';
import { createReader, type Reader, readerOf } from '../../core/reader/reader.js';
import { DOWN, PRESENT, PRESS_FLIP, RELEASE_FLIP, readLane } from '../../core/snapshot/bits.js';
import { clockOf, type Layout, layOut } from '../../core/snapshot/layout.js';
import { baselineOf } from '../file/baseline.js';
import { ChangeReader } from '../file/changes.js';
import { STILL } from '../file/marks.js';
import { contentsOf, loadRecording, type Recording, toBytes } from '../file/recording.js';
import { printable } from '../file/refusal.js';
import { unpack } from '../file/unpack.js';
import { toChecksum } from '../file/values.js';
import { RecordingCursor } from '../play/cursor.js';
import { checkSimulation, type Simulation } from '../play/simulation.js';
import { type AllowedSettings, admitSettings } from './allowed.js';
import { checkOptions, type JudgeOptions, limitsFor } from './options.js';

export type Judgement<World = unknown> =
  | { readonly ok: true; readonly world: World; readonly ticks: number }
  | { readonly ok: false; readonly reason: string };

function unfair(reason: string): never {
  throw new TickwiseError('unfair', `This recording ${reason}.`);
}

function baselinesOf(recording: Recording, layout: Layout): Uint8Array[] {
  const { header, spans } = contentsOf(recording);
  const changes = new ChangeReader(layout.length * recording.players);
  if (spans.length) changes.start(unpack(spans[0].chunk));
  if (changes.due === 0) changes.change();
  return header.saves.map((_, player) => baselineOf(header, layout, changes.row, player));
}

/**
 * A reader that trusts none of the file's saved state. It still needs the snapshot before tick 1, since presses and
 * motion are differences. That is applied after an empty tick, so that no press is read from it.
 */
function freshReader(actions: Definitions, tickRate: number, before: Uint8Array): Reader {
  const reader = createReader(actions, { tickRate });
  if (before.some((byte, at) => byte !== (at ? 0 : PRESENT))) {
    reader.apply(new Uint8Array(before.length));
    reader.apply(before);
  }
  return reader;
}

/** Whether `test` holds for a lane of some player, given its bits now and those that flipped with this tick. */
function someLane(
  { slots }: Layout,
  readers: readonly Reader[],
  earlier: readonly Uint8Array[],
  test: (bits: number, flips: number) => unknown,
): boolean {
  return readers.some((reader, player) =>
    slots.some(({ nibble, lanes }) => {
      for (let at = nibble; at < nibble + lanes; at++) {
        const bits = readLane(readerOf(reader).before, at);
        if (test(bits, bits ^ readLane(earlier[player], at))) return true;
      }
      return false;
    }),
  );
}

const isPhantomPress = (bits: number, flips: number): boolean =>
  (flips & (PRESS_FLIP | RELEASE_FLIP)) === PRESS_FLIP && !(bits & DOWN);

const isInUse = (bits: number, flips: number): number => (bits & DOWN) | (flips & PRESS_FLIP);

/** Plays the whole recording in `world`, or throws the reason not to. */
function playOut<World>(
  recording: Recording,
  simulation: Simulation<Definitions, World>,
  world: World,
  options: JudgeOptions,
): void {
  const { tickRate, players = 1, frameTime } = options;
  if (recording.players !== players) unfair(`has ${recording.players} players, and the game has ${players}`);
  if (recording.tickRate !== tickRate) unfair(`has a tickRate of ${recording.tickRate}, and the game has ${tickRate}`);

  const layout = layOut(simulation.actions);
  const baselines = baselinesOf(recording, layout);
  const allowed = (options.settings ?? {}) as AllowedSettings;
  const cursor = new RecordingCursor(recording, simulation.actions, {
    reader: (player) => freshReader(simulation.actions, tickRate, baselines[player]),
    settings: (recorded) => admitSettings(recorded, allowed, layout, tickRate),
  });
  const { readers } = cursor;
  const actions = readers.map((reader) => reader.actions as Actions<Definitions>);
  const clockName = clockOf(layout)?.name ?? '';
  const earlier = readers.map(() => new Uint8Array(layout.length));
  const checksum = (): number | undefined => simulation.checksum && toChecksum(simulation.checksum(world));

  function checkFrameTimes(tick: number): void {
    for (let i = 0; frameTime && i < players; i++) {
      const { ms } = actions[i][clockName] as { ms: number };
      // A length is stored in whole microseconds, with the rest carried over.
      if (ms > frameTime.min - 0.0015 && ms < frameTime.max + 0.0015) continue;
      unfair(`has a frame of ${ms} ms on tick ${tick}, and the game allows ${frameTime.min} to ${frameTime.max}`);
    }
  }

  for (let tick = 1; tick <= recording.length; tick++) {
    for (let i = 0; i < players; i++) earlier[i].set(readerOf(readers[i]).before);
    cursor.tick();
    if (tick === 1 && someLane(layout, readers, earlier, isPhantomPress))
      unfair('begins with a press that nobody made');
    if (options.skipsPausedTicks && cursor.inPause) {
      // Otherwise a cheat could charge a shot while the game is paused.
      if (someLane(layout, readers, earlier, isInUse)) unfair(`has input during a pause, on tick ${tick}`);
      continue;
    }
    checkFrameTimes(tick);

    // If the recorded game skipped this step, running it would give an honest player a wrong score. Refuse the file
    // instead.
    const { mark } = cursor;
    const wasStill = mark?.start === tick - 1 && mark.flags & STILL && checksum() === mark.checksum;
    try {
      simulation.step(world, ...actions);
    } catch (error) {
      unfair(`makes the game throw on tick ${tick}: ${String(error).slice(0, 300)}`);
    }
    if (wasStill && checksum() !== mark.checksum) {
      unfair(`skips the step for a pause on tick ${tick}. With skipsPausedTicks, a tick that begins paused may`);
    }
  }
}

/**
 * Plays a stranger's file by the game's own rules. It takes only the snapshots from it, and gives the world that they
 * lead to. It throws for bad options, and never for what is in the file.
 */
export function judge<Of extends Definitions, World>(
  bytes: Uint8Array | ArrayBuffer,
  simulation: Simulation<Of, World>,
  options: JudgeOptions<NoInfer<Of>>,
): Judgement<World> {
  checkSimulation(simulation);
  const layout = layOut(simulation.actions);
  const rules = options as JudgeOptions;
  checkOptions(rules, layout);
  const file = toBytes(bytes);
  const limits = limitsFor(rules, layout);
  // A copy, or a game that plays in its `data` would start the next run where this one ended.
  const world = simulation.create(structuredClone(options.data));
  try {
    const recording = loadRecording(file, { limits });
    playOut<World>(recording, simulation, world, rules);
    return { ok: true, world, ticks: recording.length };
  } catch (error) {
    return { ok: false, reason: printable(error instanceof TickwiseError ? error.message : String(error)) };
  }
}
