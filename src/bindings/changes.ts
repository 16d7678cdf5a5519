import { mapperOf } from '../core/mapper/index.js';
import { observe, type Readable } from '../core/reader/reader.js';
import { mappingsOf } from './pads.js';

/**
 * Calls `changed` when bindings, settings, pad mappings or the active actions change, and returns what stops it.
 * A game may set the same contexts on every tick, and that is no change.
 */
export function onChange(input: Readable, changed: () => void): () => void {
  const look = (): unknown[] => [
    ...mapperOf(input).actions.flatMap(({ bindings, slot, active }) => [bindings, slot.changes, active]),
    ...mappingsOf(input).flat(),
  ];
  let before = look();
  return observe(input, {
    changed() {
      const now = look();
      if (now.length === before.length && now.every((part, index) => part === before[index])) return;
      before = now;
      changed();
    },
  });
}
