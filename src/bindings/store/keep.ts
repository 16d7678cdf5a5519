import { TickwiseError } from '../../core/check/error.js';
import { ofType, shape, text } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { storeOf } from './store.js';
import type { TextStorage } from './stored-text.js';

export interface KeepOptions {
  /** Default: `localStorage`. Its calls may return promises. */
  readonly storage?: TextStorage;
  /** Told of what was skipped, of text that cannot be read and of a storage that fails. Default: `console.warn`. */
  readonly onProblem?: (problem: TickwiseError) => void;
}

/**
 * Where storage is blocked, even reading `localStorage` throws. This defers that error to each use, where it is
 * reported.
 */
const FORBIDDEN: TextStorage = {
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, text) => localStorage.setItem(key, text),
};

function defaultStorage(): TextStorage {
  try {
    return localStorage ?? FORBIDDEN;
  } catch {
    return FORBIDDEN;
  }
}

/**
 * Loads the bindings stored under `key`, and stores each change. Inputs and tabs that share a key stay in step. Returns
 * what stops it. No fault of the storage or of its text is thrown: the game goes on, with its changes.
 */
export function keepBindings<Of extends Definitions>(
  input: Bindable<Of>,
  key: string,
  options: KeepOptions = {},
): () => void {
  playerOf(input);
  text(key, 'storage key');
  shape({ storage: ofType('object'), onProblem: ofType('function') })(options, 'keep options');
  const { storage = defaultStorage(), onProblem = console.warn } = options;

  return storeOf(storage, key).keep(input, (error) => {
    const failure = new TickwiseError('storage', `Cannot keep the bindings in "${key}": ${error}`, error);
    onProblem(error instanceof TickwiseError ? error : failure);
  });
}
