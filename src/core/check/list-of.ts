import { list, type Rule } from './rules.js';

/** A list whose every item obeys `item`. */
export const listOf =
  (item: Rule): Rule =>
  (value, name) => {
    list(value, name);
    for (const one of value as unknown[]) item(one, name);
  };
