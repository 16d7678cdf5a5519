import { TickwiseError } from '../../core/check/error.js';
import type { Bindable } from '../../core/player/player.js';
import { canonical, same } from '../entries.js';
import { parseFile } from '../parse.js';
import { readSave } from '../read.js';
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

/** The saved bindings under one key of a storage, which other tabs and other versions of the game write too. */
export class StoredText {
  /** Always readable: the last good text, with this page's changes. */
  text: string | undefined;
  /** Why the key's text could not be read, as of the last look. */
  fault: TickwiseError | undefined;
  /** Whether `text` came from the storage. */
  found = false;

  /** What the storage held at the last look. */
  #seen: string | null = null;
  /** The changes that the storage has not taken yet, each with what it held at that path on the first look since. */
  readonly #unwritten = new Map<string, { readonly part: Part; readonly author: Bindable; over?: string }>();

  constructor(
    readonly storage: TextStorage,
    readonly key: string,
  ) {}

  change(author: Bindable, parts: readonly Part[]): void {
    // An input that only notes who shares a list must not bring back controls that another input has just replaced.
    const news = parts.filter((part) => {
      const latest = this.#unwritten.get(canonical(part.path))?.part ?? part;
      return !part.keepsValue || same(latest.value, part.value);
    });
    for (const part of news) this.#unwritten.set(canonical(part.path), { part, author });
    if (news.length) this.text = patch(this.text, news);
  }

  /**
   * Reads what other tabs have written, and gives the key to write to. If the key is empty or unreadable, only `afresh`
   * drops this page's copy.
   */
  *read(afresh?: boolean): Work<string> {
    let stored = yield* this.#get(this.key);
    this.fault = stored === null ? undefined : faultOf(stored);
    // The save of a newer version of the game is never overwritten. This version uses a key beside it.
    const newer = this.fault?.code === 'version' && (this.fault.value as number) > VERSION;
    const place = newer ? `${this.key}.v${VERSION}` : this.key;
    if (newer) stored = yield* this.#get(place);
    const isNews = stored !== this.#seen;
    this.#seen = stored;
    this.found = stored !== null && !faultOf(stored);
    for (const [id, change] of this.#unwritten) {
      const now = this.#storedAt(change.part);
      change.over ??= now;
      // Another tab has changed the same part since the storage refused ours, so its change is the newer.
      if (this.found && change.over !== now) this.#unwritten.delete(id);
    }
    const parts = [...this.#unwritten.values()].map(({ part }) => part);
    if (isNews && (this.found || afresh)) this.text = patch(this.found ? (stored as string) : undefined, parts);
    return place;
  }

  /** It reads first, or it could overwrite a save that it has never seen. */
  *write(): Work {
    const place = yield* this.read();
    if (!this.#unwritten.size) return;
    if (this.#seen && (!this.found || this.#replacesUnread(this.#seen))) yield* this.#backUp(this.#seen);
    yield this.storage.setItem(place, this.text as string);
    this.#unwritten.clear();
    this.found = true;
    this.#seen = this.text as string;
  }

  /** Whether a change replaces a part of `text` that its author could not read. */
  #replacesUnread(text: string): boolean {
    const changes = [...this.#unwritten.values()];
    return [...new Set(changes.map(({ author }) => author))].some((author) => {
      const paths = changes.flatMap((change) => (change.author === author ? `${change.part.path.join('.')}.` : []));
      return readSave(author, text).skipped.some(({ path }) => paths.some((own) => own.startsWith(`${path}.`)));
    });
  }

  #storedAt({ path }: Part): string {
    const data = this.found ? JSON.parse((this.#seen as string).trim()) : undefined;
    return canonical([path.reduce((inner, key) => fieldsOf(inner).get(key), data)]);
  }

  *#get(key: string): Work<string | null> {
    return ((yield this.storage.getItem(key)) as string | undefined) ?? null;
  }

  *#backUp(text: string): Work {
    for (let number = 1; number <= MOST_BACKUPS; number++) {
      const key = `${this.key}.unread${number > 1 ? number : ''}`;
      if ([null, text].includes(yield* this.#get(key))) return void (yield this.storage.setItem(key, text));
    }
    throw new TickwiseError('storage', `Cannot keep the bindings: "${this.key}" has ${MOST_BACKUPS} backups already.`);
  }
}
