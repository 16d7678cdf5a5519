/** Is given each English text, and returns it in the player's language, or nothing to leave it. */
export type Localize = (english: string) => string | undefined;

/** Translates `english`, and then fills in its `{placeholders}`, so that a translation can move them. */
export function say(localize: Localize | undefined, english: string, values: Record<string, string> = {}): string {
  const translated = localize?.(english);
  // A plain object used as a dictionary answers "constructor" with a function.
  const text = typeof translated === 'string' ? translated : english;
  return text.replace(/{(\w+)}/g, (placeholder, name) => (Object.hasOwn(values, name) ? values[name] : placeholder));
}

/** `softDrop`, `soft_drop` and `SoftDrop` all read "Soft drop". */
export function spellOut(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace(/(\d)([A-Z][a-z])/g, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .replace(/ [A-Z](?=[a-z])/g, (letter) => letter.toLowerCase())
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1) || name;
}
