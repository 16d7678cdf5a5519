import type { TickwiseError } from '../core/check/error.js';
import { parseFile } from './parse.js';
import { type Part, patch, VERSION } from './save.js';

export interface TextStorage {
  getItem(key: string): string | null;
  setItem(key: string, text: string): void;
}

/** How many backups of unreadable saves are kept for one key. After that the last backup is overwritten. */
const MOST_BACKUPS = 8;

function faultOf(text: string): TickwiseError | undefined {
  try {
    return void parseFile(text);
  } catch (error) {
    return error as TickwiseError;
  }
}

/** The saved bindings under one key of a storage, which other tabs and other versions of the game write too. */
export class StoredText {
  /** Always readable: the last good text, with this page's changes. */
  text: string | undefined;
  /** Why the key's text could not be read, as of the last look. */
  fault: TickwiseError | undefined;
  /** Whether `text` came from the storage. */
  found = false;

  readonly #storage: TextStorage;
  readonly #key: string;
  /** The key that is written, and what it held at the last look. */
  #place: string;
  #seen: string | null = null;
  /** The changes that the storage has not taken yet, by path. */
  readonly #unwritten = new Map<string, Part>();
  #needsBackup = false;

  constructor(storage: TextStorage, key: string) {
    this.#storage = storage;
    this.#place = this.#key = key;
  }

  /**
   * Reads what other tabs have written. If the key is empty or unreadable, this page's copy is dropped only with
   * `afresh`.
   */
  read(afresh?: boolean): void {
    let stored = this.#get(this.#key);
    this.fault = stored === null ? undefined : faultOf(stored);
    // Never overwrite the save of a newer version of the game. This version uses a key beside it.
    const newer = this.fault?.code === 'version' && (this.fault.value as number) > VERSION;
    this.#place = newer ? `${this.#key}.v${VERSION}` : this.#key;
    if (newer) stored = this.#get(this.#place);
    if (stored === this.#seen) return;
    this.#seen = stored;
    this.found = stored !== null && !faultOf(stored);
    if (this.found || afresh) {
      this.text = patch(this.found ? (stored as string) : undefined, [...this.#unwritten.values()]);
    }
  }

  /** `overwrites` says that this replaces something that this build could not read, so the old save needs a backup. */
  change(parts: readonly Part[], overwrites?: boolean): void {
    for (const part of parts) this.#unwritten.set(JSON.stringify(part[0]), part);
    this.text = patch(this.text, parts);
    this.#needsBackup ||= !!overwrites;
  }

  /** Call this only after a `read` that succeeded, or it could overwrite a save that it has never seen. */
  write(): void {
    if (!this.#unwritten.size) return;
    if (this.#seen && (this.#needsBackup || !this.found)) this.#backUp(this.#seen);
    this.#storage.setItem(this.#place, this.text as string);
    this.#unwritten.clear();
    this.#needsBackup = false;
    this.found = true;
    this.#seen = this.#get(this.#place);
  }

  #get(key: string): string | null {
    return this.#storage.getItem(key) ?? null;
  }

  #backUp(text: string): void {
    const keys = Array.from({ length: MOST_BACKUPS }, (_, index) => `${this.#key}.unread${index ? index + 1 : ''}`);
    const free = keys.find((key) => [null, text].includes(this.#get(key)));
    this.#storage.setItem(free ?? keys[MOST_BACKUPS - 1], text);
  }
}
