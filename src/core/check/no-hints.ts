// What `#hints` is in a production bundle. Bad input is refused all the same, and the error still has its `value`.

import type * as hints from './hints.js';

export const explain: typeof hints.explain = (name, value) =>
  `Bad ${name}${typeof value === 'string' || typeof value === 'number' ? `: ${JSON.stringify(value).slice(0, 80)}` : ''}.`;

export const suggest: typeof hints.suggest = () => undefined;
