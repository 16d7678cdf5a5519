import type { Definitions } from '../../core/definition.js';
import { createReader, type Reader, readerOf } from '../../core/reader/reader.js';
import { readInt } from '../../core/snapshot/bits.js';
import { clockOf, layOut } from '../../core/snapshot/layout.js';
import { checkSameActions } from '../file/actions.js';
import { ChangeReader } from '../file/changes.js';
import type { Chunk } from '../file/chunk.js';
import { FrameTimes } from '../file/frame-times.js';
import { BEGAN_PAUSED, type Mark, markAt } from '../file/marks.js';
import { type Contents, checksumsBefore, contentsOf, type Recording } from '../file/recording.js';
import { applySettings, type Settings } from '../file/settings.js';
import { unpack, unpackJson } from '../file/unpack.js';

/** A position to come back to. It holds the readers' saves, so take it when the game is done with the tick. */
export interface Bookmark {
  readonly position: number;
  readonly microseconds: number;
  readonly span: number;
  readonly at: number;
  readonly due: number;
  readonly row: Uint8Array;
  readonly saves: readonly Uint8Array[];
}

/** Replaces what a cursor would take from the file, for `judge`, which does not trust it. */
interface Overrides {
  /** Makes a player's reader as it is before tick 1. */
  reader?(player: number): Reader;
  /** Gives the settings to play by. */
  settings?(recorded: Settings): Settings;
}

/** In microseconds. A tick that took no time has no rate, so it is played as one of this length. */
const SHORTEST = 100;

/** Feeds a recording to a reader for each player. Only one chunk is unpacked at a time. */
export class RecordingCursor {
  /** How many ticks have been played. */
  position = 0;
  /** Each player's, as they are now. */
  settings: readonly Settings[];
  readonly readers: readonly Reader[];
  readonly length: number;
  readonly start: Bookmark;

  readonly #contents: Contents;
  readonly #overrides: Overrides;
  readonly #changes: ChangeReader;
  /** Each player's part of the row. */
  readonly #snapshots: readonly Uint8Array[];
  /** The span of the last tick played, or -1, and the positions that it lies between. */
  #span = -1;
  #from = 0;
  #to = 0;
  #settingsChunk: Chunk | undefined;

  // For a recording with `elapsed()`.
  readonly #times: FrameTimes | undefined;
  #microseconds = 0;
  /** Reads one tick ahead to find its length, and the position from which it last did. */
  readonly #lookahead: ChangeReader;
  #lookedAheadAt = -1;
  #nextLength = 0;

  constructor(recording: Recording, actions: Definitions, overrides: Overrides = {}) {
    this.#overrides = overrides;
    this.#contents = contentsOf(recording);
    const { definitions, tickRate } = recording;
    checkSameActions(definitions, actions);
    const { settings, saves } = this.#contents.header;
    const layout = layOut(definitions);
    const { length } = layout;
    const clock = clockOf(layout);
    this.#times = clock && new FrameTimes(clock);
    this.#lookahead = new ChangeReader(length * saves.length);
    this.length = recording.length;
    this.settings = settings;
    this.#changes = new ChangeReader(length * saves.length);
    this.#snapshots = saves.map((_, i) => this.#changes.row.subarray(i * length, (i + 1) * length));
    this.readers = saves.map((save, i) => {
      const own = overrides.reader?.(i);
      const reader = own ?? createReader(definitions, { tickRate });
      this.#tune(reader, settings[i]);
      if (!own) reader.restore(Uint8Array.from(save));
      return reader;
    });
    this.start = this.bookmark();
  }

  /** How many milliseconds have been played. */
  get time(): number {
    return this.#times ? this.#microseconds / 1000 : (this.position * 1000) / this.readers[0].tickRate;
  }

  /** The mark on the last tick played. */
  get mark(): Mark | undefined {
    return markAt(this.#contents.marks, this.position);
  }

  /** The recorded inputs were paused when the last tick played began. */
  get inPause(): boolean {
    return !!((this.mark?.flags ?? 0) & BEGAN_PAUSED);
  }

  /** The rate at which the next tick would take as long as it did live. */
  get tickRate(): number {
    if (!this.#times || this.position === this.length) return this.readers[0].tickRate;
    if (this.#lookedAheadAt !== this.position) {
      const lookahead = this.#lookahead;
      const entering = this.position === this.#to;
      if (entering) lookahead.start(unpack(this.#contents.spans[this.#span + 1].chunk));
      else lookahead.follow(this.#changes);
      if (lookahead.due === (entering ? 0 : this.position - this.#from)) lookahead.change();
      this.#lookedAheadAt = this.position;
      this.#nextLength = this.#lengthUntil(lookahead.row);
    }
    return 1e6 / Math.max(SHORTEST, this.#nextLength);
  }

  /** Plays one tick, or returns false at the end. */
  tick(): boolean {
    const changes = this.#changes;
    if (this.position === this.#to) {
      if (this.position === this.length) return false;
      this.#enter(this.#span + 1);
    }
    if (this.position++ - this.#from === changes.due) changes.change();
    if (this.#times) this.#microseconds += this.#lengthUntil(changes.row);
    for (let i = 0; i < this.readers.length; i++) this.readers[i].apply(this.#snapshots[i]);
    return true;
  }

  /** The game's checksum after `position` ticks, if one was recorded. */
  checksum(): number | undefined {
    const { header, spans, lastChecksum } = this.#contents;
    const { position } = this;
    const every = header.checksumEvery;
    if (position === this.length) return lastChecksum.length ? readInt(lastChecksum, 0, 4) >>> 0 : undefined;
    if (!every || position % every) return undefined;
    const { chunk, start } = spans[position === this.#to ? this.#span + 1 : this.#span];
    return readInt(chunk.checksums, (position / every - checksumsBefore(start, every)) * 4, 4) >>> 0;
  }

  bookmark(): Bookmark {
    const { at, due, row } = this.#changes;
    const saves = this.readers.map((reader) => reader.save());
    return {
      position: this.position,
      microseconds: this.#microseconds,
      span: this.#span,
      at,
      due,
      row: row.slice(),
      saves,
    };
  }

  goTo(bookmark: Bookmark): void {
    const changes = this.#changes;
    if (bookmark.span !== this.#span) this.#enter(bookmark.span);
    this.position = bookmark.position;
    this.#microseconds = bookmark.microseconds;
    changes.at = bookmark.at;
    changes.due = bookmark.due;
    changes.row.set(bookmark.row);
    for (const [i, reader] of this.readers.entries()) reader.restore(bookmark.saves[i]);
  }

  #lengthUntil(row: Uint8Array): number {
    this.#times?.from(readerOf(this.readers[0]).before);
    return this.#times?.until(row) ?? 0;
  }

  #enter(index: number): void {
    const { header, spans } = this.#contents;
    const span = index < 0 ? undefined : spans[index];
    this.#span = index;
    this.#from = span?.start ?? 0;
    this.#to = this.#from + (span?.chunk.ticks ?? 0);
    if (span) this.#changes.start(unpack(span.chunk));
    if (span?.settings === this.#settingsChunk) return;
    this.#settingsChunk = span?.settings;
    this.settings = span?.settings ? (unpackJson(span.settings) as Settings[]) : header.settings;
    for (const [i, reader] of this.readers.entries()) this.#tune(reader, this.settings[i]);
  }

  #tune(reader: Reader, recorded: Settings): void {
    applySettings(reader, this.#overrides.settings?.(recorded) ?? recorded);
  }
}
