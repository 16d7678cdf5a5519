import { oneOf, range, refuse } from '../check/rules.js';
import type { Definitions } from '../definition.js';
import { PRESENT, RESET_FLIP, readInt, writeInt } from '../snapshot/bits.js';
import { type Layout, layOut } from '../snapshot/layout.js';
import type { Slot } from '../snapshot/slot.js';
import type { ActionState, SnapshotPair } from './action-state.js';

/** The first word of a save. */
const SAVE_VERSION = 1;

/** Recorders, menus and the inspector follow an input or a reader through this. */
export interface Observer {
  /** Before a tick, when the game has done all that it will do with the last one. */
  beforeTick?(): void;
  afterTick?(snapshot: Uint8Array): void;
  /** Settings, bindings, contexts, devices or the pause have changed. */
  changed?(): void;
  /** The reader has jumped to a save. */
  restored?(): void;
}

const NOBODY: readonly Observer[] = [];

/** FNV-1a. */
function hash(value: unknown): number {
  let sum = 0x811c9dc5;
  for (const letter of JSON.stringify(value)) sum = Math.imul(sum ^ (letter.codePointAt(0) as number), 0x1000193);
  return sum;
}

export function checkBytes(bytes: Uint8Array, length: number, name: string): void {
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) refuse(name, bytes, 'a Uint8Array');
  if (bytes.length !== length) refuse(`${name} length`, bytes.length, 'right for these actions', length);
}

/** Turns snapshots into actions. It is a class so that a server's thousands of readers stay compact. */
export class ReaderCore implements SnapshotPair {
  readonly before: Uint8Array;
  now: Uint8Array;
  gap = false;
  resets = false;
  /** Some action changes on the next tick, even if the snapshot does not. */
  awake = true;
  /** Replaced and never edited, so an observer may leave while it is called. */
  observers = NOBODY;
  readonly layout: Layout;
  readonly tickRate: number;
  readonly actions: Record<string, ActionState>;

  /** Those that read the snapshot, then those that read other actions. */
  readonly #states: ActionState[] = [];
  /** For each nibble, the action that it belongs to. */
  readonly #owners: number[];
  /** A bit for each action that must advance on the next tick, 16 to a number. */
  readonly #awakeBits: number[];
  readonly #nobody: Uint8Array;
  readonly #layoutHash: number;

  // The save that `#transfer` writes to or reads from.
  #saved: Uint8Array;
  #position = 0;
  #restoring = false;
  readonly #saveLength: number;

