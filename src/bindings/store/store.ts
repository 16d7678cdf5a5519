import { TickwiseError } from '../../core/check/error.js';
import type { Bindable, PlayerAction } from '../../core/player/player.js';
import { batchAll, isPlainInput, shareDevice } from '../rivals.js';
import { listsOf } from '../rows.js';
import { patch } from '../save.js';
import { Keeper } from './keeper.js';
import { StoredText, type TextStorage } from './stored-text.js';
import { perform, type Work } from './work.js';

const keysOf = (action: PlayerAction | undefined, which: 'entries' | 'defaults'): string[] =>
  (action ? listsOf(action) : []).flatMap((list) =>
    list.scheme === 'keyboard' ? list[which].map(({ control }) => control) : [],
  );

/**
 * Whether these are two people on one keyboard. Two sets of controls are. Two plain inputs may be one person's scenes,
 * but not if they have an action in common and no key for it in common.
 */
function areTwoPeople({ player: old }: Keeper, { player: young }: Keeper): boolean {
  const onOneKeyboard = old.hubs.some((hub) => young.hubs.includes(hub)) && shareDevice(old, young, 'keyboard');
  if (old === young || old.disposed || !onOneKeyboard) return false;
  const areBothControls = !isPlainInput(old) && !isPlainInput(young);
  return [...young.actions.values()].some((action) => {
    const namesake = old.actions.get(action.name);
    const ours = keysOf(action, 'entries');
    const theirs = [...keysOf(namesake, 'defaults'), ...keysOf(namesake, 'entries')];
    return ours.length > 0 && theirs.length > 0 && (areBothControls || !ours.some((key) => theirs.includes(key)));
  });
}

/** Where all that this page keeps under one storage key meets, and meets what other tabs write there. */
export class Store {
  readonly #storage: TextStorage;
  readonly #key: string;
  readonly #shared: StoredText;
  /** The texts of couch players, by their keys: see `#place`. */
  readonly #personal = new Map<string, StoredText>();
  #keepers: readonly Keeper[] = [];
  /** A storage may answer late, so its uses wait in line. */
  readonly #jobs: Work[] = [];
  #isBusy = false;
  readonly #problems: [Keeper, unknown][] = [];

  constructor(storage: TextStorage, key: string) {
    this.#storage = storage;
    this.#key = key;
    this.#shared = new StoredText(storage, key);
  }

