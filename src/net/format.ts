import { refuse } from '../core/check/rules.js';
import type { Definitions } from '../core/definition.js';
import { createReader, readerOf } from '../core/reader/reader.js';
import { PRESENT, PRESS_FLIP, readLane, writeLane } from '../core/snapshot/bits.js';
import { clockOf, type Placed } from '../core/snapshot/layout.js';

/** A packet must hold two whole snapshots and some settings. Every key of a keyboard as a button takes about 60. */
const LONGEST_SNAPSHOT = 256;

/** What both ends of a connection know about their snapshots. */
export class Format {
  /**
   * The fingerprint of the actions as defined. A player's `configure` changes are sent separately, and are not in it.
   */
  readonly fingerprint: number;
  readonly tickRate: number;
  readonly slots: readonly Placed[];
  readonly length: number;
  /** The nibble of every lane. */
  readonly lanes: readonly number[];
  /** The `elapsed()` action, if there is one. */
  readonly clock: Placed | undefined;

  readonly #laneBits: Uint8Array;
  readonly #gameBits: Uint8Array;

  constructor(definitions: Definitions, tickRate: number | undefined) {
    const reader = createReader(definitions, { tickRate });
    const { layout } = readerOf(reader);
    const { slots, length } = layout;
    if (length > LONGEST_SNAPSHOT) refuse('snapshot length', length, `at most ${LONGEST_SNAPSHOT}, to fit a packet`);
    this.fingerprint = Number.parseInt(reader.fingerprint, 16) | 0;
    this.tickRate = reader.tickRate;
    this.slots = slots;
    this.length = length;
    this.lanes = slots.flatMap((slot) => Array.from({ length: slot.lanes }, (_, i) => slot.nibble + i));
    this.clock = clockOf(layout);
    this.#laneBits = new Uint8Array(length).fill(255, 0, 1);
    for (const nibble of this.lanes) writeLane(this.#laneBits, nibble, 15);
    this.#gameBits = new Uint8Array(length);
    for (const { definition, at, size } of slots) {
      if (definition.type.writtenByGame) this.#gameBits.fill(255, at, at + size);
    }
  }

  /** The snapshot that a new reader or input starts from. */
  idle(): Uint8Array {
    return new Uint8Array(this.length).fill(PRESENT, 0, 1);
  }

  /**
   * Whether skipping `now` could lose something. Tilts, positions and totals are safe: a later snapshot replaces them.
   */
  hasEdge(before: Uint8Array, now: Uint8Array): boolean {
    return differ(before, now, this.#laneBits) || differ(before, now, this.#gameBits);
  }

  countPresses(before: Uint8Array, now: Uint8Array): number {
    if (!(before[0] & now[0] & PRESENT)) return 0;
    return this.lanes.filter((nibble) => (readLane(before, nibble) ^ readLane(now, nibble)) & PRESS_FLIP).length;
  }
}

function differ(before: Uint8Array, now: Uint8Array, bits: Uint8Array): boolean {
  for (let at = 0; at < bits.length; at++) if ((before[at] ^ now[at]) & bits[at]) return true;
  return false;
}
