import type { ButtonBinding } from '../controls/bindings.js';
import { KEYS, type Key } from '../controls/names.js';
import type { Definition } from '../definition.js';
import { type Button, type ButtonSettings, button } from './button.js';

type KeyDefinitions = Record<Key, Definition<Button, ButtonBinding, ButtonSettings, never, never>>;

/**
 * A button for every key, named by its physical code, for a game that has no actions yet. Only Space and the arrows
 * lose their browser default: taking Tab, F5 and the rest would trap the player.
 */
export function keyboard(): KeyDefinitions {
  const define = (key: Key) => [key, button([key], { preventDefault: /^(Space|Arrow)/.test(key) })];
  return Object.fromEntries(KEYS.map(define));
}
