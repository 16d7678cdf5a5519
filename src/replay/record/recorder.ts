import type { Elapsed } from '../../core/actions/elapsed.js';
import { TickwiseError } from '../../core/check/error.js';
import { observe, type Readable, readerOf } from '../../core/reader/reader.js';
import { clockOf } from '../../core/snapshot/layout.js';
import { describe } from '../file/actions.js';
import type { Deflate, OwnBytes } from '../file/chunk.js';
import { ChunkWriter, type TickMark } from '../file/chunk-writer.js';
import { checkActionsAndPlayers, takeHeader } from '../file/header.js';
import { checkLimit, describeLimit } from '../file/limits.js';
import { returnedBy, toChecksum, toJson } from '../file/values.js';
import { LatestTick } from './latest-tick.js';
import { type RecordOptions, toSchedule } from './options.js';
import { toPlayers } from './players.js';
import { SettingsLog } from './settings-log.js';
import { PieceStream } from './stream.js';

export interface Recorder {
  /** How many ticks `save()` would give. */
  readonly length: number;
  /** After `stop()`, or after `onError` was told why it cannot go on. It can still be saved. */
  readonly stopped: boolean;
  /** The file so far. It takes a last checksum, so call it after a step and not in the middle of one. Recording goes on. */
  save(): OwnBytes;
  /** Closes the open chunk, as when the page is hidden, and gives `onChunk` all that it has not yet taken. */
  flush(): Promise<void>;
  /** Takes a last checksum and ends the stream. As with `flush`, the promise waits for those of `onChunk`. */
  stop(): Promise<void>;
  /** For a game that catches the error of its own step, which a recorder cannot see. No checksum holds after it. */
  stepThrew(): void;
}

const isPaused = (player: Readable): boolean => !!(player as { paused?: boolean }).paused;

