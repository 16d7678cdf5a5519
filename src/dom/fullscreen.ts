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

/** A document keeps the element that covers it under this key, since a selector would not find one in a shadow root. */
export const COVER = /* @__PURE__ */ Symbol.for(FILLS_SCREEN);

const FILLING =
  'position:fixed;inset:0;width:100%;height:100%;max-width:none;max-height:none;margin:0;box-sizing:border-box;object-fit:contain;z-index:1;';

/** Makes the element cover the viewport, and returns what puts it back. A sheet leaves the game's inline styles whole. */
function fill(element: HTMLElement): () => void {
  const { style, ownerDocument: document } = element;
  const root = element.getRootNode() as ShadowRoot;
  const sheet = new (document.defaultView as typeof window).CSSStyleSheet();
  // A transparent element would show the page through its letterbox bars.
  const backdrop = getComputedStyle(element).backgroundColor === 'rgba(0, 0, 0, 0)' ? 'background-color:#000;' : '';
  sheet.replaceSync?.(`[${FILLS_SCREEN}]:not(#_#_#_){${(FILLING + backdrop).replaceAll(';', '!important;')}}`);
  // Only an important inline style would win over the sheet, so it loses its importance meanwhile.
  const important = [...style].filter((name) => style.getPropertyPriority(name) && style.getPropertyValue(name));
  function set(isOn: boolean): void {
    for (const name of important) style.setProperty(name, style.getPropertyValue(name), isOn ? '' : 'important');
    root.adoptedStyleSheets = [...root.adoptedStyleSheets.filter((other) => other !== sheet), ...(isOn ? [sheet] : [])];
    element.toggleAttribute(FILLS_SCREEN, isOn);
    Reflect.set(document, COVER, isOn ? element : undefined);
    // The on-screen controls and the menu's button must move above the element that covers the page.
    document.dispatchEvent(new Event(FILLS_SCREEN));
  }
  set(true);
  return () => set(false);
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
  const request = (keyboardLock?: 'browser'): Promise<void> =>
    document.documentElement.requestFullscreen({ navigationUI: 'hide', keyboardLock } as object);
  const lockKeys = async (): Promise<void> => keyboard?.lock?.();

  async function enter(): Promise<boolean> {
    // Firefox and Safari take the lock as an option, and Chromium as a call of its own. Without it the game still plays.
    await (options.keyboardLock ? request('browser').catch(() => request()) : request());
    if (options.keyboardLock) lockKeys().catch(() => {});
    if (element.hasAttribute(FILLS_SCREEN)) return true;
    const putBack = fill(element);
    document.addEventListener('fullscreenchange', function leave() {
      if (document.fullscreenElement) return;
      document.removeEventListener('fullscreenchange', leave);
      putBack();
      keyboard?.unlock?.();
    });
    return true;
  }
  // An iPhone has no fullscreen for pages, and any browser refuses it with no gesture.
  return enter().catch(() => false);
}
