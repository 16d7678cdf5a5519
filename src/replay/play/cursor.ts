import type { Definitions } from '../../core/definition.js';
import { createReader, type Reader } from '../../core/reader/reader.js';
import { readInt } from '../../core/snapshot/bits.js';
import { layOut } from '../../core/snapshot/layout.js';
import { checkSameActions } from '../file/actions.js';
import { ChangeReader } from '../file/changes.js';
import { type Chunk, unpack, unpackJson } from '../file/chunk.js';
import { type Contents, checksumsBefore, contentsOf, type Recording } from '../file/recording.js';
import { applySettings, type Settings } from '../file/settings.js';

/** A place to come back to. It holds the readers' saves, so take it when the game is done with the tick. */
export interface Mark {
  readonly position: number;
  readonly span: number;
  readonly at: number;
  readonly due: number;
  readonly row: Uint8Array;
  readonly saves: readonly Uint8Array[];
}

/** Feeds a recording to a reader for each player. Only one chunk is unpacked at a time. */
export class RecordingCursor {
  /** How many ticks have been played. */
  position = 0;
  /** Each player's, as they are now. */
  settings: readonly Settings[];
  readonly readers: readonly Reader[];
  readonly length: number;
  readonly start: Mark;

  readonly #contents: Contents;
  readonly #changes: ChangeReader;
  /** Each player's part of the row. */
  readonly #snapshots: readonly Uint8Array[];
  /** The span of the last tick played, or -1, and the positions that it lies between. */
  #span = -1;
  #from = 0;
  #to = 0;
  #settingsChunk: Chunk | undefined;

  constructor(recording: Recording, actions: Definitions) {
    this.#contents = contentsOf(recording);
    const { definitions, tickRate } = recording;
    checkSameActions(definitions, actions);
    const { settings, saves } = this.#contents.header;
    const { length } = layOut(definitions);
    this.length = recording.length;
    this.settings = settings;
    this.#changes = new ChangeReader(length * saves.length);
    this.#snapshots = saves.map((_, i) => this.#changes.row.subarray(i * length, (i + 1) * length));
    this.readers = saves.map((save, i) => {
      const reader = createReader(definitions, { tickRate });
      applySettings(reader, settings[i]);
      reader.restore(Uint8Array.from(save));
      return reader;
    });
    this.start = this.mark();
  }

  /** Plays one tick, or returns false at the end. */
  tick(): boolean {
    const changes = this.#changes;
    if (this.position === this.#to) {
      if (this.position === this.length) return false;
      this.#enter(this.#span + 1);
    }
    if (this.position++ - this.#from === changes.due) changes.change();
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

  mark(): Mark {
    const { at, due, row } = this.#changes;
    const saves = this.readers.map((reader) => reader.save());
    return { position: this.position, span: this.#span, at, due, row: row.slice(), saves };
  }

  goTo(mark: Mark): void {
    const changes = this.#changes;
    if (mark.span !== this.#span) this.#enter(mark.span);
    this.position = mark.position;
    changes.at = mark.at;
    changes.due = mark.due;
    changes.row.set(mark.row);
    for (const [i, reader] of this.readers.entries()) reader.restore(mark.saves[i]);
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
    for (const [i, reader] of this.readers.entries()) applySettings(reader, this.settings[i]);
  }
}
