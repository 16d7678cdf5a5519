import type { Control } from '../../core/source/control.js';
import type { Hub } from '../../core/source/source.js';
import { nameOf } from '../../dom/keys/names.js';
import { originOf } from '../../dom/pads/echo.js';
import { type StrokeSink, type Strokes, strike, strokesOf } from '../../dom/strokes.js';
import { timeOf } from '../events.js';
import { dropSecondClick } from '../second-click.js';

/** Tells the presses that are not meant for a menu: those that were meant for the screen before it, and echoes. */
export class Strays {
  /** Only a browser source remembers its presses. */
  readonly #hubs: readonly Hub[];
  #shownAt = 0;
  #playedFrom = 0;

  constructor(hubs: readonly Hub[]) {
    this.#hubs = hubs.filter(({ sink }) => (sink as StrokeSink).strokes);
  }

  /** The menu has come up. No menu has had a press since `playedFrom`. */
  shown(playedFrom: number): void {
    this.#shownAt = performance.now();
    this.#playedFrom = playedFrom;
    for (const { sink } of this.#hubs) {
      const { lastPointerDown } = sink as StrokeSink;
      if (lastPointerDown) dropSecondClick(lastPointerDown, () => true);
    }
  }

  strokesOf(control: Control): Strokes | undefined {
    return this.#hubs.map(({ sink }) => (sink as StrokeSink).strokes.get(control)).find(Boolean);
  }

  /** Notes a keydown, which may never come to the source. `origin` is the press of a pad that it only repeats. */
  noteKey(event: KeyboardEvent): { readonly strokes?: Strokes; readonly origin?: Strokes } {
    const [hub] = this.#hubs;
    const name = nameOf(event);
    // The arrow keys that work a drawn slider are made by the navigation itself.
    if (!hub || !name || !(event.code || event.isTrusted)) return {};
    const strokes = strokesOf(hub.sink, hub.sink.control(hub.sink.devices[0], name));
    const time = timeOf(event);
    // A key that is held down is not being tapped.
    if (event.repeat) strokes.first = Infinity;
    if (event.repeat || strokes.isDown) return { strokes };
    hub.poll();
    const origin = originOf(hub, strokes.control, time);
    if (!origin) strike(strokes, time);
    return { strokes, origin };
  }

  /**
   * Whether the player is still tapping as they were in the game, and has not yet seen the menu. One earlier tap is
   * enough for a text field. For a button it takes two, since one may be the press that asked for the menu.
   */
  isLeftOver(strokes: Strokes | undefined, inField?: boolean): boolean {
    return !!strokes && strokes.first > this.#playedFrom && (inField ? strokes.first : strokes.second) < this.#shownAt;
  }
}