  /** Makes the keeper for a target, unless that would let two players overwrite each other. */
  admit(target: Bindable, report: Keeper['report']): Keeper {
    const keeper = new Keeper(target, this.#shared, () => this.#keepers, report);
    if (!this.#keepers.some((other) => areTwoPeople(other, keeper))) return keeper;
    const fix = `Give each a storage key of their own, such as ${JSON.stringify(`${this.#key}-2`)}`;
    const why = `another player on the same keyboard is kept there. ${fix}, or if it is the same player, share one createControls()`;
    throw new TickwiseError('invalid', `Cannot keep the bindings in ${JSON.stringify(this.#key)}: ${why}.`, this.#key);
  }

  add(keeper: Keeper): void {
    this.#run(keeper, this.#open(keeper));
  }

  remove(keeper: Keeper): void {
    this.#keepers = this.#keepers.filter((other) => other !== keeper);
    if (!this.#keepers.length) globalThis.removeEventListener?.('storage', this.#onStorage);
  }

  changed(keeper: Keeper): void {
    const hasUnsaved = keeper.unsavedParts().length > 0;
    // A pause or a change of context is no reason to touch the storage.
    if (hasUnsaved || keeper.placedFor !== keeper.deviceNames.join('+'))
      this.#run(keeper, this.#save(keeper, hasUnsaved));
    else if (keeper.player.disposed) this.remove(keeper);
  }

  *#open(keeper: Keeper): Work {
    yield* this.#attempt(keeper, this.#shared.read(true));
    for (const one of this.#keepers) yield* this.#place(one, true);
    const { stored } = keeper;
    if (stored !== this.#shared) yield* this.#attempt(keeper, stored.read(true));
    // With nothing to load, the player keeps the changes that were made before.
    if (!stored.found && !this.#shared.found) stored.text = patch(stored.text, [...keeper.loaded.values()]);
    this.#loadAll(keeper);
    for (const problem of [stored.fault ?? [], keeper.omissions()].flat()) this.#problems.push([keeper, problem]);
  }

  *#save(keeper: Keeper, hasUnsaved: boolean): Work {
    // A game may give one person's inputs new devices one by one. So only a rebind, and not a change of devices, takes
    // two inputs with different devices for two people.
    for (const one of hasUnsaved ? this.#keepers : [keeper]) yield* this.#place(one, hasUnsaved);
    yield* this.#attempt(keeper, keeper.stored.read());
    for (const one of this.#beside(keeper)) one.handIn();
    yield* this.#attempt(keeper, keeper.stored.write());
    this.#loadAll(keeper);
  }

  *#refresh(keeper: Keeper): Work {
    yield* this.#attempt(keeper, keeper.stored.read());
    this.#loadAll(keeper);
  }

  /** Browsers tell every tab but the one that wrote. */
  readonly #onStorage = ({ key }: StorageEvent): void => {
    if (!key?.startsWith(this.#key)) return;
    for (const keeper of new Map(this.#keepers.map((one) => [one.stored, one])).values()) {
      this.#run(keeper, this.#refresh(keeper));
    }
  };

  /** The keepers of the same text, with this one even if it has stopped since its job got in line. */
  #beside(keeper: Keeper): Keeper[] {
    return [...new Set([...this.#keepers, keeper])].filter(({ stored }) => stored === keeper.stored);
  }

  #loadAll(keeper: Keeper): void {
    const keepers = this.#beside(keeper);
    const players = keepers.map(({ player }) => player);
    batchAll(players, () => {
      // The player may have changed more while the storage was answering. The job for that is next in line.
      for (const one of keepers) one.handIn();
      for (const one of keepers) one.load();
      // Loading one player can take a default from another, so each is marked only once all have loaded.
      for (const one of keepers) one.markLoaded();
    });
  }

  /**
   * A couch game may keep every player under one storage key, and one player's rebind must not change the others'. So
   * players with no device in common each start from the shared text, and then get a key named after their devices.
   */
  *#place(keeper: Keeper, mayPart: boolean): Work {
    const names = keeper.deviceNames;
    keeper.placedFor = names.join('+');
    if (!names.length) return;
    const key = `${this.#key}.${keeper.placedFor}`;
    const isApart = ({ deviceNames }: Keeper): boolean =>
      deviceNames.length > 0 && !deviceNames.some((name) => names.includes(name));
    const stored = this.#personal.get(key) ?? new StoredText(this.#storage, key);
    this.#personal.set(key, stored);
    if (keeper.stored === this.#shared && !(mayPart && this.#keepers.some(isApart))) {
      yield* this.#attempt(keeper, stored.read());
      if (!stored.found && !stored.fault) return;
    }
    stored.text ??= keeper.stored.text;
    keeper.stored = stored;
  }

  *#attempt(keeper: Keeper, work: Work): Work {
    try {
      yield* work;
    } catch (error) {
      this.#problems.push([keeper, error]);
    }
  }

  #run(keeper: Keeper, job: Work): void {
    // A disposed input has left, yet a menu that outlives it may still change it.
    this.#keepers = [...new Set([...this.#keepers.filter(({ player }) => !player.disposed), keeper])];
    globalThis.addEventListener?.('storage', this.#onStorage);
    this.#jobs.push(job);
    if (!this.#isBusy) perform(this.#runJobs());
  }

  /** Problems are reported last, so that an `onProblem` that throws or rebinds finds a consistent state. */
  *#runJobs(): Work {
    this.#isBusy = true;
    try {
      for (let job = this.#jobs.shift(); job; job = this.#jobs.shift()) yield* job;
    } finally {
      this.#isBusy = false;
    }
    for (const [keeper, problem] of this.#problems.splice(0)) keeper.report(problem);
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
