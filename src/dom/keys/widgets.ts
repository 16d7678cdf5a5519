import type { Page } from '../page.js';

const PRESSABLE = '[type=button],[type=submit],[type=reset],[type=image],[type=file],[type=color],[type=checkbox]';
const SLIDER = '[type=range],[role=slider]';
const SLIDING = `${SLIDER},[type=radio]`;
const FIELD = `textarea,input:not(${PRESSABLE},${SLIDING})`;
const WIDGET = `select,button,a[href],summary,input,[role=button],${SLIDING}`;
const DIALOG = 'dialog,[role=dialog],[popover]';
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
  const clicked = new WeakSet<Element>();
  /** The player has used a pointer since their last key. */
  let byPointer = false;
  let wasInDialog = false;

  /** Seen from the window, whatever is focused in a shadow root looks like its host. */
  function innermost(target: Element): Element {
    const root = element.getRootNode() as ShadowRoot;
    const inner = (root.host === target ? root : target?.shadowRoot)?.activeElement;
    return inner ? innermost(inner) : target;
  }
  const focused = (): Element => innermost(document.activeElement as Element);

  function noteUse(event: Event): void {
    byPointer ||= event.type === 'pointerup';
    // A click that a key made has a `detail` of 0. So may the one that a label passes on.
    const isPointers = byPointer || (event.type === 'click' && (event as MouseEvent).detail > 0);
    if (isPointers) clicked.add(focused() ?? element);
    if (isPointers || !focused()?.matches(REPEATABLE)) usedWidget = focused();
  }
  page.on(window, ['click', 'pointerup'], noteUse, true);
  // Alt+Tab back fires `focusin` on the same element. The player did not choose it, so it does not get its keys back.
  page.on(window, ['blur'], () => {
    usedAtBlur = usedWidget;
  });
  page.on(window, ['focusin'], () => {
    const target = focused();
    const isInDialog = !!target?.closest(DIALOG);
    // A dialog that closes hands the focus back to its button. If the pointer opened or closed it, the player is done.
    const signs = +wasInDialog + +byPointer + +clicked.has(target);
    usedWidget = usedAtBlur ?? (signs > 1 && !isInDialog ? target : undefined);
    usedAtBlur = undefined;
    wasInDialog = isInDialog;
  });
  // The source may be created in the Start button's own click handler, too late for the listener above.
  if (window.event?.type === 'click' || !focused()?.matches(':focus-visible')) usedWidget = focused();

  return (event, code) => {
    byPointer = false;
    const outer = event.target as Element;
    if ((outer === element && !element.shadowRoot) || outer === document.body || !outer.matches) return false;
    const target = innermost(outer);
    if ((target as HTMLElement).isContentEditable || event.isComposing || target.matches(FIELD)) return true;
    if (!target.matches(WIDGET)) return false;
    if (code === 'Tab') usedWidget = undefined;
    clicked.delete(target);
    const operatesIt =
      code === 'Tab' ||
      target.matches('select') ||
      (/Space|Enter/.test(code) && !target.matches(SLIDER)) ||
      (/Arrow|Home|End|Page/.test(code) && target.matches(SLIDING));
    if (!operatesIt && page.hub.claims(page.sink.control(page.keyboard, code))) usedWidget = target;
    return operatesIt && target !== usedWidget;
  };
}
