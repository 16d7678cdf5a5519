import { oneOf, range, refuse } from '../check/rules.js';
import type { Definitions } from '../definition.js';
import { Observed } from '../observed.js';
import { PRESENT, RESET_FLIP, readInt, STALLED, writeInt } from '../snapshot/bits.js';
import type { Layout } from '../snapshot/layout.js';
import type { Options, Slot } from '../snapshot/slot.js';
import type { ActionState, SnapshotPair, Transfer } from './action-state.js';
import { type Plan, planFor, type Tuning, tuningOf } from './plan.js';

/** The first word of a save. */
const SAVE_VERSION = 1;

/** Recorders, menus and the inspector follow an input or a reader through this. */
export interface Observer {
  /** Before a tick, when the game has done all that it will do with the last one. */
  beforeTick?(): void;
  afterTick?(snapshot: Uint8Array): void;
  /** The game's step for this tick is over. Only a loop can tell. With `threw` it did not run to its end. */
  stepped?(threw: boolean): void;
  /** Settings, bindings, contexts, devices or the pause have changed. */
  changed?(): void;
  /** The reader has jumped to a save. */
  restored?(): void;
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

export function checkBytes(bytes: Uint8Array, length: number, name: string): void {
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) refuse(name, bytes, 'a Uint8Array');
  if (bytes.length !== length) refuse(`${name} length`, bytes.length, 'right for these actions', length);
}

/** Turns snapshots into actions. It is a class so that a server's thousands of readers stay compact. */
export class ReaderCore extends Observed<Observer> implements SnapshotPair {
  readonly before: Uint8Array;
  now: Uint8Array;
  gap = false;
  resets = false;
  step = 1;
  /** Some action changes on the next tick, even if the snapshot does not. */
  awake = true;
  /** The real state, while a pause shows the actions at rest. */
  parked: Uint8Array | undefined;
  /** Shared with other readers of the same actions, until `ownLayout`. */
  layout: Layout;
  /** Each slot's options as the actions obey them. Replaced, and never edited, on the tick after a change. */
  obeyed!: readonly Options[];
  readonly tickRate: number;
  readonly actions: Record<string, ActionState>;

  readonly #plan: Plan;
  /** In the order of the plan. */
  readonly #states: ActionState[];
  /** A bit for each action that must advance on the next tick, 16 to a number. */
  readonly #awakeBits: number[];
  readonly #saveLength: number;
  /** Settings that count from the next tick on. */
  #changed: Tuning | undefined;
  /** While every action that is awake is merely held, they are the first `#heldCount` of these. */
  #held: ActionState[] | undefined;
  #heldCount = 0;

  // The save that `#transfer` writes to or reads from.
  #saved: Uint8Array | undefined;
  #position = 0;
  #restoring = false;
  #transfer: Transfer | undefined;

