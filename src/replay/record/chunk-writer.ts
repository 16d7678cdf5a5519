import { writeInt } from '../../core/snapshot/bits.js';
import { ChangeWriter } from '../file/changes.js';
import { type Chunk, END, HEADER, NOTHING, pack, packJson, SETTINGS, TICKS } from '../file/chunk.js';
import { joinChunks, PREAMBLE, Totals } from '../file/container.js';
import type { Header } from '../file/header.js';
import type { Settings } from '../file/settings.js';

/** A chunk is closed early at this many bytes, so that packing one never costs a frame. */
const FULL = 32_768;

/** Ticks that can be played without those before them. */
interface Stretch {
  readonly header: Chunk;
  readonly chunks: Chunk[];
}

function toBytes(checksums: readonly number[]): Uint8Array {
  const bytes = new Uint8Array(checksums.length * 4);
  for (const [i, checksum] of checksums.entries()) writeInt(bytes, i * 4, 4, checksum);
  return bytes;
}

const closing = (checksum: number | undefined): Chunk =>
  pack(END, NOTHING, 0, toBytes(checksum === undefined ? [] : [checksum]));

export interface ChunkWriterOptions {
  readonly rowLength: number;
  readonly chunkTicks: number;
  /** How many stretches are kept. */
  readonly stretches: number;
  readonly onChunk: ((bytes: Uint8Array<ArrayBuffer>) => void) | undefined;
}

/** Turns rows into chunks, and chunks into a file. */
export class ChunkWriter {
  /** How many ticks a file would have now. */
  length = 0;
  /** More ticks could make a file that is past the limits. */
  full = false;

  readonly #options: ChunkWriterOptions;
  readonly #changes: ChangeWriter;
  readonly #stretches: Stretch[] = [];
  #checksums: number[] = [];
  #totals = new Totals();
  /** Closed chunks that have not been streamed, and the last four bytes that have. */
  #unsent: Chunk[] = [];
  #sent: Uint8Array | undefined;

  constructor(options: ChunkWriterOptions) {
    this.#options = options;
    this.#changes = new ChangeWriter(options.rowLength);
  }

  /** Starts a stretch, and forgets the oldest if there are too many. */
  begin(header: Header): void {
    const stretch = { header: packJson(HEADER, header), chunks: [] };
    this.cut();
    this.#stretches.push(stretch);
    if (this.#stretches.length > this.#options.stretches) {
      for (const chunk of this.#stretches.shift()?.chunks ?? []) this.length -= chunk.ticks;
    }
    this.#totals = new Totals();
    for (const chunk of this.#closed()) this.#totals.add(chunk);
    if (this.#options.onChunk) this.#unsent.push(stretch.header);
  }

  /** Adds a tick. `checksum` is of the game before it. */
  add(row: Uint8Array, checksum: number | undefined): void {
    const changes = this.#changes;
    changes.add(row);
    if (checksum !== undefined) this.#checksums.push(checksum);
    this.length++;
    if (changes.ticks >= this.#options.chunkTicks || changes.size + this.#checksums.length * 4 >= FULL) this.cut();
  }

  /** Gives the settings that hold from the next tick on. */
  tune(settings: readonly Settings[]): void {
    this.cut();
    this.#keep(packJson(SETTINGS, settings));
  }

  /** Closes the open chunk. */
  cut(): void {
    for (const chunk of this.#open()) this.#keep(chunk);
    this.#changes.clear();
    this.#checksums = [];
  }

  /** Closes the open chunk and the stream. */
  end(checksum: number | undefined): void {
    this.cut();
    if (this.#options.onChunk) this.#unsent.push(closing(checksum));
  }

  /** Streams what is closed. It comes last in every step, so the writer is whole even if the game's function throws. */
  send(): void {
    if (!this.#unsent.length) return;
    const bytes = joinChunks(this.#sent ?? PREAMBLE, this.#unsent).slice(this.#sent?.length);
    this.#unsent = [];
    this.#sent = bytes.slice(-4);
    this.#options.onChunk?.(bytes);
  }

  toFile(checksum: number | undefined): Uint8Array<ArrayBuffer> {
    return joinChunks(PREAMBLE, [...this.#closed(), ...this.#open(), closing(checksum)]);
  }

  #closed(): Chunk[] {
    return [this.#stretches[0].header, ...this.#stretches.flatMap((stretch) => stretch.chunks)];
  }

  #open(): Chunk[] {
    const { ticks, body } = this.#changes;
    return ticks ? [pack(TICKS, body, ticks, toBytes(this.#checksums))] : [];
  }

  #keep(chunk: Chunk): void {
    this.#stretches[this.#stretches.length - 1].chunks.push(chunk);
    this.#totals.add(chunk);
    this.full = this.#totals.nearlyFull;
    if (this.#options.onChunk) this.#unsent.push(chunk);
  }
}
