/** Calls the game's callbacks. One that throws does not keep the news from those after it, and its error still comes out. */
export function callEach([first, ...rest]: readonly (() => unknown)[]): void {
  try {
    first?.();
  } finally {
    if (rest.length) callEach(rest);
  }
}
