import type { Page } from '../page.js';

const PRESSABLE = '[type=button],[type=submit],[type=reset],[type=image],[type=file],[type=color],[type=checkbox]';
const SLIDER = '[type=range],[role=slider]';
const SLIDING = `${SLIDER},[type=radio]`;
const FIELD = `textarea,select,input:not(${PRESSABLE},${SLIDING})`;
const WIDGET = `button,a[href],summary,input,[role=button],${SLIDING}`;
/** Elements that people press several times in a row, so a click by key must not hand their keys to the game. */
const REPEATABLE = '[aria-pressed],[aria-expanded],[type=checkbox],summary,dialog *';

/**
 * A Start button keeps the focus after its click, so the player's first jump would click it again. Yet a keyboard user
 * must be able to Tab to it and press it. So a focused button or link gets Space and Enter only until it is clicked, or
 * until the player presses another bound key. A text field always gets every key. Returns a test of whether a keydown
 * belongs to the page and not to the game.
 */
export function watchWidgets(page: Page): (event: KeyboardEvent, code: string) => boolean {
  const { window, document, element } = page;
  /** The focused element whose keys now go to the game. */
  let usedWidget: Element | undefined;
  let usedAtBlur: Element | undefined;

  /** Seen from the window, whatever is focused in a shadow root looks like its host. */
  function innermost(target: Element): Element {
    const root = element.getRootNode() as ShadowRoot;
    const inner = (root.host === target ? root : target?.shadowRoot)?.activeElement;
    return inner ? innermost(inner) : target;
  }
  const focused = (): Element => innermost(document.activeElement as Element);

  function noteClick(event: MouseEvent): void {
    // A click that a key made has a `detail` of 0.
    if (event.detail || !focused()?.matches(REPEATABLE)) usedWidget = focused();
  }
  page.on(window, ['click'], noteClick, true);
  // Alt+Tab back fires `focusin` on the same element. The player did not choose it, so it does not get its keys back.
  page.on(window, ['blur'], () => {
    usedAtBlur = usedWidget;
  });
  page.on(window, ['focusin'], () => {
    usedWidget = usedAtBlur;
    usedAtBlur = undefined;
  });
  // The source may be created in the Start button's own click handler, too late for the listener above.
  if (window.event?.type === 'click' || !focused()?.matches(':focus-visible')) usedWidget = focused();

  return (event, code) => {
    const outer = event.target as Element;
    if ((outer === element && !element.shadowRoot) || outer === document.body || !outer.matches) return false;
    const target = innermost(outer);
    if ((target as HTMLElement).isContentEditable || event.isComposing || target.matches(FIELD)) return true;
    if (!target.matches(WIDGET)) return false;
    if (code === 'Tab') usedWidget = undefined;
    const operatesIt =
      code === 'Tab' ||
      (/Space|Enter/.test(code) && !target.matches(SLIDER)) ||
      (/Arrow|Home|End|Page/.test(code) && target.matches(SLIDING));
    if (!operatesIt && page.hub.claims(page.sink.control(page.keyboard, code))) usedWidget = target;
    return operatesIt && target !== usedWidget;
  };
}
