/** Tells how far long work has come, on standard error. Work that takes under a second says nothing. */
export class Progress {
  #next = performance.now() + 1000;
  #showing = false;

  constructor(public quiet = false) {}

  /** Gives a function to call with how much is done, from 0 to 1. */
  of(label: string): (part: number) => void {
    return (part) => {
      if (this.quiet || performance.now() < this.#next) return;
      const text = `${label}: ${Math.floor(part * 100)}%`;
      // A terminal has one line rewritten. A log keeps them all, so it gets fewer.
      this.#showing = process.stderr.isTTY;
      process.stderr.write(this.#showing ? `\r${text}\x1b[K` : `${text}\n`);
      this.#next = performance.now() + (this.#showing ? 100 : 5000);
    };
  }

  /** Takes the line off a terminal. */
  clear(): void {
    if (this.#showing) process.stderr.write('\r\x1b[K');
    this.#showing = false;
  }
}
