const MOST_LETTERS = 80;
const MOST_ITEMS = 8;

const clip = (text: string): string => (text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS)}…` : text);

/** Any value, short enough for a message. The depth is limited, so a cycle is no danger. */
export function show(value: unknown, depth = 2): string {
  if (typeof value === 'string') return JSON.stringify(clip(value));
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (!value || typeof value !== 'object') return String(value);
  const inside = <Item>(items: Item[], showItem: (item: Item) => string): string =>
    items.length && !depth
      ? '…'
      : clip(items.slice(0, MOST_ITEMS).map(showItem) + (items.length > MOST_ITEMS ? ',…' : ''));
  try {
    if (Array.isArray(value)) return `[${inside(value, (item) => show(item, depth - 1))}]`;
    // An element, a map or a typed array is best known by its class.
    const className = value.constructor?.name ?? 'Object';
    if (className !== 'Object') return `${className} {…}`;
    return `{${inside(Object.entries(value), ([key, field]) => `${key}:${show(field, depth - 1)}`)}}`;
  } catch {
    // A getter threw, or this is another origin's window.
    return '{…}';
  }
}
