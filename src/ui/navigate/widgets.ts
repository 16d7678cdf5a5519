import { isVertical, readingStep, type Toward } from './layout.js';

export type TextField = HTMLInputElement | HTMLTextAreaElement;

const TEXT_TYPES = ['text', 'search', 'email', 'url', 'tel', 'password', 'number'];
export const ARIA_SLIDER = '[role=slider],[role=spinbutton]';

/** A held direction crosses any slider in about this many repeats. */
const REPEATS_TO_CROSS = 40;

const typeOf = (element: Element): string => (element.matches('input') ? (element as HTMLInputElement).type : '');

export const isTextField = (element: Element): element is TextField =>
  element.matches('textarea') || TEXT_TYPES.includes(typeOf(element));

export const isSelect = (element: Element): element is HTMLSelectElement => element.matches('select');

const isStepped = (element: Element): element is HTMLInputElement => ['range', 'number'].includes(typeOf(element));

/** Whether left and right change its value, and so cannot lead away from it. */
export const keepsSideways = (element: Element): boolean =>
  isStepped(element) || element.matches(`select:not([multiple]),${ARIA_SLIDER}`);

/** Tells the page of a new value, as the browser does when a player changes one. */
export function announce(element: Element, ...types: ('input' | 'change')[]): void {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
}

/** React watches the element's own `value`, and ignores an event for a value that was set through it. */
export function setValue(field: TextField, value: string): void {
  Reflect.set(Object.getPrototypeOf(field), 'value', value, field);
}

export const choicesOf = (select: HTMLSelectElement): HTMLOptionElement[] =>
  [...select.options].filter((option) => !option.matches(':disabled') && !option.hidden);

export function choose(select: HTMLSelectElement, option: HTMLOptionElement | undefined): void {
  if (!option || (option.selected && !select.multiple)) return;
  option.selected = !option.selected;
  announce(select, 'input', 'change');
}

function step(input: HTMLInputElement, sign: number, repeat: boolean): void {
  const before = input.value;
  const span = input.type === 'range' ? +(input.max || 100) - +input.min : 0;
  if (input.step === 'any') {
    setValue(input, `${+before + sign * (span / REPEATS_TO_CROSS || 1)}`);
  } else {
    input.stepUp(sign * ((repeat && Math.ceil(span / (+input.step || 1) / REPEATS_TO_CROSS)) || 1));
  }
  if (input.value !== before) announce(input, 'input', 'change');
}

/** Gives a direction to a widget that has a use for it, and says whether it has. */
export function adjust(element: HTMLElement, way: Toward, repeat: boolean): boolean {
  if (isVertical(way) || !keepsSideways(element)) return false;
  const sign = readingStep(element, way);
  if (isSelect(element)) {
    const ahead = choicesOf(element).filter(({ index }) => (index - element.selectedIndex) * sign > 0);
    choose(element, ahead.at(sign > 0 ? 0 : -1));
  } else if (isStepped(element)) {
    if (!element.readOnly) step(element, sign, repeat);
  } else {
    // A slider that the page draws itself knows only keys.
    const event = new KeyboardEvent('keydown', { key: `Arrow${way}`, bubbles: true, cancelable: true });
    // React listens further up, and a source on the window must not take this for a key.
    const halt = (): void => event.stopPropagation();
    element.ownerDocument.addEventListener('keydown', halt);
    element.dispatchEvent(event);
    element.ownerDocument.removeEventListener('keydown', halt);
  }
  return true;
}
