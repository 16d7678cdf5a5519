// A chunk's type is the letter H, S, T, M or E.
export const HEADER = 0x48;
export const SETTINGS = 0x53;
export const TICKS = 0x54;
export const MARKS = 0x4d;
export const END = 0x45;

/** `Uint8Array<ArrayBuffer>`, which `Blob` and `fetch` take, spelt so that TypeScript before 5.7 reads it too. */
export type OwnBytes = ReturnType<typeof Uint8Array.of>;

export interface Chunk {
  readonly type: number;
  readonly ticks: number;
  /** The length of the body when it is unpacked. */
  readonly size: number;
  readonly packed: Uint8Array;
  /** The game's checksums, four bytes each. They would not compress. */
  readonly checksums: Uint8Array;
}
