import { loadRecording, type Recording } from '../../replay/index.js';
import { indexAt, SPANS, type TickHistory } from './history.js';
import { historiesOf } from './recorded.js';

/** What the panel looks at: the live input, a frozen copy of its past, or a recording. */
export class Viewer {
  span = SPANS[0];
  file: { readonly name: string; readonly recording: Recording; readonly seat: number } | undefined;
  /** Why the last file did not open. */
  error = '';
  /** Unless the panel is live, this gives the history around a time. */
  frozen: ((time: number) => TickHistory) | undefined;

  readonly #live: () => TickHistory;
  #cursor = 0;

  constructor(live: () => TickHistory) {
    this.#live = live;
  }

  look(): { history: TickHistory; cursor: number } {
    const history = this.frozen?.(this.#cursor) ?? this.#live();
    return { history, cursor: this.frozen ? this.#cursor : history.end };
  }

  goLive(): void {
    this.frozen = this.file = undefined;
    this.error = '';
  }

  /** Freezes, and moves the cursor as near to `time` as it can go. */
  seek(time: number): void {
    const { history } = this.look();
    this.frozen ??= () => history;
    this.#cursor = Math.min(history.end, Math.max(history.start, time));
  }

  step(ticks: number): void {
    const { history, cursor } = this.look();
    this.seek(history.moments[indexAt(history.moments, cursor) + ticks]?.time ?? cursor);
  }

  zoom(): void {
    this.span = SPANS[(SPANS.indexOf(this.span) + 1) % SPANS.length];
  }

  show(name: string, recording: Recording, seat = 0): void {
    this.frozen = historiesOf(recording, seat);
    this.file = { name, recording, seat };
    this.error = '';
  }

  async open(file: File): Promise<void> {
    try {
      this.show(file.name, loadRecording(await file.arrayBuffer()));
      this.seek(this.span);
    } catch (error) {
      this.error = `${file.name}: ${(error as Error).message}`;
    }
  }
}
