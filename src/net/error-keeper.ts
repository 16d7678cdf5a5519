/**
 * Runs the game's callbacks where an error must not cut the work short, as in the middle of a tick or inside `receive`.
 * The first error is kept, and thrown when the tick is over.
 */
export class ErrorKeeper {
  readonly #errors: unknown[] = [];

  /** Says whether `work` ran to its end. */
  run(work: () => unknown): boolean {
    try {
      work();
      return true;
    } catch (error) {
      this.keep(error);
      return false;
    }
  }

  keep(error: unknown): void {
    if (!this.#errors.length) this.#errors.push(error);
  }

  rethrow(): void {
    if (this.#errors.length) throw this.#errors.pop();
  }
}
