/** Tells how far long work has come, on standard error. Work that takes under a second says nothing. */
export interface Progress {
  /** Gives a function to call with how much is done, from 0 to 1. */
  of(label: string): (part: number) => void;
  /** Takes the line off a terminal. */
  clear(): void;
}

export function createProgress(stream: NodeJS.WriteStream, quiet: boolean): Progress {
  let next = performance.now() + 1000;
  let showing = false;
  return {
    of: (label) => (part) => {
      if (quiet || performance.now() < next) return;
      const text = `${label}: ${Math.floor(part * 100)}%`;
      // A terminal has one line rewritten. A log keeps them all, so it gets fewer.
      showing = stream.isTTY;
      stream.write(showing ? `\r${text}\x1b[K` : `${text}\n`);
      next = performance.now() + (showing ? 100 : 5000);
    },
    clear() {
      if (showing) stream.write('\r\x1b[K');
      showing = false;
    },
  };
}
