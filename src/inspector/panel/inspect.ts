import { render } from 'lit/html.js';
import { flag, ofType, type Rule, refuse, shape } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import type { Input } from '../../core/input/input.js';
import type { NetStats } from '../../net/index.js';
import { follow, keep } from './live.js';
import { styles } from './styles.js';
import { drawTimeline } from './timeline.js';
import { shell, view } from './view.js';
import { Viewer } from './viewer.js';

export interface InspectOptions {
  /** False starts it folded, when it follows the input and draws nothing. Default true. */
  readonly open?: boolean;
  /** An element to sit in. Default: it floats at the bottom right of the window. */
  readonly parent?: Element;
  /** The sender or peer that drives the input, to show how its connection is doing. */
  readonly net?: { readonly stats: NetStats };
}

/** In milliseconds. Drawing on every frame would slow the very frames that it shows. */
const REDRAW_AFTER = 30;

const connection: Rule = (value, name) => {
  if (!(value as InspectOptions['net'])?.stats) refuse(name, value, 'a sender or a peer');
};

/** Adds the inspector to the page, and returns what removes it. */
export function inspect<Of extends Definitions>(target: Input<Of>, options: InspectOptions = {}): () => void {
  shape({ open: flag, parent: ofType('object'), net: connection })(options, 'inspect options');
  const input = target as unknown as Input;
  const frames: number[] = [];
  const live = follow(input, frames, options.net);
  const viewer = new Viewer(live.history);

  const parent = options.parent ?? document.body;
  const host = document.createElement('tickwise-inspector');
  host.toggleAttribute('floating', !options.parent);
  const root = host.attachShadow({ mode: 'open' });
  parent.append(host);
  // A sheet belongs to one document, and `parent` may be in a frame.
  const sheet = new (parent.ownerDocument.defaultView as typeof window).CSSStyleSheet();
  sheet.replaceSync(styles());
  root.adoptedStyleSheets = [sheet];
  const panel = root.appendChild(document.createElement('details'));
  panel.open = options.open ?? true;

  let drawnAt = 0;
  function draw(): void {
    drawnAt = performance.now();
    if (!panel.open) return void render(shell(), panel);
    const { history, cursor } = viewer.look();
    render(view(viewer, input, history, cursor, draw), panel);
    drawTimeline(panel.querySelector('canvas') as HTMLCanvasElement, history, cursor, viewer.span);
  }

  for (const name of ['click', 'input', 'keydown', 'toggle']) panel.addEventListener(name, draw);
  // A clicked button would keep the focus, and the player's next Space would press it.
  panel.addEventListener('click', (event) => event.detail && (root.activeElement as HTMLElement | null)?.blur());
  // Drawing may change the panel's size, which a browser does not allow while it reports one.
  const resizes = new ResizeObserver(() => requestAnimationFrame(draw));
  resizes.observe(panel);

  draw();
  let request = requestAnimationFrame(function frame(time) {
    request = requestAnimationFrame(frame);
    keep(frames, time);
    if (panel.open && !viewer.frozen && performance.now() - drawnAt > REDRAW_AFTER) draw();
  });

  return () => {
    cancelAnimationFrame(request);
    resizes.disconnect();
    live.stop();
    host.remove();
  };
}
