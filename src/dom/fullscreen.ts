import { flag, shape } from '../core/check/rules.js';
import { type BrowserSource, browserHubOf } from './browser.js';

export interface FullscreenOptions {
  /** Also takes the shortcuts that a page cannot prevent, such as Control+W. The player holds Escape to leave. */
  readonly keyboardLock?: boolean;
}

interface WithKeyboardLock {
  readonly keyboard?: { lock?(): Promise<void>; unlock?(): void };
}

/** The attribute that the element has while it covers the page, and the document's event for each change of that. */
export const FILLS_SCREEN = 'data-tickwise-fullscreen';

/** No shorthands, since the game may have set just one part of one. */
const FILLING = {
  position: 'fixed',
  top: '0',
  right: '0',
  left: '0',
  width: '100%',
  height: '100%',
  'max-width': 'none',
  'max-height': 'none',
  'margin-top': '0',
  'margin-right': '0',
  'margin-left': '0',
  'box-sizing': 'border-box',
  'object-fit': 'contain',
  'z-index': '1',
};

/** Sets a property over the page's own CSS, and returns what gives back the old value. */
function override(style: CSSStyleDeclaration, name: string, value: string): () => void {
  const before = [style.getPropertyValue(name), style.getPropertyPriority(name)] as const;
  style.setProperty(name, value, 'important');
  // A value that is no longer important is one that the game has set since.
  return () => style.getPropertyPriority(name) && style.setProperty(name, ...before);
}

/** Makes the element cover the viewport, and returns what puts it back. */
function fill(element: HTMLElement): () => void {
  // A transparent element would show the page through its letterbox bars.
  const isTransparent = getComputedStyle(element).backgroundColor === 'rgba(0, 0, 0, 0)';
  const styles = Object.entries(isTransparent ? { ...FILLING, 'background-color': '#000' } : FILLING);
  const undos = styles.map(([name, value]) => override(element.style, name, value));
  element.toggleAttribute(FILLS_SCREEN, true);
  return () => {
    for (const undo of undos) undo();
    element.removeAttribute(FILLS_SCREEN);
  };
}

/**
 * Shows the source's element on the whole screen. It is the page that goes fullscreen, because a browser hides all
 * that is outside a fullscreen element. Call it from a click or a key. Resolves to whether the browser agreed.
 */
export function fullscreen(source: BrowserSource, options: FullscreenOptions = {}): Promise<boolean> {
  browserHubOf(source);
  shape({ keyboardLock: flag })(options, 'fullscreen options');
  const { element } = source;
  const document = element.ownerDocument;
  const { keyboard } = (document.defaultView as Window).navigator as WithKeyboardLock;
  // Firefox and Safari take the lock as an option, and Chromium as a call of its own.
  const request = { navigationUI: 'hide', keyboardLock: options.keyboardLock ? 'browser' : undefined } as const;

  async function enter(): Promise<boolean> {
    await document.documentElement.requestFullscreen(request);
    if (options.keyboardLock) keyboard?.lock?.().catch(() => {});
    if (element.hasAttribute(FILLS_SCREEN)) return true;
    const putBack = fill(element);
    // Tell the on-screen controls and the menu's button, which must move above the element that now covers the page.
    document.dispatchEvent(new Event(FILLS_SCREEN));
    document.addEventListener('fullscreenchange', function leave() {
      if (document.fullscreenElement) return;
      document.removeEventListener('fullscreenchange', leave);
      putBack();
      keyboard?.unlock?.();
      document.dispatchEvent(new Event(FILLS_SCREEN));
    });
    return true;
  }
  // An iPhone has no fullscreen for pages, and any browser refuses it with no gesture.
  return enter().catch(() => false);
}
