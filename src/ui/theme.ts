/** The colours, dialogs and buttons that the menu and the pickers share. */
export const THEME = `
  .either { color-scheme: light dark; }
  .root {
    --surface: var(--tickwise-surface, light-dark(#fff, #1b1e27));
    --text: var(--tickwise-text, light-dark(#1b1e27, #eceef4));
    --accent: var(--tickwise-accent, light-dark(#4450c8, #a3adff));
    --on-accent: var(--tickwise-on-accent, var(--surface));
    --warning: var(--tickwise-warning, light-dark(#a33a00, #ffb774));
    --radius: var(--tickwise-radius, 10px);
    --muted: color-mix(in srgb, var(--text) 70%, var(--surface));
    --line: color-mix(in srgb, var(--text) 12%, var(--surface));
    --raised: color-mix(in srgb, var(--text) 6%, var(--surface));
    font: var(--tickwise-font-size, 1rem) / 1.35 var(--tickwise-font, system-ui, sans-serif);
  }
  * { box-sizing: border-box; }
  h2, h3, p, ul { margin: 0; padding: 0; }

  dialog {
    padding: 0; border: 1px solid var(--line); border-radius: calc(var(--radius) * 1.6); outline: none;
    background: var(--surface); color: var(--text); box-shadow: 0 1.5em 4em rgb(0 0 0 / 0.35);
    text-align: start; text-transform: none; letter-spacing: normal; white-space: normal;
    pointer-events: auto; cursor: auto; -webkit-tap-highlight-color: transparent;
  }
  dialog[open] { display: flex; flex-direction: column; }
  dialog::backdrop { background: rgb(8 10 16 / 0.55); }

  button {
    display: inline-flex; align-items: center; justify-content: center; min-width: 2.75em; min-height: 2.75em;
    padding: 0; border: 1px solid transparent; border-radius: var(--radius);
    font: inherit; color: var(--text); background: none; cursor: pointer; touch-action: manipulation;
  }
  .button { min-height: 2.5em; padding: 0 1em; border-color: var(--line); background: var(--raised); font-weight: 600; }
  .primary { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
`;

/** The class for a themed root. If the page sets no `color-scheme`, the player's system chooses light or dark. */
export const schemeClassOf = (host: Element): string =>
  getComputedStyle(host).colorScheme === 'normal' ? 'either' : '';
