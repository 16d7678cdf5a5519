import type { ChangedTick } from '../tick-log.js';
import type { LocalPlayer } from './local.js';
import type { Match } from './match.js';
import type { Mesh } from './mesh.js';
import { type Rules, Timeline } from './timeline.js';

/** A peer that has fallen behind runs at most this many steps in one tick, which is what a rollback may cost too. */
export const MOST_STEPS = 8;
/** While the local queue is jammed, one tick in so many steps twice, and the loop runs that much slower. */
const UNJAM_EVERY = 4;
/** In ticks. A returning player that is this far ahead of the others waits for them. Less may be jitter. */
const TOO_EARLY = 3;

/** What a player has besides the rules of its match. Times are in ticks. */
export interface PlayerRules<World> extends Rules<World> {
  readonly inputDelay: number;
  readonly maxPrediction: number;
  readonly timeout: number;
  readonly local: LocalPlayer;
}

/** Moves a player's two worlds on: it predicts, rolls back and confirms. */
export class Rollback<World> {
  readonly predicted: Timeline<World>;
  position: number;
  firstRun = false;
  waiting = false;
  /** How many mispredicted ticks the last tick ran again. */
  rolledBack = 0;
  /** The last tick had a press or a release, which the others should get at once. */
  urgent = false;
  /** The share of the usual rate at which the loop should tick. */
  speed = 1;

  readonly #rules: PlayerRules<World>;
  readonly #match: Match<World>;
  readonly #mesh: Mesh;
  readonly #nextAdmission: () => ChangedTick['admission'];
  #jammedFor = 0;

  constructor(
    rules: PlayerRules<World>,
    match: Match<World>,
    mesh: Mesh,
    nextAdmission: () => ChangedTick['admission'],
  ) {
    this.#rules = rules;
    this.#match = match;
    this.#mesh = mesh;
    this.#nextAdmission = nextAdmission;
    this.position = match.timeline.tick;
    this.predicted = new Timeline(rules, match.timeline.world);
    this.predicted.follow(match.timeline);
  }

  /** The local player's seat is still empty. */
  get entering(): boolean {
    const { newest, emptyUntil } = this.#mesh.own;
    return emptyUntil > 0 && newest <= emptyUntil;
  }

  tick(): void {
    const { local } = this.#rules;
    const from = this.position;
    this.urgent = false;
    this.#correct();
    if (this.entering) this.#getLevel();
    else this.#advance();
    this.waiting = this.position === from;

    // The world keeps its rate, and the input runs slower than it until the queue is empty.
    this.#jammedFor = !this.waiting && local.jammed ? this.#jammedFor + 1 : 0;
    const unjams = this.#jammedFor >= UNJAM_EVERY;
    if (unjams && this.#jammedFor % UNJAM_EVERY === 0) this.#advance();
    this.speed = (1 + this.#mesh.correction) * (unjams ? UNJAM_EVERY / (UNJAM_EVERY + 1) : 1);
  }

  /** A returning player uses its empty ticks to get to where the others are now. */
  #getLevel(): void {
    const { local, inputDelay, format } = this.#rules;
    // A reader takes no press from the first tick after an empty seat, so that one only says what is held.
    local.discard();
    const ticks = this.#mesh.remotes.map(({ log, link }) => log.newest + (link.roundTrip * format.tickRate) / 2000);
    const behind = ticks.length ? Math.min(...ticks) - inputDelay - this.position : 1;
    const steps = behind <= -TOO_EARLY ? 0 : Math.max(1, Math.min(MOST_STEPS, Math.round(behind)));
    for (let step = 0; step < steps; step++) this.#advance();
  }

  /** Rolls back if anything has arrived that was not predicted. */
  #correct(): void {
    const { predicted } = this;
    const { logs, timeline } = this.#match;
    this.#confirm();
    this.rolledBack = Math.max(0, ...logs.map(({ surprise }) => predicted.tick - surprise + 1));
    if (this.rolledBack) predicted.follow(timeline);
    for (const log of logs) log.surprise = Infinity;
    while (predicted.tick < this.position) predicted.step(logs);
  }

  /** Moves the world on by a tick, unless it is as far ahead of what is confirmed as it may be. */
  #advance(): void {
    const { inputDelay, maxPrediction, local } = this.#rules;
    const { logs, timeline } = this.#match;
    const { own } = this.#mesh;
    if (this.position - timeline.tick >= maxPrediction) return;
    while (own.newest <= this.position + inputDelay)
      this.urgent = local.play(own, this.#nextAdmission()) || this.urgent;
    this.position++;
    this.firstRun = true;
    try {
      this.predicted.step(logs);
    } finally {
      this.firstRun = false;
    }
    this.#confirm();
  }

  #confirm(): void {
    const match = this.#match;
    const last = Math.min(this.position, this.#mesh.safeUntil);
    while (match.timeline.tick < Math.min(last, match.known)) match.step();
  }
}
