import { type Contender, MAX_WAITING } from './contenders.js';

export type Verdict = 'seen' | 'lost' | 'doubled' | 'dropped';

export interface Mark {
  readonly verdict: Verdict;
  readonly time: number;
}

const KEPT_MARKS = 400;

export function keep<Item>(list: Item[], item: Item): void {
  if (list.push(item) > KEPT_MARKS) list.shift();
}

/**
 * Scores a contender by the taps that went in and the presses that its game saw. At any moment each tap is seen,
 * waiting, lost or dropped. A doubled press is one that the game saw with no tap behind it.
 */
export class Score {
  readonly counts: Record<Verdict, number> = { seen: 0, lost: 0, doubled: 0, dropped: 0 };
  readonly marks: Mark[] = [];
  /** When each tap was made that the game has not yet seen. */
  readonly waiting: number[] = [];

  tap(time: number): void {
    this.waiting.push(time);
  }

  tick(contender: Contender, time: number): void {
    // A dropped tap is the first that did not fit in the queue.
    const dropped = (contender.dropped?.() ?? 0) - this.counts.dropped;
    for (const made of this.waiting.splice(MAX_WAITING, dropped)) this.#mark('dropped', made);
    if (!contender.pressed()) return;
    const made = this.waiting.shift();
    this.#mark(made === undefined ? 'doubled' : 'seen', made ?? time);
  }

  /** A tap that the game has not seen is lost once the contender holds no press. */
  endFrame(contender: Contender): void {
    if (!contender.waiting()) for (const made of this.waiting.splice(0)) this.#mark('lost', made);
  }

  #mark(verdict: Verdict, time: number): void {
    this.counts[verdict]++;
    keep(this.marks, { verdict, time });
  }
}
