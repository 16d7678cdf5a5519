import type { ChangedTick } from '../changed-tick.js';

/** One seat's snapshots, from the oldest tick that anyone may still need. */
export class InputLog {
  readonly changes: ChangedTick[] = [];
  /** The snapshot before the first change. */
  before: Uint8Array;
  /** The newest tick that is known. Later ones are predicted to repeat it. */
  tick: number;
  /** The peers have agreed that the player left after `tick`. */
  left = false;
  /** A returning player's ticks up to this one are agreed to be empty, so that nobody waits for them. */
  emptyUntil = 0;
  /** The first mispredicted tick, from which to roll back. The peer resets it afterwards. */
  surprise = Infinity;

  constructor(before: Uint8Array, tick: number) {
    this.before = before;
    this.tick = tick;
  }

  /** The snapshot of the newest change. */
  get snapshot(): Uint8Array {
    return this.changes.at(-1)?.snapshot ?? this.before;
  }

  push(change: ChangedTick): void {
    this.changes.push(change);
    this.tick = change.tick;
    this.surprise = Math.min(this.surprise, change.tick);
  }

  /** Takes what `readTicks` gave. */
  extend({ changes, to }: { readonly changes: readonly ChangedTick[]; readonly to: number }): void {
    for (const change of changes) this.push(change);
    this.tick = Math.max(this.tick, to);
  }

  leave(): void {
    this.push({ tick: this.tick + 1, snapshot: new Uint8Array(this.before.length) });
    this.tick--;
    this.left = true;
  }

  reopen(emptyUntil: number): void {
    this.left = false;
    this.tick = this.emptyUntil = emptyUntil;
  }

  /** The last change at or before `tick`. */
  changeAt(tick: number): ChangedTick | undefined {
    let index = this.changes.length - 1;
    while (index >= 0 && this.changes[index].tick > tick) index--;
    return index < 0 ? undefined : this.changes[index];
  }

  forget(tick: number): void {
    while (this.changes[0]?.tick <= tick) this.before = (this.changes.shift() as ChangedTick).snapshot;
  }
}

/** The last tick of which every seat's snapshot is known. */
export function lastKnown(logs: readonly InputLog[]): number {
  let tick = Infinity;
  for (const log of logs) if (!log.left) tick = Math.min(tick, log.tick);
  return tick;
}
