import { flag, list, ofType, type Rule, range, text } from '../../core/check/rules.js';

/** A button or a slider that the game draws. Its box is in the canvas's own pixels. It may have fields of your own too. */
export interface MenuItem {
  /** What a screen reader says. */
  readonly label: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly disabled?: boolean;
  onSelect?(): void;
  /** With a `value` it is a slider, from `min` (default 0) to `max` (default 1) by `step` (default a tenth of that). */
  readonly value?: number;
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  onChange?(value: number): void;
}

export const isSlider = (item: MenuItem | undefined): boolean => item?.value !== undefined;

export const checkItems: Rule = (items, name) => {
  const [number, size, callback] = [range(-1e9, 1e9), range(0, 1e9), ofType('function')];
  const required = { label: text, x: number, y: number, width: size, height: size };
  const slider = { value: number, min: number, max: number, step: size, onChange: callback };
  const rules = Object.entries({ ...required, ...slider, disabled: flag, onSelect: callback });
  list(items, name);
  for (const [index, item] of (items as Record<string, unknown>[]).entries()) {
    ofType('object')(item, `${name}[${index}]`);
    for (const [key, rule] of rules) {
      if (key in required || item[key] !== undefined) rule(item[key], `${name}[${index}].${key}`);
    }
  }
};
