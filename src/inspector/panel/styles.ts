import type { Fate } from '../../core/mapper/index.js';

export const COLOURS = {
  text: '#eef1fb',
  muted: '#a3accb',
  line: '#2a3152',
  held: '#3f5f9e',
  good: '#5eead4',
  waiting: '#fcd34d',
  lost: '#fb8ca0',
};

export function colourOf(fate: Fate): string {
  if (fate === 'delivered' || fate === 'toggled') return COLOURS.good;
  if (fate === 'waiting') return COLOURS.waiting;
  return ['unbound', 'typed', 'modifier', 'foreign'].includes(fate) ? COLOURS.muted : COLOURS.lost;
}

export const styles = (): string => `
  :host { all: initial; display: block; }
  :host([floating]) { position: fixed; right: 8px; bottom: 8px; z-index: 2147483000; }
  :host([floating]) details[open] { width: min(460px, 100vw - 16px); max-height: calc(100dvh - 16px); }
  * { box-sizing: border-box; }
  details {
    overflow: auto; border: 1px solid ${COLOURS.line}; border-radius: 10px; color-scheme: dark;
    color: ${COLOURS.text}; background: #0f1324; font: 12px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums;
  }
  summary { padding: 7px 12px; font-weight: 600; cursor: pointer; user-select: none; }
  summary span { float: right; max-width: 65%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  summary span, dt, time, small { color: ${COLOURS.muted}; font-weight: 400; }
  section { padding: 8px 12px; border-top: 1px solid ${COLOURS.line}; }
  .bar { display: flex; flex-wrap: wrap; align-items: center; gap: 5px; }
  .bar button {
    min-width: 26px; min-height: 26px; padding: 0 7px; border: 1px solid #39426e; border-radius: 6px;
    color: inherit; background: #1d2440; font: inherit; cursor: pointer;
  }
  .bar button:hover { border-color: ${COLOURS.good}; }
  input[type=range] { flex: 1; width: 60px; accent-color: ${COLOURS.good}; }
  :focus-visible { outline: 2px solid ${COLOURS.good}; outline-offset: -2px; }
  canvas { display: block; width: 100%; margin-top: 8px; cursor: ew-resize; touch-action: none; }
  [role=alert] { margin: 8px 0 0; color: ${COLOURS.lost}; overflow-wrap: anywhere; }
  ol { height: 168px; margin: 0; padding: 0; overflow: auto; list-style: none; scrollbar-width: thin; }
  li button {
    display: grid; grid-template-columns: 84px 1fr auto; gap: 8px; width: 100%; min-height: 24px; padding: 3px 0;
    border: 0; color: inherit; background: none; font: inherit; text-align: left; overflow-wrap: anywhere; cursor: pointer;
  }
  li button:hover { background: #1d2440; }
  li span span { display: block; }
  .state { display: flex; flex-wrap: wrap; gap: 8px 16px; }
  figure { margin: 0; width: 76px; text-align: center; overflow-wrap: anywhere; }
  figure small { display: block; }
  svg { display: block; width: 64px; margin: auto; }
  dl { flex: 1 1 220px; display: grid; grid-template-columns: auto 1fr; align-content: start; gap: 3px 10px; margin: 0; }
  dd { margin: 0; overflow-wrap: anywhere; }
  code { font-family: ui-monospace, monospace; }
  .changed { color: ${COLOURS.good}; font-weight: 700; }
`;
