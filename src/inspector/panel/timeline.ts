import { DOWN, PRESS_FLIP, readLane } from '../../core/snapshot/bits.js';
import type { Slot } from '../../core/snapshot/slot.js';
import { indexAt, type TickHistory } from './history.js';
import { COLOURS, colourOf } from './styles.js';

const ROW = 18;
/** The room for the rows' names, in pixels. */
export const GUTTER = 68;
/** How far along the timeline the cursor stands. */
const CURSOR_AT = 0.92;
const MOST_ACTIONS = 8;
/** Ticks that ran this close together, in milliseconds, stand on top of one another. */
const TOGETHER = 2;
/** In ticks. A depth or a rollback this large fills its row. */
const FULL_BAR = 8;

/** All the actions that can be pressed, or of very many those pressed last. */
function shownSlots({ slots, presses }: TickHistory): readonly Slot[] {
  const pressable = slots.filter((slot) => slot.lanes);
  if (pressable.length <= MOST_ACTIONS) return pressable;
  const recent = [...new Set(presses.flatMap((press) => press.action ?? []).reverse())].slice(0, MOST_ACTIONS);
  return pressable.filter((slot) => recent.includes(slot.name));
}

/** Draws `span` milliseconds of frames, ticks, presses and held actions, up to a little past `cursor`. */
export function drawTimeline(canvas: HTMLCanvasElement, history: TickHistory, cursor: number, span: number): void {
  const slots = shownSlots(history);
  const netRow = 3 + slots.length;
  const names = ['frames', 'ticks', 'presses', ...slots.map((slot) => slot.name)];
  if (history.moments[0]?.net) names.push('depth', 'rollback');
  const [width, height] = [canvas.clientWidth, names.length * ROW];
  canvas.style.height = `${height}px`;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);

  const from = cursor - span * CURSOR_AT;
  const xOf = (time: number): number => GUTTER + ((time - from) / span) * (width - GUTTER);
  /** A box from `x`, in a row, that stands `lift` above the row's floor. */
  function box(colour: string, row: number, x: number, wide: number, tall = ROW - 6, lift = 0): void {
    pen.fillStyle = colour;
    pen.fillRect(x, (row + 1) * ROW - 3 - lift - tall, wide, tall);
  }

  for (let row = 0; row < names.length; row++) box('#171d36', row, GUTTER, width, ROW - 2, -2);
  for (const time of history.frames) if (time >= from) box(COLOURS.muted, 0, xOf(time), 1);

  const { moments } = history;
  let stacked = 0;
  for (let index = Math.max(0, indexAt(moments, from)); moments[index]?.time <= from + span; index++) {
    const { time, snapshot, net } = moments[index];
    const next = moments[index + 1]?.time ?? history.end;
    const before = moments[index - 1];
    stacked = before && history.frames.length && time - before.time < TOGETHER ? Math.min(stacked + 1, 3) : 0;
    box('#8fb0ff', 1, xOf(time), 1, 3, stacked * 3.5);
    if (net) {
      const bar = (colour: string, row: number, ticks: number): void =>
        box(colour, row, xOf(time), xOf(next) - xOf(time) + 0.5, (ROW - 6) * Math.min(1, ticks / FULL_BAR));
      if (net.dryTicks > (before?.net ?? net).dryTicks) bar(COLOURS.lost, netRow, FULL_BAR);
      else bar(COLOURS.held, netRow, net.depth);
      bar(COLOURS.waiting, netRow + 1, net.rollback);
    }
    for (const [row, { nibble, lanes }] of slots.entries()) {
      for (let lane = nibble; lane < nibble + lanes; lane++) {
        const bits = readLane(snapshot, lane);
        if (bits & DOWN) box(COLOURS.held, 3 + row, xOf(time), xOf(next) - xOf(time) + 0.5, 8, 2);
        const pressed = before && (bits ^ readLane(before.snapshot, lane)) & PRESS_FLIP;
        if (pressed) box(COLOURS.good, 3 + row, xOf(time) - 2, 2);
      }
    }
  }

  for (const { time, fate, delay = 0 } of history.presses) {
    // The tail is the wait for its tick.
    const waited = fate === 'waiting' ? history.end - time : delay;
    if (time + waited < from) continue;
    box(colourOf(fate), 2, xOf(time), xOf(time + waited) - xOf(time), 2, 5);
    pen.beginPath();
    pen.arc(xOf(time), 2.5 * ROW, 3.5, 0, 2 * Math.PI);
    pen.fill();
  }

  pen.fillStyle = COLOURS.text;
  pen.fillRect(xOf(cursor), 0, 1, height);
  pen.clearRect(0, 0, GUTTER, height);
  pen.font = '11px system-ui, sans-serif';
  pen.textBaseline = 'middle';
  for (const [row, name] of names.entries()) {
    pen.fillStyle = row < 3 || row >= netRow ? COLOURS.muted : COLOURS.text;
    pen.fillText(name, 0, (row + 0.5) * ROW, GUTTER - 6);
  }
}
