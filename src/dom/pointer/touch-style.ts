/** Only CSS stops panning and zooming. The last two are for Safari's long-press selection and callout. */
const PROPERTIES = ['touch-action', '-webkit-user-select', '-webkit-touch-callout'];

/** Keeps the browser's own gestures off the element, and returns what gives them back. */
export function holdTouchStyle(element: HTMLElement): () => void {
  const { style } = element;
  const before = PROPERTIES.map((name) => style.getPropertyValue(name));
  const bare = !element.hasAttribute('style');
  for (const name of PROPERTIES) style.setProperty(name, 'none');
  return () => {
    for (const [index, name] of PROPERTIES.entries()) style.setProperty(name, before[index]);
    if (bare && !element.getAttribute('style')) element.removeAttribute('style');
  };
}
