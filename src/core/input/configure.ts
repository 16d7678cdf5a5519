import { shape } from '../check/rules.js';
import type { Definitions, NameOf, SettingsOf } from '../definition.js';
import type { Defined } from '../kind.js';
import { actionOf } from '../player/actions.js';
import { findPlayer } from '../player/player.js';
import { type Readable, readerOf, replaceChanges } from '../reader/reader.js';
import type { Options } from '../snapshot/slot.js';

interface Configured {
  readonly name: string;
  readonly definition: Defined;
  readonly changes: Options;
}

function merge({ name, definition: { type }, changes }: Configured, settings: object): Options {
  shape({ ...type.settings, ...type.tuning })(settings, `settings of "${name}"`);
  // The copy drops what is undefined, and lets a game go on editing the object that it passed, as a slider does.
  return JSON.parse(JSON.stringify({ ...changes, ...settings }));
}

/**
 * Changes an action's settings on an input, controls or a reader. Those not named stay, and `undefined` puts one back
 * to its definition's.
 */
export function configure<Of extends Definitions, Name extends NameOf<Of>>(
  target: Pick<Readable<Of>, 'definitions'>,
  action: Name,
  settings: SettingsOf<Of[Name]>,
): void {
  const player = findPlayer(target);
  if (player) {
    const own = actionOf(target, action);
    player.update(own, { changes: merge(own, settings) });
  } else {
    const reader = readerOf(target);
    const index = reader.indexOf(action);
    replaceChanges(target, [[index, merge(reader.layout.slots[index], settings)]]);
  }
}
