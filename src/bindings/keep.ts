import { TickwiseError } from '../core/check/error.js';
import { ofType, shape, text } from '../core/check/rules.js';
import type { Definitions } from '../core/definition.js';
import { onChange } from './changes.js';
import { loadBindings } from './load.js';
import { asInput, type Bindable } from './owner.js';
import { saveBindings } from './save.js';

export interface KeepOptions {
  /** Default: `localStorage`. */
  readonly storage?: { getItem(key: string): string | null; setItem(key: string, text: string): void };
  /** Told of what was skipped, of text that cannot be read and of a storage that fails. Default: `console.warn`. */
  readonly onProblem?: (problem: TickwiseError) => void;
}

/**
 * Loads the bindings stored under `key`, and stores them again after each change. Returns what stops it. No fault of
 * the storage or of its text is thrown: the game goes on, and changes last until the page closes.
 */
export function keepBindings<Of extends Definitions>(
  bindable: Bindable<Of>,
  key: string,
  options: KeepOptions = {},
): () => void {
  const input = asInput(bindable);
  text(key, 'storage key');
  shape({ storage: ofType('object'), onProblem: ofType('function') })(options, 'keep options');
  const { onProblem = console.warn } = options;

  function withStorage(use: (storage: NonNullable<KeepOptions['storage']>) => void): void {
    try {
      // Where storage is forbidden, even naming it throws.
      use(options.storage ?? localStorage);
    } catch (error) {
      const failure = new TickwiseError('storage', `Cannot keep the bindings in "${key}": ${error}`, error);
      onProblem(error instanceof TickwiseError ? error : failure);
    }
  }

  withStorage((storage) => {
    const stored = storage.getItem(key);
    for (const { path, reason } of stored === null ? [] : loadBindings(input, stored).skipped) {
      onProblem(new TickwiseError('skipped', `Skipped ${JSON.stringify(path)} of the saved bindings. ${reason}`, path));
    }
  });

  // Only a change writes, so text from a newer version of the game outlives a visit to an older one.
  let saved = saveBindings(input);
  return onChange(input, () => {
    const now = saveBindings(input);
    if (now !== saved) withStorage((storage) => storage.setItem(key, now));
    saved = now;
  });
}
