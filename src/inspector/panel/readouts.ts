import { html, nothing, svg, type TemplateResult } from 'lit/html.js';
import type { Outcome } from '../../core/mapper/index.js';
import type { Slot } from '../../core/snapshot/slot.js';
import type { NetStats } from '../../net/index.js';
import { explain, type Press } from '../trace/press.js';
import type { Dial, Moment, TickHistory } from './history.js';
import { COLOURS, colourOf } from './styles.js';

const MOST_BYTES = 128;
const MOST_ROWS = 50;

const ms = (time: number): string => `${time.toFixed(1)} ms`;

/** The presses up to the cursor, newest first. */
export function pressList(presses: readonly Press[], pick: (press: Press) => void): TemplateResult {
  const phrase = (outcome: Outcome): TemplateResult =>
    html`<span .style=${`color: ${colourOf(outcome.fate)}`}>${explain(outcome)}</span>`;
  // If a press was delivered, leave out the actions that merely did not apply, such as those of an inactive context.
  const news = (press: Press): Outcome[] =>
    press.outcomes.filter(({ fate }) => press.fate !== 'delivered' || !/inactive|incomplete|outside/.test(fate));
  const row = (press: Press): TemplateResult =>
    html`<li><button @click=${() => pick(press)}>
      <b>${press.control || 'recorded'}</b>
      <span>${news(press).map(phrase)}</span>
      <time>${press.delay === undefined ? nothing : ms(press.delay)}</time>
    </button></li>`;
  const empty = html`<li><small>Each press shows here, with what became of it.</small></li>`;
  return html`<ol aria-label="Presses">${presses.length ? presses.slice(-MOST_ROWS).reverse().map(row) : empty}</ol>`;
}

function deadZone({ y, analog }: Dial): TemplateResult | typeof nothing {
  if (!analog) return nothing;
  const { deadZone: size, axial } = analog;
  if (y === undefined) return svg`<rect x=${-size} y="-0.25" width=${2 * size} height="0.5" />`;
  return axial
    ? svg`<path d="M-1 ${-size}H1V${size}H-1zM${-size}-1H${size}V1H${-size}z" />`
    : svg`<circle r=${size} />`;
}

const ring = (x: number, y: number): TemplateResult =>
  svg`<circle class="raw" cx=${x} cy=${y} r="0.16" fill="none" stroke=${COLOURS.text} />`;

/**
 * The dot is what the game reads, and the ring is where the control is or where a drag began. A pointer's frame is the
 * element. A drag may end outside it, and is then shown at the border.
 */
export function dial(shown: Dial): TemplateResult {
  const { name, x, y, analog, pointer } = shown;
  const place = (part = 0): number => (pointer ? Math.min(1.1, Math.max(-1.1, 2 * part - 1)) : part);
  const [dot, start] = [[x, y].map(place), pointer?.start?.map(place)];
  const tall = pointer ? 2 : 0.5;
  const box = svg`<rect x="-1" y=${-tall / 2} width="2" height=${tall} rx="0.1" />`;
  return html`<figure>
    <svg viewBox="-1.2 -1.2 2.4 2.4" stroke-width="0.04" aria-hidden="true">
      <g fill="#171d36" stroke=${COLOURS.held}>${pointer || y === undefined ? box : svg`<circle r="1" />`}</g>
      <g class="dead-zone" fill=${COLOURS.lost} opacity="0.35">${deadZone(shown)}</g>
      ${analog && ring(analog.x, analog.y)}
      ${start && svg`<path d="M${start.join()}L${dot.join()}" stroke=${COLOURS.text} />${ring(start[0], start[1])}`}
      <circle cx=${dot[0]} cy=${dot[1]} r="0.1" fill=${pointer?.active === false ? COLOURS.muted : COLOURS.good} />
    </svg>
    <figcaption>${name} <small>${x.toFixed(2)}${y === undefined ? '' : `, ${y.toFixed(2)}`}</small></figcaption>
  </figure>`;
}

function network({ roundTrip, depth, dryTicks, rollback }: NetStats): TemplateResult {
  return html`<dt>round trip</dt><dd>${Math.round(roundTrip)} ms</dd>
    <dt>depth</dt><dd>${depth}</dd>
    <dt>dry ticks</dt><dd>${dryTicks}</dd>
    <dt>rollback</dt><dd>${rollback}</dd>`;
}

function hexBytes(slots: readonly Slot[], snapshot: Uint8Array, before: Uint8Array): TemplateResult[] {
  return [...snapshot.subarray(0, MOST_BYTES)].map((byte, index) => {
    const owners = slots.filter(({ nibble, at, size }) => index >= nibble >> 1 && index < at + size);
    const title = index ? owners.map((slot) => slot.name).join(', ') : 'flags';
    const hex = byte.toString(16).padStart(2, '0');
    return html`<span class=${byte === before[index] ? '' : 'changed'} title=${title}>${hex}</span> `;
  });
}

/** The tick under the cursor, and the delays of all the presses that are kept. */
export function facts(history: TickHistory, index: number, contexts: Moment['contexts']): TemplateResult {
  const { snapshot = new Uint8Array(), values = [], net }: Partial<Moment> = history.moments[index] ?? {};
  const before = history.moments[index - 1]?.snapshot ?? snapshot;
  const delays = history.presses.flatMap((press) => press.delay ?? []).sort((a, b) => a - b);
  const delay =
    delays.length && html`${ms(delays[delays.length >> 1])} median<br />${ms(delays[delays.length - 1])} longest`;
  return html`<dl>
    ${contexts && html`<dt>contexts</dt><dd>${contexts.join(' › ') || 'none'}</dd>`}
    ${delay ? html`<dt>delay</dt><dd>${delay}</dd>` : nothing}
    ${net && network(net)}
    ${values.map(([name, text]) => html`<dt>${name}</dt><dd>${text}</dd>`)}
    <dt>snapshot</dt>
    <dd><code>${hexBytes(history.slots, snapshot, before)}${snapshot.length > MOST_BYTES ? '…' : ''}</code></dd>
  </dl>`;
}
