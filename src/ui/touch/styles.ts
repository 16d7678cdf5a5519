// The controls lie over a game of any colour, so they are dark glass with a light rim in both colour schemes.
export const TOUCH_STYLES = `
  :host {
    position: fixed; inset: 0; z-index: 10; display: block; pointer-events: none;
    --size: var(--tickwise-touch-size, clamp(56px, 17vmin, 80px));
    --fill: var(--tickwise-touch-fill, rgb(20 23 32 / 0.62));
    --ink: var(--tickwise-touch-ink, #fff);
    --rim: var(--tickwise-touch-ink, rgb(255 255 255 / 0.6));
    --accent: var(--tickwise-accent, #4f5bd5);
    color: var(--ink); font-family: var(--tickwise-font, system-ui, sans-serif);
    -webkit-user-select: none; user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent;
  }
  :host([hidden]) { display: none; }
  * { box-sizing: border-box; }
  .sides:not([hidden]) { position: absolute; inset: 0; display: flex; direction: ltr; }
  .sides[popover]:not([hidden]) {
    position: fixed; width: auto; height: auto; margin: 0; padding: 0; border: 0; overflow: hidden;
    background: none; color: inherit;
  }
  .corner { position: absolute; top: calc(12px + env(safe-area-inset-top)); display: flex; gap: 10px; }
  .corner.left { left: 0; }
  .corner.right { right: 0; }
  .corner .button { width: 52px; height: 52px; font-size: 12px; }
  .side {
    position: relative; flex: 1; min-width: 0; display: flex; flex-wrap: wrap-reverse; gap: calc(var(--size) * 0.2);
    align-content: flex-start; align-items: flex-start; padding-bottom: calc(24px + env(safe-area-inset-bottom));
  }
  .left { padding-left: calc(18px + env(safe-area-inset-left)); }
  .right { padding-right: calc(18px + env(safe-area-inset-right)); flex-direction: row-reverse; }
  .side:empty { flex: none; }
  .widget, .zone { pointer-events: auto; touch-action: none; }
  .zone { position: absolute; inset: 35% 0 0; }
  .button, .stick, .dpad { position: relative; flex: none; z-index: 1; }
  .button, .stick { border: 2px solid var(--rim); border-radius: 50%; background: var(--fill); }
  .button {
    width: var(--size); height: var(--size); display: grid; place-content: center; overflow: hidden;
    font-size: calc(var(--size) * 0.2); font-weight: 600; line-height: 1.1; text-align: center;
  }
  /* Buttons rise toward the edge, along the arc of a thumb. */
  .side .button:nth-child(odd of .button):not(:only-child) { translate: 0 -40%; }
  .stick, .dpad { width: calc(var(--size) * 2); height: calc(var(--size) * 2); }
  .knob {
    position: absolute; inset: 27%; border-radius: 50%; background: var(--ink); opacity: 0.8;
  }
  .button[part~='pressed'], [part~='pressed'] > .knob { background: var(--accent); box-shadow: 0 0 0 2px var(--ink); }
  .button[part~='pressed'] { color: var(--tickwise-on-accent, var(--ink)); }
  .dpad svg { display: block; stroke-linejoin: round; stroke-linecap: round; }
  .cross { fill: var(--fill); stroke: var(--rim); stroke-width: 1.4; }
  .arm { fill: transparent; }
  [part~='pressed'] > .arm { fill: var(--accent); }
  .tip { fill: none; stroke: currentColor; stroke-width: 3; }
`;
