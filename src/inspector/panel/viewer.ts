import { loadRecording, type Recording } from '../../replay/index.js';
import type { Press } from '../trace/press.js';
import { indexAt, SPANS, type TickHistory } from './history.js';
import type { Live } from './live.js';
import { historiesOf } from './recorded.js';

/** What the panel looks at: the live input, a frozen copy of its past, or a recording. */
export class Viewer {
  span = SPANS[0];
  file: { readonly name: string; readonly recording: Recording; readonly seat: number } | undefined;
  /** Why the last file did not open. */
  error = '';
  /** The panel needs a redraw even if it is frozen. */
  stale = true;

  readonly #live: Live;
  #still: ((time: number) => TickHistory) | undefined;
  #cursor = 0;

  constructor(live: Live) {
    this.#live = live;
  }

  get frozen(): boolean {
    return !!this.#still;
  }

  look(): { history: TickHistory; cursor: number } {
    const history = this.#still?.(this.#cursor) ?? this.#live.history();
    return { history, cursor: this.#still ? this.#cursor : history.end };
  }

  goLive(): void {
    this.#still = this.file = undefined;
    this.error = '';
  }

  /** Freezes, and moves the cursor as near to `time` as it can go. */
  seek(time: number): void {
    const { history } = this.look();
    this.#still ??= () => history;
    this.#cursor = Math.min(history.end, Math.max(history.start, time));
  }

  step(ticks: number): void {
    const { history, cursor } = this.look();
    this.seek(history.moments[indexAt(history.moments, cursor) + ticks]?.time ?? cursor);
  }

  pick(press: Press): void {
    this.seek(this.look().history.moments.find((moment) => moment.tick === press.tick)?.time ?? press.time);
  }

  zoom(): void {
    this.span = SPANS[(SPANS.indexOf(this.span) + 1) % SPANS.length];
  }

  show(name: string, recording: Recording, seat = 0): void {
    this.#still = historiesOf(recording, seat);
    this.file = { name, recording, seat };
    this.error = '';
    this.stale = true;
  }

  async open(file: File): Promise<void> {
    try {
      this.show(file.name, loadRecording(await file.arrayBuffer()));
      this.seek(this.span);
    } catch (error) {
      this.error = `${file.name}: ${(error as Error).message}`;
    }
    this.stale = true;
  }
}