/** `record`, with the compression left to the caller, so that tickwise/net needs no dependency. */
export function recordWith(deflate: Deflate, inputs: Readable | readonly Readable[], options: RecordOptions): Recorder {
  const players = toPlayers(inputs);
  checkActionsAndPlayers(describe(players[0].definitions), players.length);
  const { layout } = readerOf(players[0]);
  const clockSlot = clockOf(layout);
  const clock = clockSlot && (players[0].actions[clockSlot.name] as Elapsed);
  const { checksumEvery, chunk, segment, segments } = toSchedule(options, players[0].tickRate, !!clock);
  const data = options.data === undefined ? undefined : toJson(options.data, 'data');
  const { length } = layout;
  checkLimit('snapshotBytes', length);
  const row = new Uint8Array(length * players.length);
  const writerOptions = {
    chunkTicks: chunk.ms ? Infinity : chunk.ticks,
    segments,
    deflate,
    rowLength: row.length,
    streamed: !!options.onChunk,
  };
  const writer = new ChunkWriter(writerOptions);
  const stream = new PieceStream((bytes) => options.onChunk?.(bytes), report);
  const settings = new SettingsLog(players);
  const latest = new LatestTick();

  const everyone = 2 ** players.length - 1;
  /** A bit for each player who has had this tick. */
  let ticked = 0;
  let ticks = 0;
  /** The `elapsed()` time since the open chunk began, and the ticks and time since the segment did. */
  const age = { chunkMs: 0, ticks: 0, ms: 0 };
  /** The tick for which `prepare` last ran. */
  let prepared = -1;
  /** The game's checksum after `prepared` ticks, if one was taken. Once stopped, the last one. */
  let checksum: number | undefined;
  let beganPaused = false;
  let stopped = false;
  /** Why there is no header, and so no file. */
  let failure: { readonly error: unknown } | undefined;
  /** The game's `state` or `checksum` is running, and may call the recorder. */
  let asking = false;
  let stopAsked = false;

  /** Callbacks run inside the inputs' tick. An error that got out of it would cost the game its step. */
  function report(error: unknown): void {
    try {
      (options.onError ?? console.error)(error);
    } catch (second) {
      console.error(second);
    }
  }

  function ask(name: 'state' | 'checksum'): unknown {
    asking = true;
    try {
      return returnedBy(name, options[name]?.());
    } finally {
      asking = false;
    }
  }

  const isChecksumDue = (): boolean => checksumEvery > 0 && ticks % checksumEvery === 0;
  const takeChecksum = (): number | undefined => options.checksum && toChecksum(ask('checksum'));

  function begin(target: ChunkWriter): void {
    const header = takeHeader(players, checksumEvery, data, options.state && toJson(ask('state'), 'state'));
    target.begin(header);
    age.ticks = age.ms = 0;
    settings.promise(header.settings);
  }

  /**
   * Runs just before a tick. Only then has the game surely finished the last step, whose `consume()` calls a save must
   * include.
   */
  function prepare(): void {
    latest.end(players.every(isPaused));
    const due = isChecksumDue();
    try {
      checksum = due || latest.touchesPause ? takeChecksum() : undefined;
      const note = latest.mark(checksum, false);
      if (note) writer.mark(note);
      latest.forget();
      const isOld = segment && age.ticks >= segment.ticks && age.ms >= segment.ms;
      if (!ticks || (isOld && (due || !checksumEvery))) begin(writer);
      prepared = ticks;
    } catch (error) {
      // It would throw again on every tick.
      if (!ticks) failure = { error };
      finish(undefined);
      report(error);
    }
    beganPaused = players.every(isPaused);
    if (stopAsked) stop();
  }

  /** How a file that ended now would end. */
  function ending(): [checksum: number | undefined, note?: TickMark] {
    if (asking || latest.beforeStep) return [undefined, latest.mark(undefined, true)];
    let last: number | undefined;
    try {
      if (!latest.threw) last = takeChecksum();
    } catch {
      // After a crash `checksum` may throw too, and that is when the recording is needed most.
    }
    // `keepLast` is for crash reports, where the last step may have thrown unseen. Keep its checksum only if it surely
    // finished.
    return [segment && !latest.over ? undefined : last, latest.mark(last, true)];
  }

  function beforeTick(index: number): void {
    if (stopped) return;
    if (ticked & (1 << index)) fail(`player ${index} ticked twice before the others ticked once`);
    if (prepared < ticks && !ticked) prepare();
  }

  function countTick(): void {
    ticks++;
    age.ticks++;
    if (!clock) return;
    age.ms += clock.ms;
    age.chunkMs += clock.ms;
    if (!chunk.ms || age.chunkMs < chunk.ms) return;
    age.chunkMs = 0;
    writer.cut();
  }

  function afterTick(index: number, snapshot: Uint8Array): void {
    if (stopped) return;
    ticked |= 1 << index;
    const isWhole = ticked === everyone;
    if (isWhole) ticked = 0;
    // A recorder that was started by another observer missed the start of this tick, and waits for the next.
    if (prepared < ticks) return;
    for (let at = 0; at < length; at++) row[index * length + at] = snapshot[at];
    settings.look(index);
    if (!isWhole) return;
    const change = settings.takeChange();
    if (change) writer.tune(change);
    writer.add(row, isChecksumDue() ? checksum : undefined);
    countTick();
    latest.begin(beganPaused, checksum);
    if (players.every(isPaused)) latest.pause();
    latest.beforeStep = true;
    const { nearLimit } = writer;
    if (nearLimit) {
      finish(undefined);
      const message = `The recording has stopped, near a file's limit of ${describeLimit(nearLimit)}. It can be saved.`;
      report(new TickwiseError('limit', message));
    }
    const piece = writer.takePiece();
    if (piece) stream.offer(piece);
    latest.beforeStep = false;
  }

  function finish(last: number | undefined, note?: TickMark): void {
    stopped = true;
    checksum = last;
    for (const leave of leaves) leave();
    latest.stopWatching?.();
    if (failure) return;
    if (note) writer.mark(note);
    writer.end(last);
    stream.offer(writer.takePiece());
  }

  function fail(reason: string): never {
    finish(undefined);
    throw new TickwiseError('invalid', `The recording has stopped, because ${reason}.`);
  }

  function stop(): Promise<void> {
    stopAsked = true;
    if (stopped || asking) return stream.offer();
    // With no tick yet, there is no header either. `prepare` comes back here.
    if (prepared < 0) prepare();
    else finish(...ending());
    return stream.idle;
  }

  function takeFile(): OwnBytes {
    if (failure) throw failure.error;
    if (stopped) return writer.toFile(checksum);
    if (prepared >= 0) return writer.toFile(...ending());
    if (asking) throw new TickwiseError('invalid', 'There is nothing to save until state() and checksum() return.');
    // The real start is still to come, with the first tick.
    const empty = new ChunkWriter(writerOptions);
    begin(empty);
    return empty.toFile(takeChecksum());
  }

  const leaves = players.map((player, index) =>
    observe(player, {
      beforeTick: () => beforeTick(index),
      afterTick: (snapshot) => afterTick(index, snapshot),
      stepped: (threw) => latest.end(players.every(isPaused), threw),
      changed() {
        if (players.every(isPaused)) latest.pause();
      },
      restored() {
        if (prepared >= 0) fail(`player ${index} was restored or handed over. Record only ticks that are final`);
      },
    }),
  );
  // Without checksums, a step that threw changes nothing in the file.
  if (options.checksum) latest.watchErrors();

  return {
    get length() {
      return writer.length;
    },
    get stopped() {
      return stopped;
    },
    save() {
      const file = takeFile();
      if (stopAsked && !stopped) stop();
      return file;
    },
    flush() {
      writer.cut();
      return stream.offer(writer.takePiece());
    },
    stop,
    stepThrew() {
      latest.threw ||= ticks > 0;
    },
  };
}
