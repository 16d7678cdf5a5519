import { DIRECTIONS } from '../../core/controls/names.js';

/** In milliseconds. Nobody holds a trigger half way for this long, so an axis that stays at 0 is a stick. */
const SETTLED = 500;
const NEAR_CENTRE = 0.1;
/** An axis that reads more than this is a hat at its centre. */
export const HAT_CENTRE = 1.1;

/** For each of `DIRECTIONS`, the positions of a hat that press it, as bits. Position 0 is up, and they go clockwise. */
const HAT_POSITIONS = [0b10000011, 0b00111000, 0b11100000, 0b00001110];
export const HAT_CONTROLS = DIRECTIONS.map((direction) => `PadHat${direction}`);

/** What has been learnt about one axis of a pad with no standard mapping. */
export class RawAxis {
  /** For a hat, its position from 0 to 7, or more at the centre. Otherwise -1. */
  hat = -1;
  #rest: number;
  #known: boolean;
  #mayBeTrigger = false;
  #offCentreAt = 0;

  constructor(first: number) {
    this.#rest = first;
    this.#known = first !== 0;
  }

  /** Takes a reading, and returns its distance from rest. */
  measure(value: number, time: number): number {
    // Chromium gives a hat as an axis: -1 is up, clockwise to 1, beyond that the centre, and exactly 0 no data.
    if (this.hat >= 0 || value > HAT_CENTRE) {
      this.hat = value && value < HAT_CENTRE ? Math.round((value + 1) * 3.5) : 8;
      return 0;
    }
    // In Chromium a trigger reads 0 until it is first pulled, and only then shows that it rests at -1.
    if (Math.abs(value) > NEAR_CENTRE) {
      if (!this.#known) this.#mayBeTrigger = value > 0;
      if (this.#mayBeTrigger && value < -0.95) this.#rest = -1;
      this.#known = true;
      this.#offCentreAt = time;
    } else if (time - this.#offCentreAt > SETTLED) {
      this.#mayBeTrigger = false;
      this.#rest = 0;
    }
    const moved = (value - this.#rest) / (1 + Math.abs(this.#rest));
    return this.#mayBeTrigger ? Math.max(0, moved) : moved;
  }

  /** Whether this hat presses that one of `HAT_CONTROLS`, as 1 or 0. */
  presses(direction: number): number {
    return (HAT_POSITIONS[direction] >> this.hat) & 1;
  }
}
