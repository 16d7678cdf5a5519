import { explain, suggest } from '#hints';
import { TickwiseError } from './error.js';

/** Throws unless `value` is fit to be the thing called `name`. */
export type Rule = (value: unknown, name: string) => void;
export type Rules = Readonly<Record<string, Rule>>;

export function refuse(name: string, value: unknown, expected: string | readonly unknown[], closest?: unknown): never {
  throw new TickwiseError('invalid', explain(name, value, expected, closest), value, closest);
}

export const oneOf =
  (valid: readonly unknown[]): Rule =>
  (value, name) => {
    if (!valid.includes(value)) refuse(name, value, valid, suggest(value, valid));
  };

export const range =
  (min: number, max: number, whole?: boolean): Rule =>
  (value, name) => {
    const number = typeof value === 'number' ? value : typeof value === 'string' ? Number(value || NaN) : NaN;
    const closest = Math.min(max, Math.max(min, whole ? Math.round(number) : number));
    if (closest === value) return;
    refuse(
      name,
      value,
      `a ${whole ? 'whole ' : ''}number from ${min} to ${max}`,
      Number.isNaN(closest) ? undefined : closest,
    );
  };

export const ofType =
  (type: 'boolean' | 'string' | 'function' | 'object'): Rule =>
  (value, name) => {
    if (typeof value !== type || value === null) refuse(name, value, `of type ${type}`);
  };

export const flag: Rule = ofType('boolean');
export const text: Rule = ofType('string');

/** For a key that is checked elsewhere. */
export const anything: Rule = () => {};

export const list: Rule = (value, name) => {
  if (!Array.isArray(value)) refuse(name, value, 'a list');
};

/** An object with no keys but those of `rules`. A key may be left out unless it is `required`. */
export const shape =
  (rules: Rules, ...required: string[]): Rule =>
  (value, name) => {
    ofType('object')(value, name);
    for (const key of [...Object.keys(value as object), ...required]) {
      oneOf(Object.keys(rules))(key, `key in ${name}`);
      const field = (value as Record<string, unknown>)[key];
      if (field !== undefined || required.includes(key)) rules[key](field, `${name}.${key}`);
    }
  };
