import { type Readable, readerOf } from '../../core/reader/reader.js';
import { CANCEL, DOWN, PRESS_FLIP, RELEASE_FLIP, readLane, writeLane } from '../../core/snapshot/bits.js';
import type { Options } from '../../core/snapshot/slot.js';
import type { Format } from '../format.js';
import type { OwnSettings } from '../settings.js';
import type { TickLog } from '../tick-log.js';
import type { ElapsedGuard } from './elapsed.js';
import { GestureGuard } from './gestures.js';

const FLIPS = PRESS_FLIP | RELEASE_FLIP;

/** Plays the ticks of a log one at a time. It catches up by skipping ticks, but never one with a press or release. */
export class JitterBuffer {
  /** What the last `play` or `drop` gave: the snapshot, and the settings that hold from it on, if they changed. */
  readonly snapshot: Uint8Array;
  settings: readonly OwnSettings[] | undefined;
  dropped = 0;

  readonly #format: Format;
  readonly #log: TickLog;
  /** The lanes whose bytes describe one press, and those together with the ones whose holds are timed. */
  readonly #drags: readonly number[];
  readonly #gestureLanes: readonly number[];
  // A server has thousands of these, and what it costs is the objects that a tick must fetch from memory. So the parts
  // that most players never need are undefined.
  readonly #gestures: GestureGuard | undefined;
  readonly #elapsed: ElapsedGuard | undefined;
  /** The flip bits in which `snapshot` differs from the player's, because edges were left out. */
  #offset: Uint8Array | undefined;
  /** Lanes that the player still holds, and whose release the game must not see, since that press has had its end. */
  #ended: Set<number> | undefined;
  /** The game's ticks so far. */
  #now = 0;

