import { TickwiseError } from '../core/check/error.js';
import type { Input } from '../core/input/input.js';
import { applyPlan, type Plan, planLoad } from './load.js';
import { parseFile } from './parse.js';
import { canonical, currentRows, sameRows, shorten } from './rows.js';
import { changedParts, type Part, patch } from './save.js';
import type { StoredText } from './stored-text.js';

const byPath = (parts: readonly Part[]): Map<string, Part> =>
  new Map(parts.map((part) => [JSON.stringify(part[0]), part]));

/** One input's side of `keepBindings`: what it has changed since it last agreed with the stored text. */
export class Keeper {
  readonly input: Input;
  readonly report: (problem: unknown) => void;
  stored: StoredText;
  #agreed: Map<string, Part>;
  #plan: Plan | undefined;

  constructor(input: Input, stored: StoredText, report: Keeper['report']) {
    this.input = input;
    this.stored = stored;
    this.report = report;
    this.#agreed = byPath(changedParts(input));
  }

  /** Counts what the input has now as no news. */
  agree(): void {
    this.#agreed = byPath(changedParts(this.input));
  }

  /** The parts that the input has changed or put back to their defaults. */
  news(): Part[] {
    const now = byPath(changedParts(this.input));
    return [...new Map([...this.#agreed, ...now])].flatMap(([id, [path]]): Part[] => {
      const [, before, wasUntouched = !this.#agreed.has(id)] = this.#agreed.get(id) ?? [];
      const [, value, isUntouched = !now.has(id)] = now.get(id) ?? [];
      return canonical(before) === canonical(value) ? [] : [[path, value, wasUntouched && isUntouched]];
    });
  }

  /** Whether saving these parts would lose something that this build did not understand. */
  overwrites(parts: readonly Part[]): boolean {
    const { skipped } = this.#planLoad();
    return parts.some(([path]) => skipped.some((part) => `${path.join('.')}.`.startsWith(`${part.path}.`)));
  }

  /** The default lists that another input's change has just come to share a control with. The player meant both. */
  contestedLists(): Part[] {
    return this.#planLoad()
      .displaced.filter(({ path }) => !this.#plan?.displaced.some((earlier) => earlier.path === path))
      .map(({ list, before }) => [list, before.map(shorten)]);
  }

  load(): void {
    this.#plan = this.#planLoad();
    // The text has no order between keys and pad buttons, and a rebind for that alone would let go of what is held.
    const actions = this.#plan.actions.map((plan) => {
      const rows = currentRows(plan.action);
      return sameRows(rows, plan.rows) ? { ...plan, rows } : plan;
    });
    applyPlan(this.input, { ...this.#plan, actions });
  }

  /** What the last load left out. An action that one of `others` has is not missing from the game. */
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
