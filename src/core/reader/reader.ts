import { anything, refuse, shape } from '../check/rules.js';
import type { Actions, Definitions, NameOf } from '../definition.js';
import type { Options } from '../snapshot/slot.js';
import { checkBytes, type Observer, ReaderCore } from './core.js';

/** What an input and a reader have in common: all that a simulation needs. */
export interface Readable<Of extends Definitions = Definitions> {
  /** These objects stay the same, so they can be destructured once. */
  readonly actions: Actions<Of>;
  /** The definitions that it was made from. */
  readonly definitions: Of;
  readonly tickRate: number;
  /** Covers the layout and the settings. Peers with the same one read the same snapshots the same way. */
  readonly fingerprint: string;
  /** The whole state as portable bytes. Pass an earlier save as `into` to allocate nothing. */
  save(into?: Uint8Array): Uint8Array;
}

export interface Reader<Of extends Definitions = Definitions> extends Readable<Of> {
  /** Moves on one tick. Any bytes of the right length are safe. */
  apply(snapshot: Uint8Array): void;
  restore(saved: Uint8Array): void;
}

/** The key under which an input or a reader keeps its working parts. */
export const READER = Symbol();

export const readerOf = (target: object, name = 'input'): ReaderCore =>
  (target as { [READER]?: ReaderCore })?.[READER] ?? refuse(name, target, 'an input or a reader');

/** Does what `configure` would for several actions, given by their places in the layout, at the cost of one call. */
export function replaceChanges(target: object, settings: Iterable<readonly [number, Options]>): void {
  const reader = readerOf(target);
  for (const [index, changes] of settings) reader.setChanges(index, changes);
  Object.assign(target, { fingerprint: reader.tune() });
  reader.notify('changed');
}

/** Starts calling `observer`, and returns what stops it. */
export const observe = (target: Readable, observer: Observer): (() => void) => readerOf(target).observe(observer);

/** Reads snapshots made elsewhere: by a peer, a bot or a recording. */
export function createReader<Of extends Definitions<NameOf<Of>>>(
  definitions: Of,
  options: { readonly tickRate?: number } = {},
): Reader<Of> {
  shape({ tickRate: anything })(options, 'reader options');
  const reader = new ReaderCore(definitions, options.tickRate);
  const { length } = reader.layout;
  const made: Reader<Of> & { [READER]: ReaderCore } = {
    [READER]: reader,
    actions: reader.actions as Actions<Of>,
    definitions,
    tickRate: reader.tickRate,
    fingerprint: reader.tune(),
    apply(snapshot) {
      checkBytes(snapshot, length, 'snapshot');
      reader.notify('beforeTick');
      reader.advance(snapshot, 1, length);
      reader.notify('afterTick', snapshot);
    },
    save: (into) => reader.save(into),
    restore: (saved) => reader.restore(saved),
  };
  return made;
}
