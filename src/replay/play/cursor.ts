import { createReader, type Reader, readerOf, replaceChanges } from '../../core/reader/reader.js';
import { clockOf, layOut } from '../../core/snapshot/layout.js';
import { ChangeReader } from '../file/changes.js';
import { createFrameTimer } from '../file/frame-times.js';
import type { Settings } from '../file/header.js';
import { BEGAN_PAUSED, type Mark, markAt } from '../file/marks.js';
import type { Contents } from '../file/recording.js';
import { unpack } from '../file/unpack.js';

/** In microseconds. A tick that took no time has no rate, so it is played as one of this length. */
const SHORTEST = 100;

/** Feeds a recording to a reader for each player. Only one chunk is unpacked at a time. */
export class Cursor {
  /** How many ticks have been played. */
  position = 0;
  /** Each player's, as they are now. */
  settings: readonly Settings[] = [];
  readonly readers: readonly Reader[];
  /** The snapshot that each of them gets on the next tick. */
  readonly upcoming: readonly Uint8Array[];

  /** It is one tick ahead of the readers, so that the length of the next tick is known. */
  readonly #changes: ChangeReader;
  /** The span that it is in, and the positions that the span lies between. */
  #span = -1;
  #from = 0;
  #to = 0;
  /** These two are for a recording with `elapsed()`. */
  readonly #timer: ReturnType<typeof createFrameTimer> | undefined;
  #microseconds = 0;

  constructor(readonly file: Contents) {
    const { definitions, tickRate, header } = file;
    const layout = layOut(definitions);
    const { length } = layout;
    const clock = clockOf(layout);
    this.#timer = clock && createFrameTimer(clock);
    this.#changes = new ChangeReader(length * file.players);
    this.upcoming = header.saves.map((_, i) => this.#changes.row.subarray(i * length, (i + 1) * length));
    this.readers = header.saves.map(() => createReader(definitions, { tickRate }));
    this.#tune(header.settings);
    for (const [i, save] of header.saves.entries()) this.readers[i].restore(Uint8Array.from(save));
    this.#readAhead();
  }

  /** How many milliseconds have been played. */
  get time(): number {
    return this.#timer ? this.#microseconds / 1000 : (this.position * 1000) / this.file.tickRate;
  }

  /** The mark on the last tick played. */
  get mark(): Mark | undefined {
    return markAt(this.file.marks, this.position);
  }

  /** The recorded inputs were paused when the last tick played began. */
  get inPause(): boolean {
    return !!((this.mark?.flags ?? 0) & BEGAN_PAUSED);
  }

  /** The rate at which the next tick would take as long as it did live. */
  get tickRate(): number {
    const hasLength = this.#timer && this.position < this.file.length;
    return hasLength ? 1e6 / Math.max(SHORTEST, this.#nextLength()) : this.file.tickRate;
  }

  /** Plays one tick, or returns false at the end. */
  tick(): boolean {
    if (this.position === this.file.length) return false;
    if (this.position === this.#from) this.#tune(this.file.spans[this.#span].settings?.());
    if (this.#timer) this.#microseconds += this.#nextLength();
    this.position++;
    try {
      for (let i = 0; i < this.readers.length; i++) this.readers[i].apply(this.upcoming[i]);
    } finally {
      this.#readAhead();
    }
    return true;
  }

  /** Gives what comes back here. It holds the readers' saves, so take it when the game is done with the tick. */
  bookmark(): () => void {
    const changes = this.#changes;
    const { position, settings } = this;
    const { at, due } = changes;
    const [span, microseconds, row] = [this.#span, this.#microseconds, changes.row.slice()];
    const saves = this.readers.map((reader) => reader.save());
    return () => {
      if (span !== this.#span) this.#enter(span);
      this.#tune(settings);
      this.position = position;
      this.#microseconds = microseconds;
      changes.at = at;
      changes.due = due;
      changes.row.set(row);
      for (const [i, reader] of this.readers.entries()) reader.restore(saves[i]);
    };
  }

  #nextLength(): number {
    return this.#timer?.(readerOf(this.readers[0]).before, this.#changes.row) ?? 0;
  }

  #readAhead(): void {
    if (this.position === this.#to && this.position < this.file.length) this.#enter(this.#span + 1);
    if (this.position - this.#from === this.#changes.due) this.#changes.change();
  }

  #enter(span: number): void {
    const { start, chunk } = this.file.spans[span];
    this.#span = span;
    this.#from = start;
    this.#to = start + chunk.ticks;
    this.#changes.start(unpack(chunk));
  }

  #tune(settings = this.settings): void {
    if (settings === this.settings) return;
    this.settings = settings;
    for (const [i, reader] of this.readers.entries()) replaceChanges(reader, settings[i].entries());
  }
}
