import { type Bindable, type PlayerCore, playerOf } from '../../core/player/player.js';
import { canonical, same } from '../entries.js';
import { isPlainInput, shareDevice } from '../rivals.js';
import { listIn, rowsOf } from '../rows.js';
import { changedParts, type Part } from '../save.js';
import type { StoredText } from './stored-text.js';

/** One call of `keepBindings`. It remembers the player's parts, and so can tell what has changed since. */
export class Keeper {
  readonly player: PlayerCore;
  /** The names of its devices when its text was last chosen. */
  placedFor = '';
  /** What the player had changed before, until its text has been read. */
  earlier: readonly Part[] | undefined;
  /** It has not yet been told what its first load skipped. */
  isNew = true;

  #known = new Map<string, Part>();

  constructor(
    readonly target: Bindable,
    public stored: StoredText,
    readonly report: (problem: unknown) => void,
  ) {
    this.player = playerOf(target);
    this.earlier = this.takeChanges();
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

  get hasMoved(): boolean {
    return this.placedFor !== this.deviceNames.join('+');
  }

  /** The parts that the player has changed since the last call, or put back to their defaults. */
  takeChanges(): Part[] {
    const before = this.#known;
    const now = new Map(changedParts(this.target).map((part) => [canonical(part.path), part]));
    this.#known = now;
    return [...new Map([...before, ...now])].flatMap(([id, { path }]) => {
      const [old, part] = [before.get(id), now.get(id)];
      return same(old, part) ? [] : { path, ...part, keepsValue: same(old?.value, part?.value) };
    });
  }
}

function keysOf(player: PlayerCore, name: string, which: 'entries' | 'defaults'): string[] {
  const action = player.actions.get(name);
  const rows = action ? rowsOf(player, action) : [];
  return rows.flatMap((row) => listIn(row, 'keyboard')[which].map(({ control }) => control));
}

/**
 * Whether these are two people on one keyboard. Two sets of controls are. Two plain inputs may be one person's scenes,
 * but not if they have an action in common and no key for it in common.
 */
export function areTwoPeople({ player: old }: Keeper, { player: young }: Keeper): boolean {
  const onOneKeyboard = old.hubs.some((hub) => young.hubs.includes(hub)) && shareDevice(old, young, 'keyboard');
  if (old === young || old.disposed || !onOneKeyboard) return false;
  const areBothControls = !isPlainInput(old) && !isPlainInput(young);
  return [...young.actions.keys()].some((name) => {
    const ours = keysOf(young, name, 'entries');
    const theirs = [...keysOf(old, name, 'defaults'), ...keysOf(old, name, 'entries')];
    return ours.length > 0 && theirs.length > 0 && (areBothControls || !ours.some((key) => theirs.includes(key)));
  });
}
