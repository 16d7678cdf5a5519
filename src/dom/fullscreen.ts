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

const FILLING = {
  position: 'fixed',
  inset: '0',
  width: '100%',
  height: '100%',
  'max-width': 'none',
  'max-height': 'none',
  margin: '0',
  'box-sizing': 'border-box',
  'object-fit': 'contain',
  'z-index': '1',
};

/** Makes the element cover the viewport, and returns what puts it back. */
function fill(element: HTMLElement): () => void {
  const { style } = element;
  const before = style.cssText;
  // A transparent element would show the page through its letterbox bars.
  if (getComputedStyle(element).backgroundColor === 'rgba(0, 0, 0, 0)') style.backgroundColor = '#000';
  for (const [name, value] of Object.entries(FILLING)) style.setProperty(name, value, 'important');
  element.toggleAttribute(FILLS_SCREEN, true);
  return () => {
    style.cssText = before;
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
