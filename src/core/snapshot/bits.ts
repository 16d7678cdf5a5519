// The snapshot is a file format: docs/snapshot.md gives it to the bit.

import type { Slot } from './slot.js';

/** In the first byte: set in every snapshot that has a player. */
export const PRESENT = 1;
/** In the first byte: flips on a tick in which a pause, a rebind or a lost context resets lanes. */
export const RESET_FLIP = 2;
/** In the first byte: a server had no input for this tick, so repeats and holds stand still. */
export const STALLED = 4;
/** In the first byte: analog controls press a stick's lanes too, so a lane that is down need not mean a key. */
export const ANALOG_LANES = 8;

// A lane is four bits: a button, or one direction of an axis or stick.
export const DOWN = 1;
export const PRESS_FLIP = 2;
export const RELEASE_FLIP = 4;
export const CANCEL = 8;

/** The stored value of a full tilt. */
export const FULL_TILT = 32767;
/** The stored value of the element's far edge. A power of two, so that halves and quarters are exact. */
export const FAR_EDGE = 32768;
/** Motion is stored in this many parts to the unit. */
export const MOTION_PARTS = 256;

export const readLane = (snapshot: Uint8Array, nibble: number): number =>
  (snapshot[nibble >> 1] >> ((nibble & 1) * 4)) & 15;

export function writeLane(snapshot: Uint8Array, nibble: number, bits: number): void {
  snapshot[nibble >> 1] ^= (readLane(snapshot, nibble) ^ bits) << ((nibble & 1) * 4);
}

/** A signed little-endian integer of `size` bytes. */
export function readInt(bytes: Uint8Array, at: number, size: number): number {
  let value = 0;
  for (let i = 0; i < size; i++) value = (value >>> 8) | (bytes[at + i] << 24);
  return value >> (32 - 8 * size);
}

export function writeInt(bytes: Uint8Array, at: number, size: number, value: number): void {
  for (let i = 0; i < size; i++) bytes[at + i] = value >> (8 * i);
}

/** The difference of a total in two snapshots. Totals wrap. */
export const movedBetween = (from: Uint8Array, to: Uint8Array, at: number): number =>
  (readInt(to, at, 4) - readInt(from, at, 4)) | 0;

/** Down or up. `'tap'` presses and releases inside the tick, and `'cancel'` is a cancelled release. */
export type LaneValue = boolean | 'tap' | 'cancel';

/** Moves a lane on by one tick, with the flips that bring it to `value`. */
export function stepLane(snapshot: Uint8Array, nibble: number, value: LaneValue = false): void {
  let bits = readLane(snapshot, nibble);
  if (value === 'tap' || (value === true && !(bits & DOWN))) bits = (bits | DOWN) ^ PRESS_FLIP;
  if (value !== true && bits & DOWN)
    bits = ((bits & ~(DOWN | CANCEL)) ^ RELEASE_FLIP) | (value === 'cancel' ? CANCEL : 0);
  writeLane(snapshot, nibble, bits);
}

/** A stored tilt. The one value that has no opposite is read as its neighbour. */
export const readTilt = (bytes: Uint8Array, at: number): number => Math.max(-FULL_TILT, readInt(bytes, at, 2));

/** Stores x, and for a stick y, each from -1 to 1. Left and right round alike. */
export function writeTilt(bytes: Uint8Array, slot: Slot, tilt: { readonly x: number; readonly y: number }): void {
  for (let i = 0; i < slot.size; i += 2) {
    const part = i ? tilt.y : tilt.x;
    writeInt(bytes, slot.at + i, 2, (part * FULL_TILT + Math.sign(part) / 2) | 0);
  }
}
