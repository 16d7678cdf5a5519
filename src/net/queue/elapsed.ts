import { readInt, writeInt } from '../../core/snapshot/bits.js';
import type { Slot } from '../../core/snapshot/slot.js';
import type { ChangedTick } from '../tick-log.js';

// All times here are in microseconds.

/** A player may be this far ahead of the server's clock, by jitter or a long frame. Past that, all its lead is lost. */
const SLACK = 100_000;

/**
 * Gives out a player's `elapsed()` time. The time of skipped ticks goes to the next tick that is played, and stays on
 * its side of each press and release. A player never gets more of it than has passed at the server.
 */
export class ElapsedGuard {
  readonly #at: number;
  readonly #longest: number;
  readonly #tickLength: number;
  readonly #mostSaved: number;
  /** The server's time that the player has not been given. An outage saves it up for catching up. */
  #saved = 0;
  /** How far into the player's total the queue has come, and the total that the game sees. */
  #spent: number;
  #shown: number;
  /** The player's total at the last edge. */
  #lastEdge: number;
  /** More time waits than fits this tick. */
  #overflows = false;

  /** `maxAge` is in ticks. */
  constructor(clock: Slot, tickRate: number, maxAge: number, before: Uint8Array) {
    this.#at = clock.at;
    this.#longest = (clock.options.max as number) * 1000;
    this.#tickLength = 1e6 / tickRate;
    this.#mostSaved = (maxAge + 1) * this.#tickLength;
    this.#spent = this.#shown = this.#lastEdge = this.#totalOf(before);
  }

  /** The most that this tick may give. */
  get #room(): number {
    return Math.min(this.#longest, Math.ceil(this.#saved));
  }

  /** A tick of the server passes. */
  pass(): void {
    this.#saved = Math.min(this.#mostSaved, this.#saved + this.#tickLength);
    this.#overflows = false;
  }

  /** Forgets the oldest time that waits, as far as the player is further ahead at `newest` than it may be. */
  trim(newest: Uint8Array): void {
    const excess = this.#owedAt(newest) - Math.ceil(this.#saved);
    if (excess > SLACK) this.#spent = (this.#spent + excess) | 0;
  }

  /** Forgets the time up to `played`, but for what one tick gives. */
  drop(played: Uint8Array): void {
    this.#spent = (this.#spent + Math.max(0, this.#owedAt(played) - this.#room)) | 0;
  }

  /** Whether `change` is played on this tick, which has come as far as `played`. Otherwise it waits for a later one. */
  admit(played: Uint8Array, change: ChangedTick): boolean {
    const total = this.#totalOf(change.snapshot);
    // The time before an edge gets a tick of its own, unless edges come so fast that the queue would then fall behind.
    const isApart = (total - this.#lastEdge) >>> 0 >= Math.floor(2 * this.#tickLength);
    if (change.edge && isApart && this.#owedAt(played) > 0) return false;
    this.#overflows = this.#owedAt(change.snapshot) > this.#room;
    if (change.edge && !this.#overflows) this.#lastEdge = total;
    return !this.#overflows;
  }

  /** Writes this tick's time into `snapshot`. A change that did not fit has its time given out in parts. */
  show(played: Uint8Array, snapshot: Uint8Array): void {
    const time = this.#overflows ? this.#room : Math.max(0, Math.min(this.#room, this.#owedAt(played)));
    this.#saved -= time;
    this.#spent = (this.#spent + time) | 0;
    this.#shown = (this.#shown + time) | 0;
    writeInt(snapshot, this.#at, 4, this.#shown);
  }

  #totalOf(snapshot: Uint8Array): number {
    return readInt(snapshot, this.#at, 4);
  }

  #owedAt(snapshot: Uint8Array): number {
    return (this.#totalOf(snapshot) - this.#spent) | 0;
  }
}
