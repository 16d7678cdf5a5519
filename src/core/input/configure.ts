import { shape } from '../check/rules.js';
import type { Definitions, NameOf, SettingsOf } from '../definition.js';
import { findMapper } from '../mapper/index.js';
import { type Readable, readerOf } from '../reader/reader.js';

/**
 * Changes an action's settings on a live input or reader. Those not named stay, and `undefined` puts one back to
 * its definition's.
 */
export function configure<Of extends Definitions, Name extends NameOf<Of>>(
  target: Pick<Readable<Of>, 'definitions'>,
  action: Name,
  settings: SettingsOf<Of[Name]>,
): void {
  const reader = readerOf(target);
  const index = reader.indexOf(action);
  const slot = reader.layout.slots[index];
  const { type } = slot.definition;
  shape({ ...type.settings, ...type.tuning })(settings, `settings of "${action}"`);

  const wasToggle = !!slot.options.toggle;
  const merged = Object.entries({ ...slot.changes, ...structuredCopy(settings) });
  function apply(): void {
    reader.setChanges(index, Object.fromEntries(merged.filter(([, value]) => value !== undefined)));
    Object.assign(target, { fingerprint: reader.tune() });
  }

  const mapper = findMapper(target);
  if (mapper) mapper.change(apply);
  else apply();
  // A hold that began under one rule cannot end under the other.
  if (wasToggle !== !!slot.options.toggle) mapper?.rebind(index, mapper.actions[index].bindings);
  reader.notify('changed');
}

/** A game may go on editing the object that it passed, as a slider does. */
function structuredCopy(settings: object): object {
  const copy = (value: unknown): unknown => value && JSON.parse(JSON.stringify(value));
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, copy(value)]));
}
