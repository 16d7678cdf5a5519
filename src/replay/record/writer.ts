import { toWords } from '../file/bytes.js';
import { ChangeWriter } from '../file/changes.js';
import { type Chunk, END, HEADER, MARKS, type OwnBytes, SETTINGS, TICKS } from '../file/chunk.js';
import { joinChunks, Totals } from '../file/container.js';
import type { Header, Settings } from '../file/header.js';
import { checkJsonSize, checkLimit, LIMITS, type Limited } from '../file/limits.js';
import { addMark, MARK_BYTES, type Mark, type TickMark, writeMarks } from '../file/marks.js';
import type { Period, Schedule } from './options.js';

/** Makes a raw Deflate stream. */
export type Deflate = (body: Uint8Array) => Uint8Array;

/** A chunk is closed early at this many bytes, so that packing one never costs a frame. */
const FULL = 32_768;

function encode(value: unknown): Uint8Array {
  const body = new TextEncoder().encode(JSON.stringify(value));
  // Each thing that is counted takes a byte or more, so a short text need not be gone through.
  if (body.length > LIMITS.objects) checkJsonSize(body);
  checkLimit('chunkBytes', body.length);
  return body;
}

const lasted = (ticks: number, ms: number, period?: Period): boolean =>
  !!period && ticks >= period.ticks && ms >= period.ms;

/** Turns rows into chunks, and chunks into a file. */
export class FileWriter {
  /** A limit that is nine tenths used. The last tenth is room for the chunks that end a file. */
  nearLimit: Limited | undefined;

  #ended = false;
  /**
   * A segment has a header of its own, so it can be played without earlier ones, and `keepLast` drops the oldest. The
   * header is compressed only when it goes into a file, since a large `state` would cost the game a frame.
   */
  readonly #segments: { readonly header: Uint8Array; readonly chunks: Chunk[] }[] = [];
  #segmentTicks = 0;
  #segmentMs = 0;
  #totals = new Totals();
  /** How many ticks have been added, with those that are forgotten. */
  #position = 0;
  /** The last piece that was taken, and how many chunks have been. */
  #piece: OwnBytes | undefined;
  #taken = 0;

  // The open chunk.
  readonly #changes: ChangeWriter;
  #checksums: number[] = [];
  #marks: Mark[] = [];
  #ms = 0;

  constructor(
    readonly deflate: Deflate,
    readonly schedule: Schedule,
    rowLength: number,
  ) {
    this.#changes = new ChangeWriter(rowLength, FULL);
  }

  /** How many ticks a file would have now. */
  get length(): number {
    return this.#totals.ticks + this.#changes.ticks;
  }

  get isSegmentOver(): boolean {
    return lasted(this.#segmentTicks, this.#segmentMs, this.schedule.segment);
  }

  /** Starts a segment, and forgets the oldest if there are too many. */
  begin(header: Header): void {
    const segment = { header: encode(header), chunks: [] };
    this.cut();
    if (this.#segments.push(segment) > this.schedule.segments) this.#segments.shift();
    this.#segmentTicks = this.#segmentMs = 0;
    this.#totals = new Totals();
    for (const chunk of this.#closed((body) => body)) this.#totals.add(chunk);
  }

  /** Adds a tick, with its `elapsed()` time. `checksum` is of the game before it. */
  add(row: Uint8Array, checksum: number | undefined, ms: number): void {
    const changes = this.#changes;
    changes.add(row);
    if (checksum !== undefined) this.#checksums.push(checksum);
    this.#position++;
    this.#ms += ms;
    this.#segmentTicks++;
    this.#segmentMs += ms;
    const size = changes.size + this.#checksums.length * 4 + this.#marks.length * MARK_BYTES;
    if (size >= FULL || lasted(changes.ticks, this.#ms, this.schedule.chunk)) this.cut();
  }

  /** Marks the latest tick. */
  mark(note: TickMark | undefined): void {
    addMark(this.#marks, this.#position, note);
  }

  /** Gives the settings that hold from the next tick on. */
  tune(settings: readonly Settings[]): void {
    this.cut(this.#pack(SETTINGS, encode(settings)));
  }

  /** Closes the open chunk, and puts `next` after it. */
  cut(...next: Chunk[]): void {
    for (const chunk of [...this.#open(this.#marks), ...next]) {
      this.#segments[this.#segments.length - 1].chunks.push(chunk);
      this.#totals.add(chunk);
      this.nearLimit = this.#totals.over(0.9);
    }
    this.#changes.clear();
    this.#checksums = [];
    this.#marks = [];
    this.#ms = 0;
  }

  end(checksum?: number, note?: TickMark): void {
    this.mark(note);
    this.cut(this.#closing(checksum));
    this.#ended = true;
  }

  /** The next piece of the file, if a chunk has been closed since the last. */
  takePiece(): OwnBytes | undefined {
    const [segment] = this.#segments;
    if (!segment || (this.#piece && this.#taken === segment.chunks.length)) return undefined;
    this.#piece = joinChunks(this.#piece ? segment.chunks.slice(this.#taken) : this.#closed(), this.#piece);
    this.#taken = segment.chunks.length;
    return this.#piece;
  }

  /** The file as `end` would leave it. The writer stays as it is. */
  toFile(checksum?: number, note?: TickMark): OwnBytes {
    const marks = addMark([...this.#marks], this.#position, note);
    return joinChunks([...this.#closed(), ...(this.#ended ? [] : [...this.#open(marks), this.#closing(checksum)])]);
  }

  #closed(deflate?: Deflate): Chunk[] {
    const header = this.#pack(HEADER, this.#segments[0].header, 0, [], deflate);
    return [header, ...this.#segments.flatMap((segment) => segment.chunks)];
  }

  #open(marks: readonly Mark[]): Chunk[] {
    const { ticks, body } = this.#changes;
    const chunks = ticks ? [this.#pack(TICKS, body, ticks, this.#checksums)] : [];
    if (marks.length) chunks.push(this.#pack(MARKS, writeMarks(marks, this.#position)));
    return chunks;
  }

  #closing(checksum: number | undefined): Chunk {
    return this.#pack(END, new Uint8Array(), 0, checksum === undefined ? [] : [checksum]);
  }

  #pack(type: number, body: Uint8Array, ticks = 0, checksums: number[] = [], deflate = this.deflate): Chunk {
    const packed = body.length ? deflate(body) : new Uint8Array();
    return { type, ticks, size: body.length, packed, checksums: toWords(checksums) };
  }
}
