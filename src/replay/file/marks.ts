import { concat, toWords, wordAt } from './bytes.js';

// What a mark says of its ticks.
export const BEGAN_PAUSED = 1;
export const ENDED_PAUSED = 2;
export const THREW = 4;
/** The game may have skipped its step. `checksum` is of the game after each of the ticks. */
export const STILL = 8;
/** The page had an uncaught error before the next tick, and no loop could say whether it came from the step. */
export const MAY_HAVE_THROWN = 16;
/** On the last tick: the file was saved from inside a loop's `tick`, before the game's step or after it. */
export const SAVED_IN_TICK = 32;

/** Ticks in a row on which the game may not have taken a whole step: from `start + 1` up to and including `end`. */
export interface Mark {
  readonly start: number;
  readonly end: number;
  readonly flags: number;
  readonly checksum: number;
}

export type TickMark = Pick<Mark, 'flags' | 'checksum'>;

export const MARK_BYTES = 13;

/** Marks the tick `end`, by making the last of `marks` longer if it says the same. */
export function addMark(marks: Mark[], end: number, note: TickMark | undefined): Mark[] {
  if (!note) return marks;
  const last = marks.at(-1);
  const goesOn = last?.end === end - 1 && last.flags === note.flags && last.checksum === note.checksum;
  marks[marks.length - +goesOn] = { ...note, start: goesOn ? last.start : end - 1, end };
  return marks;
}

/** Ticks are counted back from `position`, where the chunk stands, so they stay right when older chunks are dropped. */
export const writeMarks = (marks: readonly Mark[], position: number): Uint8Array =>
  concat(
    marks.flatMap((mark) => [toWords([position - mark.start, mark.end - mark.start, mark.checksum]), [mark.flags]]),
  );

/** Adds a chunk's marks to those before it. */
export function readMarks(body: Uint8Array, position: number, marks: Mark[]): void {
  if (body.length % MARK_BYTES) throw new Error('a mark has no end');
  for (let at = 0; at < body.length; at += MARK_BYTES) {
    const start = position - wordAt(body, at);
    const end = start + wordAt(body, at + 4);
    if (start < (marks.at(-1)?.end ?? 0) || end === start || end > position) throw new Error('a mark is out of place');
    marks.push({ start, end, checksum: wordAt(body, at + 8), flags: body[at + 12] });
  }
}

/** The mark that `tick` lies in, if any does. */
export function markAt(marks: readonly Mark[], tick: number): Mark | undefined {
  for (let low = 0, high = marks.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (tick > marks[middle].end) low = middle + 1;
    else if (tick <= marks[middle].start) high = middle;
    else return marks[middle];
  }
  return undefined;
}
