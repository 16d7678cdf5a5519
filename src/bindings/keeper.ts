import { TickwiseError } from '../core/check/error.js';
import type { Input } from '../core/input/input.js';
import { applyPlan, type Plan, planLoad } from './load.js';
import { parseFile } from './parse.js';
import { canonical, currentRows, sameRows, shorten } from './rows.js';
import { changedParts, type Part, patch } from './save.js';
import type { StoredText } from './stored-text.js';

const byPath = (parts: readonly Part[]): Map<string, Part> =>
  new Map(parts.map((part) => [JSON.stringify(part[0]), part]));

/** Tracks, for `keepBindings`, what one input has changed since it was last in sync with the storage. */
export class Keeper {
  readonly input: Input;
  readonly report: (problem: unknown) => void;
  stored: StoredText;
  /** The storage key named after the input's devices, as of the last look. */
  personalKey: string | undefined;
  #synced: Map<string, Part>;
  #plan: Plan | undefined;

  constructor(input: Input, stored: StoredText, report: Keeper['report']) {
    this.input = input;
    this.stored = stored;
    this.report = report;
    this.#synced = byPath(changedParts(input));
  }

  /** Marks the input's present bindings as in sync with the storage. */
  markSynced(): void {
    this.#synced = byPath(changedParts(this.input));
  }

  /** The parts that the input has changed or put back to their defaults. */
  unsavedParts(): Part[] {
    const now = byPath(changedParts(this.input));
    return [...new Map([...this.#synced, ...now])].flatMap(([id, [path]]): Part[] => {
      const [, before, wasUntouched = !this.#synced.has(id)] = this.#synced.get(id) ?? [];
      const [, value, isUntouched = !now.has(id)] = now.get(id) ?? [];
      return canonical(before) === canonical(value) ? [] : [[path, value, wasUntouched && isUntouched]];
    });
  }

  /** Whether saving these parts would lose something that this build did not understand. */
  overwrites(parts: readonly Part[]): boolean {
    const { skipped } = this.#planLoad();
    return parts.some(([path]) => skipped.some((part) => `${path.join('.')}.`.startsWith(`${part.path}.`)));
  }

  /** The default lists that a load would now take a control from, as they are with that control. */
  displacedLists(): Part[] {
    return this.#planLoad().displaced.map(({ list, before }) => [list, before.map(shorten)]);
  }

  load(): void {
    this.#plan = this.#planLoad();
    // A save does not keep the order between keys and pad buttons. Skip a rebind that would change only that order,
    // since a rebind releases what is held.
    const actions = this.#plan.actions.map((plan) => {
      const rows = currentRows(plan.action);
      return sameRows(rows, plan.rows) ? { ...plan, rows } : plan;
    });
    applyPlan(this.input, { ...this.#plan, actions });
  }

  /**
   * The errors for what the last load skipped. An unknown action is no error if another input under this key has it.
   */
  omissions(others: readonly Keeper[]): TickwiseError[] {
    const known = others.flatMap(({ input }) => Object.keys(input.definitions).map((name) => `actions.${name}`));
    const { skipped = [], displaced = [] } = this.#plan ?? {};
    return [...skipped.filter(({ path }) => !known.includes(path)), ...displaced].map(
      ({ path, reason }) =>
        new TickwiseError('skipped', `Skipped ${JSON.stringify(path)} of the saved bindings. ${reason}`, path),
    );
  }

  #planLoad(): Plan {
    return planLoad(this.input, parseFile(this.stored.text ?? patch(undefined, [])));
  }
}
