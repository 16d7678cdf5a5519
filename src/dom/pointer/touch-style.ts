/** Only CSS stops panning and zooming. The last two are for Safari's long-press selection and callout. */
const PROPERTIES = ['touch-action', '-webkit-user-select', '-webkit-touch-callout'];

/** Two sources on one element may leave in any order, so the last one gives the style back. */
const HELD = new WeakMap<HTMLElement, { users: number; readonly before: string[]; readonly bare: boolean }>();

/** Keeps the browser's own gestures off the element, and returns what gives them back. */
export function holdTouchStyle(element: HTMLElement): () => void {
  const { style } = element;
  const held = HELD.get(element) ?? {
    users: 0,
    before: PROPERTIES.map((name) => style.getPropertyValue(name)),
    bare: !element.hasAttribute('style'),
  };
  HELD.set(element, held);
  held.users++;
  for (const name of PROPERTIES) style.setProperty(name, 'none');
  return () => {
    if (--held.users) return;
    HELD.delete(element);
    for (const [index, name] of PROPERTIES.entries()) style.setProperty(name, held.before[index]);
    if (held.bare && !element.getAttribute('style')) element.removeAttribute('style');
  };
}
