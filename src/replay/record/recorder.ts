import type { Elapsed } from '../../core/actions/elapsed.js';
import { TickwiseError } from '../../core/check/error.js';
import { observe, type Readable, readerOf } from '../../core/reader/reader.js';
import { clockOf } from '../../core/snapshot/layout.js';
import type { OwnBytes } from '../file/chunk.js';
import { type Settings, settingsOf, takeHeader } from '../file/header.js';
import { describeLimit } from '../file/limits.js';
import { ENDED_PAUSED, THREW, type TickMark } from '../file/marks.js';
import { returnedBy, toChecksum, toJson } from '../file/values.js';
import { LatestTick } from './latest-tick.js';
import { type RecordOptions, toSchedule } from './options.js';
import { toPlayers } from './players.js';
import { createStream } from './stream.js';
import { type Deflate, FileWriter } from './writer.js';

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
  const readers = players.map((player) => readerOf(player));
  const [{ layout }] = readers;
  const clockSlot = clockOf(layout);
  const clock = clockSlot && (players[0].actions[clockSlot.name] as Elapsed);
  const schedule = toSchedule(options, players[0].tickRate, !!clock);
  const { checksumEvery } = schedule;
  const data = options.data === undefined ? undefined : toJson(options.data, 'data');
  const { length } = layout;
  const row = new Uint8Array(length * players.length);
  const writer = new FileWriter(deflate, schedule, row.length);
  const offer = createStream((bytes) => options.onChunk?.(bytes), report);
  const latest = new LatestTick();

  /** A bit for each player who has had this tick. */
  let ticked = 0;
  let ticks = 0;
  /** The tick for which `prepare` last ran, and the game's checksum then, if one was taken. */
  let prepared = -1;
  let checksum: number | undefined;
  let beganPaused = false;
  /** The settings that the file has, and the options that each reader was last seen to obey. */
  let settings: readonly Settings[] = [];
  const obeyed = readers.map((reader) => reader.obeyed);
  let retuned = true;
  /** Why there is no header, and so no file. */
  let failure: { readonly error: unknown } | undefined;
  /** The game's `state` or `checksum` is running, and may call the recorder. */
  let asking = false;
  /** The inputs have ticked and the recorder has not yet returned, so the step is still to come. */
  let beforeStep = false;
  let stopAsked = false;
  let stopped = false;

  const isChecksumDue = (): boolean => checksumEvery > 0 && ticks % checksumEvery === 0;
  const takeChecksum = (): number | undefined => options.checksum && toChecksum(ask('checksum'));
  const send = (): Promise<void> => offer(options.onChunk && writer.takePiece());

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

  function begin(target: FileWriter): void {
    const state = options.state && toJson(ask('state'), 'state');
    if (!ticks) settings = players.map((player) => settingsOf(player));
    target.begin(takeHeader(players, { settings, checksumEvery, data, state }));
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
      writer.mark(latest.mark(checksum, false));
      latest.flags = 0;
      if (!ticks || ((due || !checksumEvery) && writer.isSegmentOver)) begin(writer);
      prepared = ticks;
    } catch (error) {
      // It would throw again on every tick.
      if (!ticks) failure = { error };
      finish();
      report(error);
    }
    beganPaused = players.every(isPaused);
  }

  /** How a file that ended now would end. */
  function ending(): [checksum: number | undefined, note?: TickMark] {
    if (asking || beforeStep) return [undefined, latest.mark(undefined, true)];
    let last: number | undefined;
    try {
      if (!(latest.flags & THREW)) last = takeChecksum();
    } catch {
      // After a crash `checksum` may throw too, and that is when the recording is needed most.
    }
    // `keepLast` is for crash reports, where the last step may have thrown unseen. Keep its checksum only if it surely
    // finished.
    return [schedule.segment && !latest.over ? undefined : last, latest.mark(last, true)];
  }

  function beforeTick(index: number): void {
    if (stopped) return;
    if (ticked & (1 << index)) fail(`player ${index} ticked twice before the others ticked once`);
    if (prepared < ticks && !ticked) prepare();
    if (stopAsked) stop();
  }

  /** The file gets the settings that each reader really went by, whenever in a tick `configure` was called. */
  function logSettings(): void {
    const now = players.map((player, index) => settingsOf(player, obeyed[index]));
    if (JSON.stringify(now) !== JSON.stringify(settings)) writer.tune(now);
    settings = now;
    retuned = false;
  }

  function afterTick(index: number, snapshot: Uint8Array): void {
    if (stopped) return;
    ticked |= 1 << index;
    if (ticked === (1 << players.length) - 1) ticked = 0;
    // A recorder that was started by another observer missed the start of this tick, and waits for the next.
    if (prepared < ticks) return;
    for (let at = 0; at < length; at++) row[index * length + at] = snapshot[at];
    retuned ||= obeyed[index] !== readers[index].obeyed;
    obeyed[index] = readers[index].obeyed;
    if (ticked) return;

    if (retuned) logSettings();
    writer.add(row, isChecksumDue() ? checksum : undefined, clock ? clock.ms : 0);
    ticks++;
    latest.begin(beganPaused, checksum);
    notePause();
    beforeStep = true;
    if (writer.nearLimit) {
      const limit = describeLimit(writer.nearLimit);
      finish();
      report(
        new TickwiseError('limit', `The recording has stopped, near a file's limit of ${limit}. It can be saved.`),
      );
    }
    const piece = options.onChunk && writer.takePiece();
    if (piece) offer(piece);
    beforeStep = false;
  }

  function notePause(): void {
    if (players.every(isPaused)) latest.saw(ENDED_PAUSED);
  }

  function finish(last?: number, note?: TickMark): Promise<void> {
    for (const leave of leaves) leave();
    latest.watchErrors(false);
    if (!stopped && !failure) writer.end(last, note);
    stopped = true;
    return send();
  }

  function fail(reason: string): never {
    finish();
    throw new TickwiseError('invalid', `The recording has stopped, because ${reason}.`);
  }

  /** While `state` or `checksum` runs, it only asks for the stop. Their caller comes back here. */
  function stop(): Promise<void> {
    stopAsked = true;
    // With no tick yet, there is no header either.
    if (prepared < 0 && !asking && !stopped) prepare();
    return asking || stopped ? send() : finish(...ending());
  }

  function takeFile(): OwnBytes {
    if (failure) throw failure.error;
    if (stopped) return writer.toFile();
    if (prepared >= 0) return writer.toFile(...ending());
    if (asking) throw new TickwiseError('invalid', 'There is nothing to save until state() and checksum() return.');
    // The real start is still to come, with the first tick.
    const empty = new FileWriter(deflate, schedule, row.length);
    begin(empty);
    return empty.toFile(takeChecksum());
  }

  const leaves = players.map((player, index) =>
    observe(player, {
      beforeTick: () => beforeTick(index),
      afterTick: (snapshot) => afterTick(index, snapshot),
      stepped: (threw) => latest.end(players.every(isPaused), threw),
      changed: notePause,
      restored() {
        if (prepared >= 0) fail(`player ${index} was restored or handed over. Record only ticks that are final`);
      },
    }),
  );
  // Without checksums, a step that threw changes nothing in the file.
  if (options.checksum) latest.watchErrors(true);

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
      return send();
    },
    stop,
    stepThrew() {
      if (ticks) latest.flags |= THREW;
    },
  };
}