  /** `reader` is the one whose settings say how long a hold is. */
  constructor(format: Format, reader: Readable, log: TickLog, elapsed?: ElapsedGuard) {
    const { slots } = format;
    this.#format = format;
    this.#log = log;
    this.#drags = slots.flatMap(({ definition: { type }, nibble }) => (type.exclusive ? nibble : []));
    this.#gestureLanes = slots.flatMap(({ definition: { type }, nibble }) =>
      type.exclusive || type.timing ? nibble : [],
    );
    this.#gestures = this.#gestureLanes.length ? new GestureGuard(readerOf(reader)) : undefined;
    this.#elapsed = elapsed;
    this.snapshot = log.before.slice();
  }

  /** The game is timing a hold, or the gap of a double tap. */
  get timing(): boolean {
    return !!this.#gestures?.timing(this.#now);
  }

  /** A hold or a drag has begun, and has not ended. */
  get inGesture(): boolean {
    return this.#gestureLanes.some((nibble) => readLane(this.snapshot, nibble) & DOWN);
  }

  /** If an edge that waits was made before `time`, gives the tick up to which to drop, and otherwise 0. */
  tooOld(time: number): number {
    let last = 0;
    for (const { edge, tick, skew = 0 } of this.#log.changes) {
      if (!edge) continue;
      // Dropping takes a tick. An edge that would be too old after it goes too, or each in a row would miss its turn.
      if (tick + skew >= (last ? time + 1 : time)) break;
      last = tick;
    }
    return last;
  }

  /** Lets a tick of the game pass in which the queue stands still. On a `stalled` one, the game's timers do too. */
  wait(stalled = false): void {
    if (!stalled) this.#now++;
    this.settings = undefined;
    this.#elapsed?.pass();
  }

  /** Plays the next tick, and skips up to `skip` more if it can. With nothing waiting, the snapshot stays as it is. */
  play(skip: number): void {
    this.wait();
    const log = this.#log;
    const elapsed = this.#elapsed;
    const next = log.taken + 1;
    let last = Math.min(log.newest, next + skip, Math.max(next, this.#gestures?.furthest(this.#now) ?? Infinity));
    elapsed?.trim(log.snapshot);
    while (log.changes.length && log.changes[0].tick <= last) {
      const change = log.changes[0];
      if (change.dropped !== undefined) {
        this.#dropUpTo(change.tick);
        return;
      }
      const tooSoon = change.edge && this.#gestures?.tooSoon(log.before, change.snapshot, change.tick, this.#now);
      if (tooSoon || (elapsed && !elapsed.admit(log.before, change))) {
        last = change.tick - 1;
        break;
      }
      if (change.edge) {
        this.#gestures?.note(log.before, change.snapshot, change.tick, this.#now);
        if (this.#ended) this.#hideReleases(this.#ended, change.snapshot);
        last = change.tick;
        this.settings = change.settings;
      }
      log.take(change.tick);
    }
    log.take(last);
    this.#show();
  }

  /** Plays all the ticks up to `tick` as one, in which nothing is pressed. */
  drop(tick: number): void {
    this.wait();
    this.#dropUpTo(tick);
  }

  /** The game is about to see an empty seat, which ends every press that it has seen. */
  cancel(): void {
    for (const nibble of this.#format.lanes) if (readLane(this.snapshot, nibble) & DOWN) this.#end(nibble);
    this.#gestures?.forget();
    this.#hideDrags();
  }

  #show(): void {
    const { snapshot } = this;
    const played = this.#log.before;
    const offset = this.#offset;
    for (let at = 0; at < snapshot.length; at++) snapshot[at] = played[at] ^ (offset ? offset[at] : 0);
    if (this.#ended) this.#hideDrags();
    this.#elapsed?.show(played, snapshot);
  }

  /** A button that is still held is down again. A drag is not, since the game has put back what it had picked up. */
  #hideDrags(): void {
    const { snapshot } = this;
    for (const nibble of this.#drags) {
      if (this.#ended?.has(nibble)) writeLane(snapshot, nibble, readLane(snapshot, nibble) & ~DOWN);
    }
  }

  #end(nibble: number): void {
    this.#ended ??= new Set();
    this.#ended.add(nibble);
  }

  #hideReleases(ended: Set<number>, next: Uint8Array): void {
    this.#offset ??= new Uint8Array(next.length);
    for (const nibble of ended) {
      const released = (readLane(this.#log.before, nibble) ^ readLane(next, nibble)) & RELEASE_FLIP;
      if (!released && readLane(next, nibble) & DOWN) continue;
      writeLane(this.#offset, nibble, readLane(this.#offset, nibble) ^ released);
      ended.delete(nibble);
    }
  }

  #dropUpTo(tick: number): void {
    const { snapshot } = this;
    const log = this.#log;
    const { lanes } = this.#format;
    const drags = this.#drags;
    const [released, pressed] = [new Set<number>(), new Set<number>()];
    const settings = new Map<number, Options>();
    for (const change of log.changes.filter((change) => change.tick <= tick)) {
      this.dropped += change.dropped ?? this.#format.countPresses(log.before, change.snapshot);
      for (const own of change.settings ?? []) settings.set(...own);
      for (const nibble of lanes) {
        const lane = readLane(change.snapshot, nibble);
        if (!(lane & DOWN)) released.add(nibble);
        if ((lane ^ readLane(log.before, nibble)) & PRESS_FLIP) pressed.add(nibble);
      }
      log.take(change.tick);
    }
    log.take(tick);
    if (settings.size) this.settings = [...settings];
    this.#gestures?.forget();

    this.#offset ??= new Uint8Array(snapshot.length);
    // Levels and totals go on as they are. A lane flips only to release what the game has seen pressed.
    for (const nibble of lanes) {
      const [shown, own] = [readLane(snapshot, nibble), readLane(log.before, nibble)];
      const ends = shown & DOWN && released.has(nibble) && !this.#ended?.has(nibble);
      writeLane(this.#offset, nibble, (shown ^ (ends ? RELEASE_FLIP : 0) ^ own) & FLIPS);
      if (released.has(nibble)) this.#ended?.delete(nibble);
      if (own & DOWN && pressed.has(nibble) && drags.includes(nibble)) this.#end(nibble);
    }
    this.#elapsed?.drop(log.before);
    this.#show();
    // A drag's place is now that of a later drag, so its own end can only be a cancel.
    for (const nibble of drags)
      if (pressed.has(nibble)) writeLane(snapshot, nibble, readLane(snapshot, nibble) | CANCEL);
  }
}
