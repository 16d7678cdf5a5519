// Every JavaScript runtime has it, but the core is compiled without the types of any.
declare function queueMicrotask(job: () => void): void;

/** Passes on the error of a game's callback as an uncaught one, without cutting short the work that called it. */
export function throwLater(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}
