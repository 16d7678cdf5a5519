import type { ChangedTick } from '../changed-tick.js';

/** One seat's snapshots, from the oldest tick that anyone may still need. */
export class InputLog {
  readonly changes: ChangedTick[] = [];
  /** The snapshot before the first change. */
  before: Uint8Array;
  /** The newest tick that is known. Later ones are predicted to repeat it. */
  tick = 0;
  /** The others have agreed that the player left after `tick`. */
  left = false;
  /** The first mispredicted tick, from which to roll back. The peer resets it afterwards. */
  surprise = Infinity;

  readonly #nobody: Uint8Array;

  constructor(idle: Uint8Array) {
    this.before = idle;
    this.#nobody = new Uint8Array(idle.length);
  }

  /** The snapshot of `tick`. */
  get snapshot(): Uint8Array {
    return this.changes[this.changes.length - 1]?.snapshot ?? this.before;
  }

  /** The last tick that will not change. */
  get final(): number {
    return this.left ? Infinity : this.tick;
  }

  push(change: ChangedTick): void {
    this.changes.push(change);
    this.tick = change.tick;
    this.surprise = Math.min(this.surprise, change.tick);
  }

  leave(): void {
    this.left = true;
    this.surprise = Math.min(this.surprise, this.tick + 1);
  }

  /** The last change at or before `tick`. */
  changeAt(tick: number): ChangedTick | undefined {
    let index = this.changes.length - 1;
    while (index >= 0 && this.changes[index].tick > tick) index--;
    return index < 0 ? undefined : this.changes[index];
  }

  snapshotAt(tick: number): Uint8Array {
    return this.left && tick > this.tick ? this.#nobody : (this.changeAt(tick)?.snapshot ?? this.before);
  }

  forget(tick: number): void {
    while (this.changes[0]?.tick <= tick) this.before = (this.changes.shift() as ChangedTick).snapshot;
  }
}
