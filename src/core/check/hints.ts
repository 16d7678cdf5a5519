// What `#hints` is in development and in Node. A production bundle gets no-hints.ts, and so ships none of this.

import { nearest } from './nearest.js';
import { show } from './show.js';

/** An error's message. `expected` is a phrase, or the list of all valid values. */
export function explain(name: string, value: unknown, expected: string | readonly unknown[], closest: unknown): string {
  // With nothing to suggest, a longer list is worth reading.
  const isShort = expected.length < (closest === undefined ? 24 : 8);
  const wanted =
    typeof expected === 'string' ? expected : isShort ? `one of [${expected.map((item) => show(item))}]` : 'known';
  return `Bad ${name}: ${show(value)} is not ${wanted}.${closest === undefined ? '' : ` Did you mean ${show(closest)}?`}`;
}

/** The valid value that was most likely meant. */
export function suggest(value: unknown, valid: readonly unknown[]): unknown {
  const names = valid.map(String);
  return valid[names.indexOf(nearest(typeof value === 'string' ? value : show(value), names) as string)];
}
