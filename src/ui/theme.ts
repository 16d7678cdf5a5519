/** The colours, dialogs and buttons that the menu and the pickers share. */
export const THEME = `
  .either { color-scheme: light dark; }
  .root {
    --own-surface: #fff; --own-text: #1b1e27; --own-accent: #4450c8; --own-warning: #a33a00;
    --surface: var(--tickwise-surface, var(--own-surface));
    --text: var(--tickwise-text, var(--own-text));
    --accent: var(--tickwise-accent, var(--own-accent));
    --on-accent: var(--tickwise-on-accent, var(--surface));
    --warning: var(--tickwise-warning, var(--own-warning));
    --radius: var(--tickwise-radius, 10px);
    --muted: var(--text); --line: rgb(128 132 144 / 0.25); --raised: rgb(128 132 144 / 0.12);
    font: var(--tickwise-font-size, 1rem) / 1.35 var(--tickwise-font, system-ui, sans-serif);
  }
  .dark { --own-surface: #1b1e27; --own-text: #eceef4; --own-accent: #a3adff; --own-warning: #ffb774; }
  @media (prefers-color-scheme: dark) { .either { --own-surface: #1b1e27; --own-text: #eceef4; --own-accent: #a3adff; --own-warning: #ffb774; } }
  @supports (color: light-dark(red, red)) { .root { --own-surface: light-dark(#fff, #1b1e27); --own-text: light-dark(#1b1e27, #eceef4); } }
  @supports (color: light-dark(red, red)) { .root { --own-accent: light-dark(#4450c8, #a3adff); --own-warning: light-dark(#a33a00, #ffb774); } }
  @supports (color: color-mix(in srgb, red, red)) { .root { --muted: color-mix(in srgb, var(--text) 70%, var(--surface)); } }
  * { box-sizing: border-box; -webkit-tap-highlight-color: transparent; }
  h2, h3, p, ul { margin: 0; padding: 0; }

  dialog {
    padding: 0; border: 1px solid var(--line); border-radius: calc(var(--radius) * 1.6); outline: none;
    background: var(--surface); color: var(--text); box-shadow: 0 1.5em 4em rgb(0 0 0 / 0.35);
    text-align: start; text-transform: none; letter-spacing: normal; white-space: normal;
    pointer-events: auto; cursor: auto;
  }
  dialog[open] { display: flex; flex-direction: column; }
  dialog::backdrop { background: rgb(8 10 16 / 0.55); }

  button {
    display: inline-flex; align-items: center; justify-content: center; min-width: 2.75em; min-height: 2.75em;
    padding: 0; border: 1px solid transparent; border-radius: var(--radius);
    font: inherit; color: var(--text); background: none; cursor: pointer; touch-action: manipulation;
  }
  .button { min-height: 2.5em; padding: 0 1em; border-color: var(--line); background: linear-gradient(var(--raised) 0 0) var(--surface); font-weight: 600; }
  .primary { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
`;

/** The class for a themed root. If the page sets no `color-scheme`, the player's system chooses light or dark. */
export function schemeClassOf(host: Element): string {
  const { colorScheme } = getComputedStyle(host);
  const [light, dark] = [/light/, /dark/].map((name) => name.test(colorScheme));
  return light === dark ? 'either' : dark ? 'dark' : '';
}
