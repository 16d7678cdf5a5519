import type { Page } from '../page.js';

const PRESSABLE = '[type=button],[type=submit],[type=reset],[type=image],[type=file],[type=color],[type=checkbox]';
const SLIDING = '[type=range],[type=radio],[role=slider]';
const FIELD = `textarea,select,input:not(${PRESSABLE},${SLIDING})`;
const WIDGET = `button,a[href],summary,input,[role=button],${SLIDING}`;
/** Widgets that people work several times in a row. */
const REPEATABLE = '[aria-pressed],[aria-expanded],[type=checkbox],summary,dialog *';

/**
 * Returns a test of whether a keydown belongs to the page and not to the game. A field gets every key. A button or
 * link gets Space and Enter until it is spent: clicked, or played past. So a keyboard user can work it, and a Start
 * button that kept the focus does not start the game again at the first jump.
 */
export function watchWidgets(page: Page): (event: KeyboardEvent, code: string) => boolean {
  const { window, document, element } = page;
  let spent: Element | undefined;
  let spentAtBlur: Element | undefined;

  /** Seen from the window, whatever is focused in a shadow root looks like its host. */
  function innermost(target: Element): Element {
    const root = element.getRootNode() as ShadowRoot;
    const inner = (root.host === target ? root : target?.shadowRoot)?.activeElement;
    return inner ? innermost(inner) : target;
  }
  const focused = (): Element => innermost(document.activeElement as Element);

  function spend(event: MouseEvent): void {
    // A click that a key made has a `detail` of 0.
    if (event.detail || !focused()?.matches(REPEATABLE)) spent = focused();
  }
  page.on(window, ['click'], spend, true);
  // Coming back to the window focuses the same widget anew, which is not the player choosing it.
  page.on(window, ['blur'], () => {
    spentAtBlur = spent;
  });
  page.on(window, ['focusin'], () => {
    spent = spentAtBlur;
    spentAtBlur = undefined;
  });
  // The game may have been made by that very click.
  if (window.event?.type === 'click' || !focused()?.matches(':focus-visible')) spent = focused();

  return (event, code) => {
    const outer = event.target as Element;
    if (page.options.keys === 'element' && !element.matches(':focus-within')) return true;
    if ((outer === element && !element.shadowRoot) || outer === document.body || !outer.matches) return false;
    const target = innermost(outer);
    if ((target as HTMLElement).isContentEditable || event.isComposing || target.matches(FIELD)) return true;
    if (!target.matches(WIDGET)) return false;
    if (code === 'Tab') spent = undefined;
    const worksIt = /Space|Enter|Tab/.test(code) || (/Arrow|Home|End|Page/.test(code) && target.matches(SLIDING));
    if (!worksIt && page.hub.claims(page.sink.control(page.keyboard, code))) spent = target;
    return worksIt && target !== spent;
  };
}
