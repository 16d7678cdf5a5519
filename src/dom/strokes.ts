import type { Control } from '../core/source/control.js';
import type { PageSink } from '../core/source/sink.js';

/** In milliseconds. Presses of one button that follow each other this closely are one run of taps. */
const TAP_GAP = 350;

/** What is known of the latest presses of a key or a pad's button, whether they went to the game or to the page. */
export interface Strokes {
  readonly control: Control;
  isDown: boolean;
  /** When it last went down, and when the first and the second press of that run of taps did. */
  at: number;
  first: number;
  second: number;
  /** The game or a menu had a use for the last press. */
  taken: boolean;
}

/** The sink of a browser source remembers what a menu that opens later needs to know. */
export interface StrokeSink extends PageSink {
  readonly strokes: Map<Control, Strokes>;
  lastPointerDown?: PointerEvent;
}

export function strokesOf(sink: PageSink, control: Control): Strokes {
  const { strokes } = sink as StrokeSink;
  const own = strokes.get(control) ?? { control, isDown: false, at: -Infinity, first: NaN, second: NaN, taken: false };
  strokes.set(control, own);
  return own;
}

export function strike(strokes: Strokes, time: number): void {
  // A menu and the source may both tell of one event.
  if (strokes.isDown) return;
  if (!(time - strokes.at < TAP_GAP && strokes.first <= time)) {
    strokes.first = time;
    strokes.second = Infinity;
  } else if (strokes.second > time) {
    strokes.second = time;
  }
  strokes.at = time;
  strokes.isDown = true;
  strokes.taken = false;
}
