import type { Confirmed } from './confirmed.js';
import type { Host } from './host.js';
import type { LocalPlayer } from './local.js';
import { lastKnown } from './log.js';
import type { Mesh } from './mesh.js';
import type { Timeline } from './timeline.js';

/** A peer that has fallen behind runs at most this many steps in one tick, which is what a rollback may cost too. */
export const MOST_STEPS = 8;
/** While the local queue is jammed, one tick in so many steps twice, and the loop runs that much slower. */
const UNJAM_EVERY = 4;

export interface RollbackParts<World> {
  readonly seat: number;
  readonly inputDelay: number;
  readonly maxPrediction: number;
  readonly mesh: Mesh;
  readonly host: Host;
  readonly local: LocalPlayer;
  readonly confirmed: Confirmed<World>;
  readonly predicted: Timeline<World>;
}

/** Moves a player's two worlds on: it predicts, rolls back and confirms. */
export class Rollback<World> {
  position: number;
  firstRun = false;
  waiting = false;
  /** How many mispredicted ticks the last tick ran again. */
  rolledBack = 0;
  /** The last tick had a press or a release, which the others should get at once. */
  urgent = false;
  /** The share of the usual rate at which the loop should tick. */
  speed = 1;

  readonly #parts: RollbackParts<World>;
  /** How many steps a returning player must make up to reach the others. */
  #behind: number;
  #jammedFor = 0;

  constructor(parts: RollbackParts<World>, behind = 0) {
    this.#parts = parts;
    this.#behind = behind;
    this.position = parts.confirmed.timeline.tick;
    parts.predicted.follow(parts.confirmed.timeline);
  }

  /** The local player's seat is still empty. */
  get entering(): boolean {
    const { tick, emptyUntil } = this.#parts.mesh.logs[this.#parts.seat];
    return emptyUntil > 0 && tick <= emptyUntil;
  }

  tick(): void {
    const { local, mesh } = this.#parts;
    this.urgent = false;
    if (this.entering) local.discard();
    this.#correct();
    this.waiting = !this.#advance();
    if (this.waiting) this.#behind++;
    for (let steps = 1; this.entering && this.#behind > 0 && steps < MOST_STEPS && this.#advance(); steps++) {
      this.#behind--;
    }

    // The world keeps its rate, and the input runs slower than it until the queue is empty.
    this.#jammedFor = !this.waiting && local.jammed ? this.#jammedFor + 1 : 0;
    const unjams = this.#jammedFor >= UNJAM_EVERY;
    if (unjams && this.#jammedFor % UNJAM_EVERY === 0) this.#advance();
    this.speed = (1 + mesh.correction) * (unjams ? UNJAM_EVERY / (UNJAM_EVERY + 1) : 1);
  }

  /** Rolls back if anything has arrived that was not predicted. */
  #correct(): void {
    const { predicted, confirmed, mesh, host } = this.#parts;
    const { logs } = mesh;
    this.#confirm();
    let wrong = Infinity;
    for (const log of logs) wrong = Math.min(wrong, log.surprise);
    this.rolledBack = Math.max(0, predicted.tick - wrong + 1);
    if (this.rolledBack) predicted.follow(confirmed.timeline);
    for (const log of logs) log.surprise = Infinity;
    while (predicted.tick < this.position) predicted.step(logs);
    for (let seat = 0; seat < logs.length; seat++) mesh.forget(seat, host.served(seat));
  }

  /** Moves the world on by a tick, unless it is as far ahead of what is confirmed as it may be. */
  #advance(): boolean {
    const { seat, inputDelay, maxPrediction, mesh, host, local, confirmed, predicted } = this.#parts;
    if (this.position - confirmed.timeline.tick >= maxPrediction) return false;
    const log = mesh.logs[seat];
    if (log.tick <= this.position + inputDelay) {
      if (this.entering) local.enter(log);
      else this.urgent = local.play(log, host.nextAdmission()) || this.urgent;
    }
    this.position++;
    this.firstRun = true;
    try {
      predicted.step(mesh.logs);
    } finally {
      this.firstRun = false;
    }
    this.#confirm();
    return true;
  }

  #confirm(): void {
    const { confirmed, mesh, host } = this.#parts;
    const { timeline } = confirmed;
    while (timeline.tick < Math.min(this.position, lastKnown(mesh.logs))) {
      confirmed.step(mesh.logs);
      for (const log of mesh.logs) {
        const change = log.changeAt(timeline.tick);
        if (change?.admission && change.tick === timeline.tick) host.confirm(change.admission, timeline.tick);
      }
    }
  }
}