  constructor(definitions: Definitions, tickRate = 60) {
    super();
    range(1, 1000)(tickRate, 'tickRate');
    this.tickRate = tickRate;
    const plan = planFor(definitions, tickRate);
    this.#plan = plan;
    this.layout = plan.layout;
    this.now = this.before = new Uint8Array(plan.layout.length);
    this.before[0] = PRESENT;
    this.#awakeBits = plan.derivedBits.slice();

    const made = new Map<string, readonly [Slot, ActionState]>();
    this.#states = plan.order.map((slot) => {
      const state = slot.definition.type.read(slot, made, plan.base);
      made.set(slot.name, [slot, state]);
      return state;
    });
    this.actions = Object.fromEntries(
      Object.keys(definitions).map((name) => [name, made.get(name)?.[1] as ActionState]),
    );
    this.#obey(plan.tuning);
    let counters = 0;
    for (const state of this.#states) state.transfer?.((value) => (++counters ? value : 0));
    this.#saveLength = 8 + this.before.length + 4 * counters;
  }

  /** A layout whose slots' options are this reader's alone. */
  ownLayout(): Layout {
    const { layout } = this;
    if (layout === this.#plan.layout) this.layout = { ...layout, slots: layout.slots.map((slot) => ({ ...slot })) };
    return this.layout;
  }

  /** Makes `changes` all that `configure` has changed of the action at `index`. They count after `tune`. */
  setChanges(index: number, changes: Options): void {
    const slot = this.ownLayout().slots[index];
    slot.changes = changes;
    slot.options = { ...slot.definition.options, ...changes };
  }

  /**
   * Returns the fingerprint of the slots' options, which the actions obey from the next tick on. A recorder cannot tell
   * whether a change came before the game's step or after it, so nothing that the game reads may change sooner.
   */
  tune(): string {
    const { layout, layoutHash, base, tuning } = this.#plan;
    this.#changed = this.layout === layout ? undefined : tuningOf(this.layout, layoutHash, base);
    this.#wakeAll();
    return (this.#changed ?? tuning).fingerprint;
  }

  #obey({ options, settings }: Tuning): void {
    this.#changed = undefined;
    this.obeyed = options;
    for (const [i, { name }] of this.layout.slots.entries()) this.actions[name].obey?.(settings[i] as never);
  }

  /** Takes one tick's snapshot. Beyond its first byte, it differs from the last only from `from` up to `to`. */
  advance(snapshot: Uint8Array, from: number, to: number): void {
    const { before } = this;
    const { owners, nobody } = this.#plan;
    const now = snapshot[0] & PRESENT ? snapshot : nobody;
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

    if (this.awake || first < to || (before[0] ^ now[0]) & PRESENT) {
      this.now = now;
      this.gap = !(before[0] & now[0] & PRESENT);
      this.resets = !!((before[0] ^ now[0]) & RESET_FLIP);
      // An action that kept its place through an empty seat must see a player who returns with the same bytes.
      if (now[0] & ~before[0] & PRESENT) this.#wakeAll();
      this.#advanceAwake();
      for (let at = first; at < to; at++) before[at] = now[at];
    }
    before[0] = now[0];
  }

  /** Takes a tick whose snapshot is known to be the last one again. Most such ticks only have a key held. */
  repeat(): void {
    const count = this.#heldCount;
    for (let i = 0; i < count; i++) (this.#held as ActionState[])[i].hold?.();
    if (!count) this.#repeatInFull();
  }

  #repeatInFull(): void {
    this.now = this.before;
    this.gap = this.resets = false;
    this.#advanceAwake();
    this.#held ??= [];
    let count = 0;
    for (let word = 0; word < this.#awakeBits.length; word++) {
      for (let rest = this.#awakeBits[word]; rest; rest &= rest - 1) {
        this.#held[count] = this.#states[word * 16 + lowestBit(rest)];
        if (!this.#held[count++].isMerelyHeld?.()) return;
      }
    }
    this.#heldCount = count;
  }

  #advanceAwake(): void {
    const { clock, derivedBits, order } = this.#plan;
    const awake = this.#awakeBits;
    if (this.#changed) this.#obey(this.#changed);
    this.step = clock ? clock.definition.type.clock?.(this, clock) || 1 : this.now[0] & STALLED ? 0 : 1;
    this.awake = false;
    this.#heldCount = 0;
    for (let word = 0; word < awake.length; word++) {
      // An action that reads others may change whenever they do.
      for (let rest = awake[word] | derivedBits[word]; rest; rest &= rest - 1) {
        const bit = rest & -rest;
        const place = word * 16 + lowestBit(rest);
        const state = this.#states[place];
        if (state.advance?.(this, order[place])) {
          awake[word] |= bit;
          this.awake = true;
        } else awake[word] &= ~bit;
        state.show?.(this.now, order[place]);
      }
    }
  }

  /** Whether an action is held or timed, or has something to show that ends with this tick. */
  isBusy(): boolean {
    const { clock, order } = this.#plan;
    return order.some((slot, i) => slot !== clock && (this.#awakeBits[i >> 4] >> (i & 15)) & 1);
  }

  /** Where an action, given by its name or as its object, is among the layout's slots. */
  indexOf(action: unknown): number {
    const { slots } = this.layout;
    for (let i = 0; i < slots.length; i++) {
      if (action === slots[i].name || action === this.actions[slots[i].name]) return i;
    }
    return oneOf(Object.keys(this.actions))(action, 'action') as never;
  }

  save(into: Uint8Array = new Uint8Array(this.#saveLength)): Uint8Array {
    checkBytes(into, this.#saveLength, 'save');
    if (this.parked) into.set(this.parked);
    else this.#run(into, false);
    return into;
  }

  restore(saved: Uint8Array, quietly?: boolean): void {
    const version = saved?.length >= 4 ? readInt(saved, 0, 4) : SAVE_VERSION;
    if (version !== SAVE_VERSION) refuse('save version', version, 'one that this release reads', SAVE_VERSION);
    checkBytes(saved, this.#saveLength, 'save');
    if (readInt(saved, 4, 4) !== this.#plan.layoutHash) refuse('save', 'its layout', 'that of these actions');
    if (this.#changed) this.#obey(this.#changed);
    this.parked = undefined;
    this.#run(saved, true);
    this.#wakeAll();
    if (!quietly) this.notify('restored');
  }

  #wakeAll(): void {
    for (let i = 0; i < this.#states.length; i++) this.#awakeBits[i >> 4] |= 1 << (i & 15);
    this.awake = true;
    this.#heldCount = 0;
  }

  /** Saves or restores: version, layout, the last snapshot, then each action's integers. */
  #run(saved: Uint8Array, restoring: boolean): void {
    const { before } = this;
    this.#saved = saved;
    this.#restoring = restoring;
    if (!restoring) {
      writeInt(saved, 0, 4, SAVE_VERSION);
      writeInt(saved, 4, 4, this.#plan.layoutHash);
    }
    for (let at = 0; at < before.length; at++) {
      if (restoring) before[at] = saved[8 + at];
      else saved[8 + at] = before[at];
    }
    this.#position = 8 + before.length;
    this.#transfer ??= this.#transferOne.bind(this);
    for (let i = 0; i < this.#states.length; i++) {
      this.#states[i].transfer?.(this.#transfer);
      if (restoring) this.#states[i].show?.(before, this.#plan.order[i]);
    }
  }

  #transferOne(value: number): number {
    const saved = this.#saved as Uint8Array;
    const at = this.#position;
    this.#position += 4;
    if (this.#restoring) return readInt(saved, at, 4);
    writeInt(saved, at, 4, value);
    return value;
  }
}
