const SVG_TAGS = ['svg', 'g', 'path', 'rect'];

/** Makes an element. Text stays text, and no markup is parsed, so it needs no Trusted Types policy. */
export function make<Made extends Element = HTMLElement>(
  tag: string,
  attributes: Readonly<Record<string, string>> = {},
  ...children: (Node | string)[]
): Made {
  const space = SVG_TAGS.includes(tag) ? 'http://www.w3.org/2000/svg' : 'http://www.w3.org/1999/xhtml';
  const element = document.createElementNS(space, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element as Made;
}

/** Gives `parent` these children. One that stays is not moved, since that would cost it its focus and its finger. */
export function setChildren(parent: Element, children: readonly Element[]): void {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  for (const [index, child] of children.entries()) {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  }
}

export const windowOf = (node: Element): typeof window => node.ownerDocument.defaultView as typeof window;

/** Styles a shadow root, and returns what takes the styles away. */
export function addStyles(root: ShadowRoot, css: string): () => void {
  // A policy with no inline styles allows an adopted sheet. Safari before 16.4 has none, and takes a `<style>`.
  if (!root.adoptedStyleSheets) {
    const style = root.appendChild(make('style', {}, css));
    return () => style.remove();
  }
  // A sheet belongs to one document, and the element may be in a frame.
  const sheet = new (windowOf(root.host).CSSStyleSheet)();
  sheet.replaceSync?.(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}
