import type { Input } from 'tickwise';
import { type Contender, frameFlag, polling, tickFlag, tickwise } from './contenders.js';
import { keep, Score } from './score.js';

export interface Settings {
  readonly frameRate: number;
  readonly tickRate: number;
  /** For how many milliseconds of each `STALL_EVERY` no frame comes. */
  readonly stall: number;
}

export const STALL_EVERY = 2000;

/**
 * Gives every contender the same taps, frames and ticks. It has a clock of its own, in milliseconds from its start,
 * so that it can run at frame rates which the display does not have.
 */
export class Race {
  readonly settings: Settings;
  readonly lanes: readonly { contender: Contender; score: Score }[];
  readonly recent: { from: number; to?: number }[] = [];
  taps = 0;
  time = 0;

  readonly #input: Input;
  #frames = 0;
  #ticks = 0;
  #down = false;

  constructor(settings: Settings) {
    const ours = tickwise(settings.tickRate);
    this.settings = settings;
    this.lanes = [ours, polling(), frameFlag(), tickFlag()].map((contender) => ({ contender, score: new Score() }));
    this.#input = ours.input;
  }

  /** Runs the frames up to `time`. */
  advance(time: number): void {
    const { frameRate, tickRate, stall } = this.settings;
    for (; (this.#frames * 1000) / frameRate <= time; this.#frames++) {
      this.time = (this.#frames * 1000) / frameRate;
      if (this.time % STALL_EVERY >= STALL_EVERY - stall) continue;
      // A game's loop gives up most of a long stall. This one runs every tick that it owes, so the rate is as set.
      for (; (this.#ticks + 1) * frameRate <= this.#frames * tickRate; this.#ticks++) {
        this.#input.tick(this.time);
        for (const { contender, score } of this.lanes) score.tick(contender, this.time);
      }
      for (const { contender, score } of this.lanes) {
        contender.endFrame?.();
        score.endFrame(contender);
      }
    }
    this.time = Math.max(this.time, time);
  }

  /** The key goes down or up now. */
  key(down: boolean): void {
    if (down === this.#down) return;
    this.#down = down;
    this.taps += +down;
    if (down) keep(this.recent, { from: this.time });
    else this.recent[this.recent.length - 1].to = this.time;
    for (const { contender, score } of this.lanes) {
      if (down) score.tap(this.time);
      contender[down ? 'keydown' : 'keyup'](this.time);
    }
  }
}

/** Taps about four times a second, each for 40 to 100 ms. Returns what plays the race up to a time. */
export function autoTapper(race: Race, random: () => number = Math.random): (time: number) => void {
  let next = race.time + 200;
  let down = false;
  return (time) => {
    while (next <= time) {
      race.advance(next);
      down = !down;
      race.key(down);
      next += down ? 40 + 60 * random() : 50 + 260 * random();
    }
    race.advance(time);
  };
}
