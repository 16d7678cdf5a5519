import { allActions } from '../../bindings/rows.js';
import { flag, list, oneOf, type Rule, type Rules, shape } from '../../core/check/rules.js';
import { checkControl, isButton } from '../../core/controls/catalog.js';
import type { Input } from '../../core/input/input.js';
import { SETTINGS } from './context.js';

const listOf =
  (item: Rule): Rule =>
  (value, name) => {
    list(value, name);
    for (const one of value as unknown[]) item(one, name);
  };

export function menuRules(input: Input): Rules {
  const names = Object.keys(input.definitions);
  return {
    actions: listOf(oneOf(names)),
    locked: listOf(oneOf(names)),
    together: listOf(listOf(oneOf(allActions(input).flatMap(({ slot }) => slot.options.context ?? [])))),
    settings: shape(Object.fromEntries(names.map((name) => [name, listOf(oneOf(SETTINGS))]))),
    openWith: listOf((control, name) => checkControl(control as string, isButton, name)),
    button: flag,
  };
}
