import { live } from 'lit/directives/live.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Input } from '../../core/input/input.js';
import type { Press } from '../trace/press.js';
import { indexAt, type Moment, type TickHistory } from './history.js';
import { dial, facts, pressList } from './readouts.js';
import { GUTTER } from './timeline.js';
import type { Viewer } from './viewer.js';

const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

function toolbar(viewer: Viewer, history: TickHistory, cursor: number, tick: string, draw: () => void): TemplateResult {
  const { file, frozen } = viewer;
  const seats = file?.recording.players ?? 1;
  const nextSeat = (): void => file && viewer.show(file.name, file.recording, (file.seat + 1) % seats);
  const browse = (event: Event): void => ((event.target as Element).previousElementSibling as HTMLElement).click();
  function chosen(event: Event): void {
    const picker = event.target as HTMLInputElement;
    if (picker.files?.[0]) viewer.open(picker.files[0]).then(draw);
    // Choosing the same file again, after it was saved anew, must be a change too.
    picker.value = '';
  }
  /** The slider counts milliseconds, and ticks are not evenly spaced in those. */
  function stepByKey(event: KeyboardEvent): void {
    if (!ARROW_STEPS[event.key]) return;
    event.preventDefault();
    viewer.step(ARROW_STEPS[event.key]);
  }
  return html`<div class="bar">
    <button @click=${() => (frozen ? viewer.goLive() : viewer.seek(Infinity))}>${frozen ? 'Go live' : 'Freeze'}</button>
    <button aria-label="Previous tick" @click=${() => viewer.step(-1)}>‹</button>
    <button aria-label="Next tick" @click=${() => viewer.step(1)}>›</button>
    <input type="range" aria-label="Time" min=${Math.floor(history.start)} max=${Math.ceil(history.end)}
      .value=${live(String(Math.ceil(cursor)))} aria-valuetext=${tick} @keydown=${stepByKey}
      @input=${(event: Event) => viewer.seek((event.target as HTMLInputElement).valueAsNumber)} />
    <button title="Width of the timeline" @click=${() => viewer.zoom()}>${viewer.span / 1000} s</button>
    ${file && seats > 1 ? html`<button @click=${nextSeat}>Player ${file.seat + 1}</button>` : nothing}
    <input type="file" hidden @change=${chosen} />
    <button title="Open a recording" @click=${browse}>Open…</button>
  </div>`;
}

/** One template for the panel folded and open, so that its summary keeps the focus. */
export const shell = (status?: string, body?: TemplateResult): TemplateResult =>
  html`<summary>Inspector ${status && html`<span>${status}</span>`}</summary>${body}`;

/** The open panel, with an empty canvas for the timeline. It is drawn again after each click, key and change of a field. */
export function view(
  viewer: Viewer,
  input: Input,
  history: TickHistory,
  cursor: number,
  draw: () => void,
): TemplateResult {
  const index = indexAt(history.moments, cursor);
  const moment = history.moments[index] as Moment | undefined;
  const tick = moment ? `tick ${moment.tick}` : 'no tick yet';
  const state = viewer.file?.name ?? (viewer.frozen ? 'frozen' : input.paused ? 'paused' : `${input.tickRate} Hz`);
  function drag(event: PointerEvent): void {
    const canvas = event.target as HTMLCanvasElement;
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    viewer.seek(viewer.look().cursor - (event.movementX * viewer.span) / (canvas.clientWidth - GUTTER));
    draw();
  }
  const grab = (event: PointerEvent): void => (event.target as Element).setPointerCapture(event.pointerId);
  const pick = ({ tick, time }: Press): void =>
    viewer.seek(history.moments.find((one) => one.tick === tick)?.time ?? time);
  const past = history.presses.filter((press) => press.time <= cursor);

  const body = html`
    <section>
      ${toolbar(viewer, history, cursor, tick, draw)}
      ${viewer.error ? html`<p role="alert">${viewer.error}</p>` : nothing}
      <canvas role="img" aria-label="Timeline of frames, ticks and presses" @pointerdown=${grab} @pointermove=${drag}></canvas>
    </section>
    <section>${pressList(past, pick)}</section>
    <section class="state">
      ${moment?.dials.map(dial)}
      ${facts(history, index, viewer.frozen ? moment?.contexts : input.contexts)}
    </section>
  `;
  return shell(`${tick} · ${state}`, body);
}
