/**
 * Code that uses a storage. It yields the result of each call and is given back its value, so the same code serves
 * `localStorage` at once, and a storage that returns promises later.
 */
export type Work<Result = void> = Generator<unknown, Result, unknown>;

const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown>)?.then === 'function';

export function perform(work: Work, step = work.next()): void {
  let next = step;
  while (!next.done && !isPromise(next.value)) next = work.next(next.value);
  if (next.done) return;
  (next.value as PromiseLike<unknown>).then(
    (value) => perform(work, work.next(value)),
    (error) => perform(work, work.throw(error)),
  );
}
