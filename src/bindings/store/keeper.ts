import { TickwiseError } from '../../core/check/error.js';
import { type Bindable, type PlayerCore, playerOf } from '../../core/player/player.js';
import { applyLoad, type Load, readSave, type Skipped } from '../load.js';
import { canonical } from '../rows.js';
import { changedParts, type Part, patch } from '../save.js';
import type { StoredText } from './stored-text.js';

const byPath = (parts: readonly Part[]): Map<string, Part> =>
  new Map(parts.map((part) => [canonical(part.path), part]));

/** One call of `keepBindings`. It remembers what was last loaded, and so can tell what the player has changed since. */
export class Keeper {
  readonly target: Bindable;
  readonly player: PlayerCore;
  readonly report: (problem: unknown) => void;
  stored: StoredText;
  /** The names of its devices when its text was last chosen. */
  placedFor: string | undefined;
  loaded: ReadonlyMap<string, Part>;

  readonly #others: () => readonly Keeper[];
  #skipped: readonly Skipped[] = [];
  /** What the player had changed when it was stopped. */
  #lastParts: readonly Part[] | undefined;

  constructor(target: Bindable, stored: StoredText, others: () => readonly Keeper[], report: Keeper['report']) {
    this.target = target;
    this.player = playerOf(target);
    this.stored = stored;
    this.report = report;
    this.loaded = byPath(changedParts(target));
    this.#others = others;
  }

  /** All who are kept in the same text. */
  get players(): PlayerCore[] {
    return this.#others().flatMap(({ stored, player }) => (stored === this.stored && !player.disposed ? player : []));
  }

  /** Names for its own devices that are the same on the next visit. Pads of one model are numbered. */
  get deviceNames(): string[] {
    const all = this.player.hubs.flatMap((hub) => hub.sink.devices);
    const names = (this.target.devices ?? []).map((device) => {
      const place = all.filter(({ name }) => name === device.name).indexOf(device);
      return place > 0 ? `${device.name} #${place + 1}` : device.name;
    });
    return names.sort();
  }

  /** The parts that the player has changed, or put back to their defaults. */
  unsavedParts(): Part[] {
    const now = this.#parts();
    return [...new Map([...this.loaded, ...now])].flatMap(([id, { path }]) =>
      canonical(now.get(id)) === canonical(this.loaded.get(id)) ? [] : (now.get(id) ?? { path }),
    );
  }

  /** Puts the player's changes into the stored text. */
  handIn(): void {
    const parts = this.unsavedParts();
    if (!parts.length) return;
    const { skipped } = this.#read();
    const isUnread = ({ path }: Part): boolean =>
      skipped.some((part) => `${path.join('.')}.`.startsWith(`${part.path}.`));
    this.stored.change(parts, parts.some(isUnread));
    this.markLoaded();
  }

  load(): void {
    if (!this.#lastParts) this.#skipped = applyLoad(this.target, this.#read());
  }

  markLoaded(): void {
    this.loaded = this.#parts();
  }

  /** Its jobs may still wait for a slow storage. They must neither save later changes nor undo them. */
  stop(): void {
    this.#lastParts = changedParts(this.target);
  }

  /** The errors for what the last load skipped. An unknown action is no error if another input under this key has it. */
  omissions(): TickwiseError[] {
    const known = this.#others().flatMap(({ player }) => [...player.actions.keys()].map((name) => `actions.${name}`));
    const own = Object.keys(this.target.definitions).map((name) => `actions.${name}`);
    return this.#skipped
      .filter(({ path }) => own.includes(path) || !known.includes(path))
      .map(
        ({ path, reason }) =>
          new TickwiseError('skipped', `Skipped ${JSON.stringify(path)} of the saved bindings. ${reason}`, path),
      );
  }

  #parts(): Map<string, Part> {
    return byPath(this.#lastParts ?? changedParts(this.target));
  }

  #read(): Load {
    return readSave(this.target, this.stored.text ?? patch(undefined, []));
  }
}
