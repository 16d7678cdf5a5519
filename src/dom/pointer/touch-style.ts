import { INTERNALS } from '../../core/internals.js';

/** Only CSS stops panning and zooming. The last two are for Safari's long-press selection and callout. */
const PROPERTIES = ['touch-action', '-webkit-user-select', '-webkit-touch-callout'];

/** The count is kept on the element, because two sources on one element may leave in any order. */
type Shared = HTMLElement & { [INTERNALS]?: { users: number; readonly before: string[]; readonly bare: boolean } };

/** Keeps the browser's own gestures off the element, and returns what gives them back. */
export function holdTouchStyle(element: Shared): () => void {
  const { style } = element;
  element[INTERNALS] ??= {
    users: 0,
    before: PROPERTIES.map((name) => style.getPropertyValue(name)),
    bare: !element.hasAttribute('style'),
  };
  const held = element[INTERNALS];
  held.users++;
  for (const name of PROPERTIES) style.setProperty(name, 'none');
  return () => {
    if (--held.users) return;
    delete element[INTERNALS];
    for (const [index, name] of PROPERTIES.entries()) style.setProperty(name, held.before[index]);
    if (held.bare && !element.getAttribute('style')) element.removeAttribute('style');
  };
}
