import { writeInt } from '../../core/snapshot/bits.js';
import { ChangeWriter } from './changes.js';
import {
  type Chunk,
  type Deflate,
  END,
  HEADER,
  MARKS,
  NOTHING,
  type OwnBytes,
  pack,
  packJson,
  SETTINGS,
  TICKS,
} from './chunk.js';
import { joinChunks, preamble, Totals } from './container.js';
import type { Header } from './header.js';
import type { Limited } from './limits.js';
import { MARK_BYTES, type Mark, writeMarks } from './marks.js';
import type { Settings } from './settings.js';

// Nothing that this file imports has a dependency, because tickwise/net writes recordings too.

/** A chunk is closed early at this many bytes, so that packing one never costs a frame. */
const FULL = 32_768;

/** Ticks with a header of their own, which can be played without earlier ones. `keepLast` drops the oldest. */
interface Segment {
  /** It is compressed only when it goes into a file, since a large `state` would cost the game a frame. */
  readonly header: Chunk;
  readonly chunks: Chunk[];
}

function toBytes(checksums: readonly number[]): Uint8Array {
  const bytes = new Uint8Array(checksums.length * 4);
  for (const [i, checksum] of checksums.entries()) writeInt(bytes, i * 4, 4, checksum);
  return bytes;
}

export interface ChunkWriterOptions {
  readonly deflate: Deflate;
  readonly rowLength: number;
  readonly chunkTicks: number;
  /** How many segments are kept. */
  readonly segments: number;
  /** Whether the file is also taken piece by piece. */
  readonly streamed?: boolean;
}

/** The flags and checksum with which to mark the latest tick. */
export type TickMark = Pick<Mark, 'flags' | 'checksum'>;

/** Turns rows into chunks, and chunks into a file. */
export class ChunkWriter {
  /** How many ticks a file would have now. */
  length = 0;
  /** The limit that more ticks could take the file past. */
  nearLimit: Limited | undefined;

  readonly #options: ChunkWriterOptions;
  readonly #changes: ChangeWriter;
  readonly #segments: Segment[] = [];
  /** How many ticks have been added, with those that are forgotten. */
  #position = 0;
  #checksums: number[] = [];
  #marks: Mark[] = [];
  #totals = new Totals();
  /** Closed chunks that have not been streamed, and the last four bytes that have. */
  #unsent: Chunk[] = [];
  #sent: Uint8Array | undefined;

  constructor(options: ChunkWriterOptions) {
    this.#options = options;
    this.#changes = new ChangeWriter(options.rowLength);
  }

  /** Starts a segment, and forgets the oldest if there are too many. */
  begin(header: Header): void {
    const segment = { header: packJson((body) => body, HEADER, header), chunks: [] };
    this.cut();
    this.#segments.push(segment);
    if (this.#segments.length > this.#options.segments) {
      for (const chunk of this.#segments.shift()?.chunks ?? []) this.length -= chunk.ticks;
    }
    this.#totals = new Totals();
    for (const chunk of [this.#segments[0].header, ...this.#closed()]) this.#totals.add(chunk);
    if (this.#options.streamed) this.#unsent.push(this.#header());
  }

  /** Adds a tick. `checksum` is of the game before it. */
  add(row: Uint8Array, checksum: number | undefined): void {
    const changes = this.#changes;
    changes.add(row);
    if (checksum !== undefined) this.#checksums.push(checksum);
    this.length++;
    this.#position++;
    const size = changes.size + this.#checksums.length * 4 + this.#marks.length * MARK_BYTES;
    if (changes.ticks >= this.#options.chunkTicks || size >= FULL) this.cut();
  }

  /** Marks the latest tick. */
  mark(note: TickMark): void {
    this.#addMark(this.#marks, note);
  }

  /** Gives the settings that hold from the next tick on. */
  tune(settings: readonly Settings[]): void {
    this.cut();
    this.#keep(packJson(this.#options.deflate, SETTINGS, settings));
  }

  /** Closes the open chunk. */
  cut(): void {
    for (const chunk of this.#open(this.#marks)) this.#keep(chunk);
    this.#changes.clear();
    this.#checksums = [];
    this.#marks = [];
  }

  /** Closes the open chunk and the stream. */
  end(checksum: number | undefined): void {
    this.cut();
    if (this.#options.streamed) this.#unsent.push(this.#closing(checksum));
  }

  /** The next piece of the stream, if a chunk has been closed since the last. */
  takePiece(): OwnBytes | undefined {
    if (!this.#unsent.length) return undefined;
    const piece = joinChunks(this.#sent ?? preamble(), this.#unsent).slice(this.#sent?.length);
    this.#unsent = [];
    this.#sent = piece.slice(-4);
    return piece;
  }

  /** `note` marks the latest tick in this file alone. */
  toFile(checksum: number | undefined, note?: TickMark): OwnBytes {
    const marks = [...this.#marks];
    if (note) this.#addMark(marks, note);
    return joinChunks(preamble(), [this.#header(), ...this.#closed(), ...this.#open(marks), this.#closing(checksum)]);
  }

  #addMark(marks: Mark[], { flags, checksum }: TickMark): void {
    const end = this.#position;
    const last = marks.at(-1);
    if (last?.end === end - 1 && last.flags === flags && last.checksum === checksum) {
      marks[marks.length - 1] = { ...last, end };
    } else marks.push({ start: end - 1, end, flags, checksum });
  }

  #header(): Chunk {
    return pack(this.#options.deflate, HEADER, this.#segments[0].header.packed);
  }

  #closed(): Chunk[] {
    return this.#segments.flatMap((segment) => segment.chunks);
  }

  #open(marks: readonly Mark[]): Chunk[] {
    const { deflate } = this.#options;
    const { ticks, body } = this.#changes;
    const chunks = ticks ? [pack(deflate, TICKS, body, ticks, toBytes(this.#checksums))] : [];
    if (marks.length) chunks.push(pack(deflate, MARKS, writeMarks(marks, this.#position)));
    return chunks;
  }

  #closing(checksum: number | undefined): Chunk {
    return pack(this.#options.deflate, END, NOTHING, 0, toBytes(checksum === undefined ? [] : [checksum]));
  }

  #keep(chunk: Chunk): void {
    this.#segments[this.#segments.length - 1].chunks.push(chunk);
    this.#totals.add(chunk);
    this.nearLimit = this.#totals.nearLimit;
    if (this.#options.streamed) this.#unsent.push(chunk);
  }
}
