export type Verdict = 'seen' | 'lost' | 'doubled';

export interface Mark {
  readonly verdict: Verdict;
  readonly time: number;
}

const KEPT_MARKS = 400;

export function keep<Item>(list: Item[], item: Item): void {
  if (list.push(item) > KEPT_MARKS) list.shift();
}

/** Scores a contender from outside, by the taps that went in and the presses that its game saw. */
export class Score {
  readonly counts: Record<Verdict, number> = { seen: 0, lost: 0, doubled: 0 };
  readonly marks: Mark[] = [];
  /** When each tap was made that the game has not yet seen. */
  readonly #owed: number[] = [];
  #quiet = false;

  tap(time: number): void {
    this.#owed.push(time);
  }

  tick(pressed: boolean, time: number): void {
    this.#quiet = !pressed;
    if (!pressed) return;
    const made = this.#owed.shift();
    this.#mark(made === undefined ? 'doubled' : 'seen', made ?? time);
  }

  /** A contender may take a tick for each tap, so one is lost only once a frame has ended on a tick with no press. */
  endFrame(): void {
    if (this.#quiet) for (const time of this.#owed.splice(0)) this.#mark('lost', time);
    this.#quiet = false;
  }

  #mark(verdict: Verdict, time: number): void {
    this.counts[verdict]++;
    keep(this.marks, { verdict, time });
  }
}
