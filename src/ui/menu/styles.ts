export const DIALOG_STYLES = `
  /* A glyph that is drawn anew between a press and its release would lose the click. */
  button * { pointer-events: none; }
  small { display: block; font-size: 0.8em; color: var(--muted); }

  .menu { width: 42em; height: 41em; max-width: calc(100% - 2em); max-height: calc(100% - 2em); }
  .top {
    display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0.75em;
    padding: 1em 1.5em; border-bottom: 1px solid var(--line);
  }
  h2 { font-size: 1.3em; }
  .players { display: flex; flex-wrap: wrap; gap: 0.5em; }
  .players + [role='tablist'] { flex: 1 0 100%; }
  #panel {
    flex: 1; min-height: 0; padding: 0.5em 0.75em; overflow-y: auto; overscroll-behavior: contain;
    scroll-padding: 2.5em;
  }
  #panel h3 { padding: 1em 0.95em 0.3em; font-size: 0.8em; color: var(--muted); overflow-wrap: anywhere; }
  [role='status'] { padding: 0.5em 1.7em; font-size: 0.875em; background: var(--raised); overflow-wrap: anywhere; }
  [role='status']:empty { padding: 0; }
  .bottom {
    display: flex; justify-content: end; align-items: center; gap: 0.5em; padding: 0.9em 1.5em;
    border-top: 1px solid var(--line);
  }
  .hints { flex: 1; display: flex; flex-wrap: wrap; gap: 0.3em 1em; font-size: 0.8em; color: var(--muted); }

  /* A browser cannot tell that a pad moved the focus. */
  :is(button, input):focus-visible, .by-pad :is(button, input):focus {
    outline: 2px solid var(--accent); outline-offset: 1px;
  }
  [role='tablist'] { display: flex; padding: 3px; border-radius: calc(var(--radius) + 3px); background: var(--raised); }
  [role='tab'] {
    flex: 1; min-height: 2.25em; min-width: auto; padding: 0 0.9em; color: var(--muted); font-weight: 600;
  }
  [role='tab'][aria-selected='true'] { border-color: var(--line); background: var(--surface); color: var(--accent); }

  .row, .notice {
    display: flex; align-items: center; gap: 0.25em; padding: 0.15em 0; padding-inline-start: 0.75em;
    border-radius: var(--radius);
  }
  .row + .row { background: linear-gradient(var(--raised) 0 0) top / calc(100% - 1.5em) 1px no-repeat; }
  .row.line:focus-within { background: var(--raised); }
  .notice { margin: 0.25em 0.75em 0.5em; padding: 0.6em 0.75em; border: 1px solid var(--accent); }
  ul ~ .notice { border-color: var(--line); }
  .name { flex: 1 1 30%; min-width: 5em; overflow-wrap: anywhere; }
  .controls { display: flex; flex-wrap: wrap; align-items: center; justify-content: end; gap: 0.15em; }
  .controls small { min-width: 3.45em; text-align: center; }
  .end { flex: none; width: 2.75em; }
  .binding { gap: 0.35em; padding: 0 0.45em; font-size: 1em; }
  .binding[aria-disabled='true'] { color: var(--muted); cursor: default; }
  .binding .region + small { min-width: 0; }
  .region { position: relative; flex: none; width: 1.5em; height: 1.05em; overflow: hidden; border: 1.5px solid; border-radius: 3px; }
  .region span { position: absolute; background: var(--accent); }
  .icon { color: var(--muted); }
  .icon svg { width: 1.3em; height: 1.3em; fill: none; stroke: currentColor; stroke-linecap: round; stroke-linejoin: round; }
  .reset { color: var(--accent); }
  .shared, .warning { color: var(--warning); }
  input {
    width: clamp(5.5em, 28vw, 13em); height: 2.75em; margin: 0; font: inherit; accent-color: var(--accent);
    border-radius: var(--radius);
  }
  .value { width: 4.1em; text-align: end; font-variant-numeric: tabular-nums; white-space: nowrap; }
  .switch { position: relative; width: 3.25em; }
  .switch::before, .switch::after { content: ''; position: absolute; box-sizing: border-box; border-radius: 1em; }
  .switch::before { inset: 0.6em 0.25em; border: 1.5px solid var(--muted); }
  .switch::after { inset: 0.85em auto; inset-inline-start: 0.5em; width: 0.92em; border: 0.46em solid var(--muted); }
  .switch[aria-checked='true']::before { border-color: var(--accent); background: var(--accent); }
  .switch[aria-checked='true']::after { inset-inline-start: 1.7em; border-color: var(--on-accent); }

  .question {
    width: 31em; max-width: calc(100% - 2em); gap: 1em; padding: 1.75em 1.25em; text-align: center;
    overflow-wrap: anywhere;
  }
  .question h3 { font-size: 1.2em; }
  .question p { margin-top: -0.5em; color: var(--muted); }
  .picture { font-size: 2.2em; line-height: 1; }
  .picture svg { max-width: 100%; }
  .mouse {
    padding: 1.6em 1em; border: 1.5px dashed var(--muted); border-radius: var(--radius); color: var(--muted);
    user-select: none;
  }
  .choices { display: flex; flex-wrap: wrap; justify-content: center; gap: 0.5em; }
  .timer {
    position: absolute; inset: auto 0 0; height: 4px; background: var(--accent); transform-origin: left;
    animation: run-out linear forwards;
  }
  @keyframes run-out { to { scale: 0 1; } }

  @media (hover: hover) {
    :is(.binding:not([aria-disabled='true']), .icon, .button:not(.primary)):hover { background: var(--line); }
    .mouse:hover { border-color: var(--accent); color: var(--accent); }
  }
  @media (hover: none) and (pointer: coarse) {
    .mouse, :not(.by-pad) > dialog .hints { display: none; }
  }
  @media (max-width: 34em), (max-height: 30em) {
    .menu {
      width: 100%; height: 100%; max-width: none; max-height: none; border: 0; border-radius: 0;
      padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
    }
    .top, .bottom { padding: 0.6em 1em; }
    #panel { padding-inline: 0.25em; }
  }
  @media (max-width: 34em) {
    [role='tablist'], .hints { flex: 1 0 100%; }
    [role='tablist'] { flex-wrap: wrap; min-width: 0; }
    [role='tab'] { min-height: 2.6em; padding: 0 0.3em; font-size: 0.875em; }
    .bottom { flex-wrap: wrap; }
  }
  @media (prefers-reduced-motion: reduce) { .timer { animation-timing-function: steps(10); } }
  @media (forced-colors: active) { [role='tab'][aria-selected='true'] { text-decoration: underline; } }
`;
