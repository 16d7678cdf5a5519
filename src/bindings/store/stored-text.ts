import { TickwiseError } from '../../core/check/error.js';
import { parseFile } from '../parse.js';
import { canonical } from '../rows.js';
import { fieldsOf, type Part, patch, VERSION } from '../save.js';
import type { Work } from './work.js';

/** Either call may return a promise. */
export interface TextStorage {
  getItem(key: string): string | null | undefined | PromiseLike<string | null | undefined>;
  setItem(key: string, text: string): unknown;
}

/** Past this many backups of one key, an unreadable save is left as it is, and changes are not stored. */
const MOST_BACKUPS = 1000;

function faultOf(text: string): TickwiseError | undefined {
  try {
    return void parseFile(text);
  } catch (error) {
    return error as TickwiseError;
  }
}

/** A change that the storage has not taken yet. */
interface Unwritten {
  readonly part: Part;
  /** What the storage held at its path when it was made, if the storage could be read then. */
  over: string | undefined;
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
  /** The key that is written, what it held at the last look, and whether that look succeeded. */
  #place: string;
  #seen: string | null = null;
  #isCurrent = false;
  readonly #unwritten = new Map<string, Unwritten>();
  #needsBackup = false;

  constructor(storage: TextStorage, key: string) {
    this.#storage = storage;
    this.#place = this.#key = key;
  }

  /** Reads what other tabs have written. If the key is empty or unreadable, only `afresh` drops this page's copy. */
  *read(afresh?: boolean): Work {
    this.#isCurrent = false;
    let stored = yield* this.#get(this.#key);
    this.fault = stored === null ? undefined : faultOf(stored);
    // The save of a newer version of the game is never overwritten. This version uses a key beside it.
    const newer = this.fault?.code === 'version' && (this.fault.value as number) > VERSION;
    this.#place = newer ? `${this.#key}.v${VERSION}` : this.#key;
    if (newer) stored = yield* this.#get(this.#place);
    const isNews = stored !== this.#seen;
    this.#isCurrent = true;
    this.#seen = stored;
    this.found = stored !== null && !faultOf(stored);
    for (const [id, change] of this.#unwritten) {
      const now = this.#storedAt(change.part);
      change.over ??= now;
      // Another tab has changed the same part since the storage refused ours, so its change is the newer.
      if (this.found && change.over !== now) this.#unwritten.delete(id);
    }
    if (!isNews || !(this.found || afresh)) return;
    const parts = [...this.#unwritten.values()].map(({ part }) => part);
    this.text = patch(this.found ? (stored as string) : undefined, parts);
  }

  /** `overwrites` says that this replaces something that this build could not read, so the old save needs a backup. */
  change(parts: readonly Part[], overwrites: boolean): void {
    for (const part of parts) {
      this.#unwritten.set(canonical(part.path), { part, over: this.#isCurrent ? this.#storedAt(part) : undefined });
    }
    this.text = patch(this.text, parts);
    this.#needsBackup ||= overwrites;
  }

  /** It writes only after a `read` that succeeded, or it could overwrite a save that it has never seen. */
  *write(): Work {
    if (!this.#unwritten.size || !this.#isCurrent) return;
    if (this.#seen && (this.#needsBackup || !this.found)) yield* this.#backUp(this.#seen);
    yield this.#storage.setItem(this.#place, this.text as string);
    this.#unwritten.clear();
    this.#needsBackup = false;
    this.found = true;
    this.#seen = this.text as string;
  }

  #storedAt({ path }: Part): string {
    const data = this.found ? JSON.parse((this.#seen as string).trim()) : undefined;
    return canonical([path.reduce((inner, key) => fieldsOf(inner).get(key), data)]);
  }

  *#get(key: string): Work<string | null> {
    return ((yield this.#storage.getItem(key)) as string | undefined) ?? null;
  }

  *#backUp(text: string): Work {
    for (let number = 1; number <= MOST_BACKUPS; number++) {
      const key = `${this.#key}.unread${number > 1 ? number : ''}`;
      if ([null, text].includes(yield* this.#get(key))) return void (yield this.#storage.setItem(key, text));
    }
    throw new TickwiseError('storage', `Cannot keep the bindings: "${this.#key}" has ${MOST_BACKUPS} backups already.`);
  }
}
