import { TickwiseError } from '../../core/check/error.js';
import { observe, type Readable, readerOf } from '../../core/reader/reader.js';
import { describe } from '../file/actions.js';
import { checkCast, type Header } from '../file/header.js';
import { settingsOf } from '../file/settings.js';
import { toChecksum, toJson } from '../file/values.js';
import { ChunkWriter } from './chunk-writer.js';
import { type RecordOptions, toSchedule } from './options.js';
import { toPlayers } from './players.js';

export interface Recorder {
  /** How many ticks `save()` would give. */
  readonly length: number;
  /** After `stop()`, after an error, or near the limits of a file. What it has can still be saved. */
  readonly stopped: boolean;
  /** The file so far. It takes a last checksum, so call it after the tick's step. Recording goes on. */
  save(): Uint8Array<ArrayBuffer>;
  /** Closes the open chunk and gives it to `onChunk`, as when the page is hidden. */
  flush(): void;
  /** Takes a last checksum, leaves the inputs and ends the stream. */
  stop(): void;
}

/** Records an input or a reader, or one for each player, from the next tick on. */
export function record(inputs: Readable | readonly Readable[], options: RecordOptions = {}): Recorder {
  const players = toPlayers(inputs);
  const { tickRate, definitions } = players[0];
  const actions = describe(definitions);
  checkCast(actions, players.length);
  const { checksumEvery, stretchTicks, ...chunking } = toSchedule(options, tickRate);
  const data = options.data === undefined ? undefined : toJson(options.data, 'data');
  const { length } = readerOf(players[0]).layout;
  const row = new Uint8Array(length * players.length);
  const writerOptions = { ...chunking, rowLength: row.length, onChunk: options.onChunk };
  const writer = new ChunkWriter(writerOptions);

  const settings = players.map(settingsOf);
  const everyone = 2 ** players.length - 1;
  // A bit for each player: who has had this tick, and whose settings may have changed.
  let ticked = 0;
  let touched = 0;
  let retuned = false;
  let ticks = 0;
  /** The tick for which `prepare` last ran. */
  let prepared = -1;
  let checksum: number | undefined;
  let stopped = false;

  const takeChecksum = (): number | undefined => options.checksum && toChecksum(options.checksum());

  /** A crash may leave the game unable to sum itself up, and that is when its recording is wanted most. */
  function takeLastChecksum(): number | undefined {
    try {
      return takeChecksum();
    } catch {
      return undefined;
    }
  }

  const takeHeader = (): Header => ({
    tickRate,
    actions,
    settings: players.map(settingsOf),
    saves: players.map((player) => [...player.save()]),
    checksumEvery,
    data,
    state: options.state && toJson(options.state(), 'state'),
  });

  /** Only now is the game done with the last tick, and its `consume()` calls are part of what a save holds. */
  function prepare(): void {
    try {
      if (!ticks || (stretchTicks && ticks % stretchTicks === 0)) writer.begin(takeHeader());
      prepared = ticks;
      checksum = checksumEvery && ticks % checksumEvery === 0 ? takeChecksum() : undefined;
    } catch (error) {
      // It would throw again on every tick, and the game would stand still.
      finish(undefined);
      throw error;
    }
  }

  function beforeTick(index: number): void {
    const bit = 1 << index;
    if (ticked & bit) fail(`player ${index} ticked twice before the others ticked once`);
    if (prepared < ticks) prepare();
    if (!(touched & bit)) return;
    touched ^= bit;
    const now = settingsOf(players[index]);
    retuned ||= JSON.stringify(now) !== JSON.stringify(settings[index]);
    settings[index] = now;
  }

  function afterTick(index: number, snapshot: Uint8Array): void {
    // A recorder that was started by another observer missed the first half of this tick.
    if (prepared < ticks || stopped) return;
    for (let at = 0; at < length; at++) row[index * length + at] = snapshot[at];
    ticked |= 1 << index;
    if (ticked !== everyone) return;
    if (retuned) writer.tune(settings);
    writer.add(row, checksum);
    ticked = 0;
    retuned = false;
    ticks++;
    if (writer.full) finish(undefined);
    writer.send();
  }

  function finish(last: number | undefined): void {
    stopped = true;
    checksum = last;
    for (const leave of leaves) leave();
    if (prepared < 0) writer.begin(takeHeader());
    prepared = ticks;
    writer.end(last);
    writer.send();
  }

  function fail(reason: string): never {
    finish(undefined);
    throw new TickwiseError('invalid', `The recording has stopped, because ${reason}.`);
  }

  const leaves = players.map((player, index) =>
    observe(player, {
      beforeTick: () => beforeTick(index),
      afterTick: (snapshot) => afterTick(index, snapshot),
      changed() {
        touched |= 1 << index;
      },
      restored() {
        if (prepared >= 0) fail(`player ${index} was restored or handed over. Record only ticks that are final`);
      },
    }),
  );

  return {
    get length() {
      return writer.length;
    },
    get stopped() {
      return stopped;
    },
    save() {
      if (prepared >= 0) return writer.toFile(stopped ? checksum : takeLastChecksum());
      // The real start is still to come, with the first tick.
      const empty = new ChunkWriter(writerOptions);
      empty.begin(takeHeader());
      return empty.toFile(takeChecksum());
    },
    flush() {
      writer.cut();
      writer.send();
    },
    stop() {
      if (!stopped) finish(takeLastChecksum());
    },
  };
}
