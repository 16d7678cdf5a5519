import { TickwiseError } from '../../core/check/error.js';
import type { Bindable } from '../../core/player/player.js';
import { saveStateOf } from '../choices.js';
import { applyLoad } from '../load.js';
import { readSave, type Skipped } from '../read.js';
import { batchAll } from '../rivals.js';
import { type Part, patch } from '../save.js';
import { areTwoPeople, Keeper } from './keeper.js';
import { StoredText, type TextStorage } from './stored-text.js';
import { perform, type Work } from './work.js';

/** Where all that this page keeps under one storage key meets, and meets what other tabs write there. */
export class Store {
  readonly #shared: StoredText;
  /** The texts of couch players, by their keys: see `#place`. */
  readonly #personal = new Map<string, StoredText>();
  #keepers: readonly Keeper[] = [];
  /** A storage may answer late. Those who need it meanwhile wait here with their changes, and are served together. */
  readonly #waiting = new Map<Keeper, readonly Part[]>();
  #isBusy = false;
  readonly #problems: [Keeper, unknown][] = [];

  constructor(
    readonly storage: TextStorage,
    readonly key: string,
  ) {
    this.#shared = new StoredText(storage, key);
  }

  /** Starts to keep a target, unless that would let two players overwrite each other. Returns what stops it. */
  keep(target: Bindable, report: Keeper['report']): () => void {
    const keeper = new Keeper(target, this.#shared, report);
    if (this.#keepers.some((other) => areTwoPeople(other, keeper))) {
      const fix = `Give each a storage key of their own, such as ${JSON.stringify(`${this.key}-2`)}`;
      const why = `another player on the same keyboard is kept there. ${fix}, or if it is the same player, share one createControls()`;
      throw new TickwiseError('invalid', `Cannot keep the bindings in ${JSON.stringify(this.key)}: ${why}.`, this.key);
    }
    const { inStep } = saveStateOf(keeper.player);
    const companions = () => this.#keepers.flatMap(({ stored, player }) => (stored === keeper.stored ? player : []));
    inStep.add(companions);
    const stopObserving = keeper.player.observe({ changed: () => this.#changed(keeper) });
    this.#keepers = [...this.#keepers, keeper];
    globalThis.addEventListener?.('storage', this.#onStorage);
    this.#request(keeper, []);
    return () => {
      stopObserving();
      inStep.delete(companions);
      this.#remove(keeper);
    };
  }

  #remove(keeper: Keeper): void {
    this.#keepers = this.#keepers.filter((other) => other !== keeper);
    if (!this.#keepers.length) globalThis.removeEventListener?.('storage', this.#onStorage);
  }

  #changed(keeper: Keeper): void {
    // A disposed input is loaded no more, yet a menu that outlives it may still change it.
    if (keeper.player.disposed) this.#remove(keeper);
    const parts = keeper.takeChanges();
    // A pause or a change of context is no reason to touch the storage.
    if (parts.length || keeper.hasMoved) this.#request(keeper, parts);
  }

  /** Browsers tell every tab but the one that wrote. */
  readonly #onStorage = ({ key }: StorageEvent): void => {
    if (key?.startsWith(this.key) && this.#keepers.length) this.#request(this.#keepers[0], []);
  };

  #request(keeper: Keeper, parts: readonly Part[]): void {
    this.#waiting.set(keeper, [...(this.#waiting.get(keeper) ?? []), ...parts]);
    if (!this.#isBusy) perform(this.#serve());
  }

  *#serve(): Work {
    this.#isBusy = true;
    try {
      while (this.#waiting.size) yield* this.#sync();
    } finally {
      this.#isBusy = false;
    }
    // Loading comes last, so that it undoes no change that waits.
    this.#loadAll();
    // An `onProblem` that throws or rebinds now finds a consistent state.
    for (const [keeper, problem] of this.#problems.splice(0)) keeper.report(problem);
  }

  /** Stores the changes that wait, and reads what other tabs have written. */
  *#sync(): Work {
    // A swap changes two players at once, and is stored whole, so the others hand in their changes too.
    for (const keeper of this.#keepers) this.#request(keeper, keeper.takeChanges());
    const changes = new Map(this.#waiting);
    this.#waiting.clear();
    const keepers = [...changes.keys()];
    const newcomers = keepers.filter(({ earlier }) => earlier);
    const isRebind = [...changes.values()].some((parts) => parts.length);

    if (newcomers.length) yield* this.#attempt(newcomers[0], this.#shared.read(true));
    // A game may give one person's inputs new devices one by one, so that alone does not make them two people.
    const mayPart = isRebind || newcomers.length > 0;
    for (const keeper of keepers) if (mayPart || keeper.hasMoved) yield* this.#place(keeper, mayPart);
    for (const keeper of newcomers) yield* this.#welcome(keeper);
    for (const [{ stored, target }, parts] of changes) stored.change(target, parts);

    for (const keeper of keepers.filter((one) => one === keepers.find(({ stored }) => stored === one.stored))) {
      if (isRebind) yield* this.#attempt(keeper, keeper.stored.write());
      else if (!newcomers.some(({ stored }) => stored === keeper.stored))
        yield* this.#attempt(keeper, keeper.stored.read());
    }
  }

  *#welcome(keeper: Keeper): Work {
    const { stored, earlier = [] } = keeper;
    if (stored !== this.#shared) yield* this.#attempt(keeper, stored.read(true));
    // With nothing to load, the player keeps the changes that were made before.
    if (!stored.found && !this.#shared.found) stored.text = patch(stored.text, earlier);
    keeper.earlier = undefined;
  }

  #loadAll(): void {
    const keepers = this.#keepers;
    batchAll(
      keepers.map(({ player }) => player),
      () => {
        for (const keeper of keepers) {
          const { target, stored } = keeper;
          const skipped = applyLoad(target, readSave(target, stored.text ?? patch(undefined, [])));
          if (keeper.isNew) this.#noteOmissions(keeper, skipped);
          keeper.isNew = false;
        }
        // What a load changes is not the player's doing, and loading one player can take a default from another.
        for (const keeper of keepers) keeper.takeChanges();
      },
    );
  }

  /** An unknown action is no problem if another input under this key has it. */
  #noteOmissions(keeper: Keeper, skipped: readonly Skipped[]): void {
    const names = this.#keepers.flatMap(({ player }) => [...player.actions.keys()]);
    const others = names.filter((name) => !Object.hasOwn(keeper.target.definitions, name));
    if (keeper.stored.fault) this.#problems.push([keeper, keeper.stored.fault]);
    for (const { path, reason } of skipped) {
      if (others.some((name) => path === `actions.${name}`)) continue;
      const message = `Skipped ${JSON.stringify(path)} of the saved bindings. ${reason}`;
      this.#problems.push([keeper, new TickwiseError('skipped', message, path)]);
    }
  }

  /**
   * A couch game may keep every player under one storage key, and one player's rebind must not change the others'. So
   * players with no device in common each start from the shared text, and then get a key named after their devices.
   */
  *#place(keeper: Keeper, mayPart: boolean): Work {
    const names = keeper.deviceNames;
    keeper.placedFor = names.join('+');
    if (!names.length) return;
    const key = `${this.key}.${keeper.placedFor}`;
    const isApart = ({ deviceNames }: Keeper): boolean =>
      deviceNames.length > 0 && !deviceNames.some((name) => names.includes(name));
    const stored = this.#personal.get(key) ?? new StoredText(this.storage, key);
    this.#personal.set(key, stored);
    if (keeper.stored === this.#shared && !(mayPart && this.#keepers.some(isApart))) {
      yield* this.#attempt(keeper, stored.read());
      if (!stored.found && !stored.fault) return;
    }
    stored.text ??= keeper.stored.text;
    keeper.stored = stored;
  }

  *#attempt(keeper: Keeper, work: Work<unknown>): Work {
    try {
      yield* work;
    } catch (error) {
      this.#problems.push([keeper, error]);
    }
  }
}

/** Inputs on different sources have nothing in common but the storage, so this is how they find each other. */
const STORES = /* @__PURE__ */ new WeakMap<TextStorage, Map<string, Store>>();

export function storeOf(storage: TextStorage, key: string): Store {
  const stores = STORES.get(storage) ?? new Map<string, Store>();
  const store = stores.get(key) ?? new Store(storage, key);
  STORES.set(storage, stores.set(key, store));
  return store;
}
