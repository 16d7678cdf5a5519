import type { Input } from '../core/input/input.js';
import { batch } from './changes.js';
import { Keeper } from './keeper.js';
import { deviceNames, isLive } from './neighbours.js';
import { canonical } from './rows.js';
import { changedParts, type Part, patch } from './save.js';
import { StoredText, type TextStorage } from './stored-text.js';

/** Runs something that uses the storage, and says whether it worked. */
type Attempt = (use: () => void) => boolean;

/** Keeps in sync the inputs of this page that are saved under one storage key. */
class KeyGroup {
  readonly #storage: TextStorage;
  readonly #key: string;
  readonly #shared: StoredText;
  /** The saves of players who have a storage key of their own: see `#separatePlayers`. */
  readonly #personal = new Map<string, StoredText>();
  #keepers: readonly Keeper[] = [];

  constructor(storage: TextStorage, key: string) {
    this.#storage = storage;
    this.#key = key;
    this.#shared = new StoredText(storage, key);
  }

  add(input: Input, report: Keeper['report']): Keeper {
    const keeper = new Keeper(input, this.#shared, report);
    this.#include(keeper);
    this.#run(keeper, (attempt, problems) => {
      attempt(() => this.#shared.read(true));
      this.#separatePlayers(attempt);
      const { stored } = keeper;
      if (stored !== this.#shared) attempt(() => stored.read(true));
      // With nothing to load, the input keeps the changes that it came with.
      if (!stored.found && !this.#shared.found) stored.text = patch(stored.text, changedParts(input));
      this.#loadIntoAll(stored);
      const others = this.#keepers.filter((other) => other !== keeper);
      problems.push(...(stored.fault ? [stored.fault] : []), ...keeper.omissions(others));
    });
    return keeper;
  }

  remove(keeper: Keeper): void {
    this.#keepers = this.#keepers.filter((other) => other !== keeper);
    if (!this.#keepers.length) globalThis.removeEventListener?.('storage', this.#onStorage);
  }

  changed(keeper: Keeper): void {
    const hasUnsaved = keeper.unsavedParts().length > 0;
    // A pause or a change of context is no reason to touch the storage.
    if (!hasUnsaved && keeper.personalKey === this.#personalKeyOf(keeper)) return;
    // A disposed input is dropped from the group, yet a menu may still change it.
    this.#include(keeper);
    this.#run(keeper, (attempt) => {
      // One player's inputs may be given new devices one by one, so that alone separates nobody.
      if (hasUnsaved) this.#separatePlayers(attempt);
      else this.#chooseSave(keeper, false, attempt);
      const { stored } = keeper;
      const readable = attempt(() => stored.read());
      this.#collect(stored);
      if (readable) attempt(() => stored.write());
      this.#loadIntoAll(stored);
    });
  }

  #include(keeper: Keeper): void {
    if (!this.#keepers.includes(keeper)) this.#keepers = [...this.#keepers, keeper];
    // Browsers tell every tab but the one that wrote. Adding the same listener twice does nothing.
    globalThis.addEventListener?.('storage', this.#onStorage);
  }

  readonly #onStorage = ({ key }: StorageEvent): void => {
    if (!key?.startsWith(this.#key)) return;
    for (const stored of new Set(this.#keepers.map((keeper) => keeper.stored))) {
      this.#run(this.#using(stored)[0], (attempt) => attempt(() => stored.read()) && this.#loadIntoAll(stored));
    }
  };

  /** Errors are reported last, so that an `onProblem` that throws or rebinds finds a consistent state. */
  #run(keeper: Keeper | undefined, work: (attempt: Attempt, problems: unknown[]) => void): void {
    for (const other of this.#keepers) if (other !== keeper && !isLive(other.input)) this.remove(other);
    const problems: unknown[] = [];
    function attempt(use: () => void): boolean {
      try {
        use();
        return true;
      } catch (error) {
        problems.push(error);
        return false;
      }
    }
    batch(() => work(attempt, problems));
    for (const problem of problems) keeper?.report(problem);
  }

  #using(stored: StoredText): Keeper[] {
    return this.#keepers.filter((keeper) => keeper.stored === stored);
  }

  /** Collects the unsaved changes of every input, since one swap can change two of them. */
  #collect(stored: StoredText): void {
    const displaced = (): Part[] => this.#using(stored).flatMap((keeper) => keeper.displacedLists());
    const displacedBefore = displaced().map(([path]) => canonical(path));
    const unsaved = this.#using(stored).map((keeper) => ({ keeper, parts: keeper.unsavedParts() }));
    // Each input knows only its half of a swap. So write unchanged lists first, or they would overwrite the other's
    // change.
    for (const untouched of [true, false]) {
      for (const { keeper, parts } of unsaved) {
        const due = parts.filter((part) => part[2] === untouched);
        if (due.length) stored.change(due, keeper.overwrites(due));
      }
    }
    // The player has just bound a control that is a default in another input, and chose to keep both. That default list
    // must be saved too, or the next load would take the control from it.
    stored.change(displaced().filter(([path]) => !displacedBefore.includes(canonical(path))));
  }

  #loadIntoAll(stored: StoredText): void {
    const keepers = this.#using(stored);
    for (const keeper of keepers) keeper.load();
    for (const keeper of keepers) keeper.markSynced();
  }

  /**
   * A couch game may save every player under one storage key, and one player's rebind must not change the others'. So
   * inputs with no device in common each start from the shared save, and then get a key named after their devices.
   */
  #separatePlayers(attempt: Attempt): void {
    const players = this.#keepers.map((keeper) => ({ keeper, names: deviceNames(keeper.input) }));
    for (const { keeper, names } of players) {
      const apart = players.some((other) => other.names.length && !other.names.some((name) => names.includes(name)));
      this.#chooseSave(keeper, apart, attempt);
    }
  }

  #personalKeyOf({ input }: Keeper): string | undefined {
    const names = deviceNames(input);
    return names.length ? `${this.#key}.${names.join('+')}` : undefined;
  }

  /** Moves a keeper to the key of its present devices, if it is one player of several or once was. */
  #chooseSave(keeper: Keeper, apart: boolean, attempt: Attempt): void {
    const key = this.#personalKeyOf(keeper);
    keeper.personalKey = key;
    if (!key) return;
    let moves = apart || keeper.stored !== this.#shared;
    attempt(() => {
      moves ||= typeof this.#storage.getItem(key) === 'string';
    });
    if (!moves) return;
    const stored = this.#personal.get(key) ?? new StoredText(this.#storage, key);
    stored.text ??= keeper.stored.text;
    this.#personal.set(key, stored);
    keeper.stored = stored;
  }
}

const GROUPS = /* @__PURE__ */ new WeakMap<TextStorage, Map<string, KeyGroup>>();

export function keyGroupOf(storage: TextStorage, key: string): KeyGroup {
  const groups = GROUPS.get(storage) ?? new Map<string, KeyGroup>();
  const group = groups.get(key) ?? new KeyGroup(storage, key);
  GROUPS.set(storage, groups.set(key, group));
  return group;
}
