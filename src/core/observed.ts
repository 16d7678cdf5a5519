const NOBODY: readonly never[] = [];

/** Something that others can follow. */
export class Observed<Observer> {
  /** Replaced and never edited, so that one may come or go while they are called. */
  observers: readonly Observer[] = NOBODY;

  /** Returns what stops it. */
  observe(observer: Observer): () => void {
    this.observers = [...this.observers, observer];
    return () => {
      this.observers = this.observers.filter((other) => other !== observer);
    };
  }

  /** An observer that throws does not keep the news from those after it, and its error still comes out. */
  notify(moment: keyof Observer, detail?: unknown, observers = this.observers): void {
    for (let i = 0; i < observers.length; i++) {
      try {
        (observers[i][moment] as ((detail: unknown) => void) | undefined)?.(detail);
      } catch (error) {
        this.notify(moment, detail, observers.slice(i + 1));
        throw error;
      }
    }
  }
}