  constructor(definitions: Definitions, tickRate = 60) {
    range(1, 1000)(tickRate, 'tickRate');
    this.tickRate = tickRate;
    this.layout = layOut(definitions);
    const { slots, length } = this.layout;
    this.now = this.before = new Uint8Array(length);
    this.before[0] = PRESENT;
    this.#saved = this.#nobody = new Uint8Array(length);
    this.#owners = Array(length * 2).fill(0);
    this.#awakeBits = Array((slots.length + 15) >> 4).fill(0);

    const made = new Map<string, readonly [Slot, ActionState]>();
    const isDerived = (slot: Slot): number => +!(slot.lanes + slot.size);
    for (const slot of [...slots].sort((a, b) => isDerived(a) - isDerived(b))) {
      const state = slot.definition.type.read(slot, made);
      made.set(slot.name, [slot, state]);
      this.#owners.fill(made.size - 1, slot.nibble, slot.size ? (slot.at + slot.size) * 2 : slot.nibble + slot.lanes);
      this.#states.push(state);
    }
    this.actions = Object.fromEntries(
      Object.keys(definitions).map((name) => [name, made.get(name)?.[1] as ActionState]),
    );
    this.#layoutHash = hash(slots.map((slot) => [slot.name, slot.definition.kind, slot.size]));
    let counters = 0;
    for (const state of this.#states) state.transfer((value) => (++counters ? value : 0), this.before);
    this.#saveLength = 8 + length + 4 * counters;
  }

  /** Gives every action its settings, and returns the fingerprint. */
  tune(): string {
    const settings = this.layout.slots.map((slot) => this.actions[slot.name].tune?.(slot.options, this.tickRate));
    this.#wakeAll();
    return (hash([this.#layoutHash, this.tickRate, settings]) >>> 0).toString(16).padStart(8, '0');
  }

  /** Takes one tick's snapshot. Beyond its first byte, it differs from the last only from `from` up to `to`. */
  advance(snapshot: Uint8Array, from: number, to: number): void {
    const { before } = this;
    const now = snapshot[0] & PRESENT ? snapshot : this.#nobody;
    const states = this.#states;
    const owners = this.#owners;
    const awake = this.#awakeBits;
    let first = to;
    for (let at = to - 1; at >= from; at--) {
      if (before[at] === now[at]) continue;
      // Both actions of a byte wake, and the rest of the lower one's bytes need no look.
      const low = owners[at * 2];
      const high = owners[at * 2 + 1];
      awake[low >> 4] |= 1 << (low & 15);
      awake[high >> 4] |= 1 << (high & 15);
      while (at > from && owners[at * 2 - 2] === low) at--;
      first = at;
    }

    if (this.awake || first < to) {
      this.now = now;
      this.gap = !(before[0] & now[0] & PRESENT);
      this.resets = !!((before[0] ^ now[0]) & RESET_FLIP);
      this.awake = false;
      for (let word = 0; word < awake.length; word++) {
        for (let rest = awake[word]; rest; rest &= rest - 1) {
          const bit = rest & -rest;
          if (states[word * 16 + 31 - Math.clz32(bit)].advance(this)) this.awake = true;
          else awake[word] ^= bit;
        }
      }
      for (let at = first; at < to; at++) before[at] = now[at];
    }
    before[0] = now[0];
  }

  /** Where an action, given by its name or as its object, is among the layout's slots. */
  indexOf(action: unknown): number {
    const { slots } = this.layout;
    for (let i = 0; i < slots.length; i++) {
      if (action === slots[i].name || action === this.actions[slots[i].name]) return i;
    }
    return oneOf(Object.keys(this.actions))(action, 'action') as never;
  }

  notify(moment: keyof Observer, snapshot?: Uint8Array): void {
    const { observers } = this;
    for (let i = 0; i < observers.length; i++) observers[i][moment]?.(snapshot as Uint8Array);
  }

  save(into: Uint8Array = new Uint8Array(this.#saveLength)): Uint8Array {
    checkBytes(into, this.#saveLength, 'save');
    this.#run(into, false);
    return into;
  }

  restore(saved: Uint8Array): void {
    const version = saved?.length >= 4 ? readInt(saved, 0, 4) : SAVE_VERSION;
    if (version !== SAVE_VERSION) refuse('save version', version, 'one that this release reads', SAVE_VERSION);
    checkBytes(saved, this.#saveLength, 'save');
    if (readInt(saved, 4, 4) !== this.#layoutHash) refuse('save', 'its layout', 'that of these actions');
    this.#run(saved, true);
    this.#wakeAll();
    this.notify('restored');
  }

  #wakeAll(): void {
    for (let i = 0; i < this.#states.length; i++) this.#awakeBits[i >> 4] |= 1 << (i & 15);
    this.awake = true;
  }

  /** Saves or restores: version, layout, the last snapshot, then each action's integers. */
  #run(saved: Uint8Array, restoring: boolean): void {
    const { before } = this;
    this.#saved = saved;
    this.#restoring = restoring;
    if (!restoring) {
      writeInt(saved, 0, 4, SAVE_VERSION);
      writeInt(saved, 4, 4, this.#layoutHash);
    }
    for (let at = 0; at < before.length; at++) {
      if (restoring) before[at] = saved[8 + at];
      else saved[8 + at] = before[at];
    }
    this.#position = 8 + before.length;
    for (let i = 0; i < this.#states.length; i++) this.#states[i].transfer(this.#transfer, before);
  }

  readonly #transfer = (value: number): number => {
    const at = this.#position;
    this.#position += 4;
    if (this.#restoring) return readInt(this.#saved, at, 4);
    writeInt(this.#saved, at, 4, value);
    return value;
  };
}
