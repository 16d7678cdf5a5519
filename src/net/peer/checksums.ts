import type { Remote } from './mesh.js';
import type { Checksum } from './message.js';

/** Two peers' worlds differ after the same confirmed tick. */
export interface Desync {
  /** The other peer. */
  readonly seat: number;
  /** The first tick at which a difference was seen. It arose since the last checksum that was compared. */
  readonly tick: number;
  readonly local: number;
  readonly remote: number;
}

/** How many of a peer's own are kept. No other peer is that far behind. */
const KEPT = 256;

/** The checksums of a peer's confirmed world. */
export class Checksums {
  latest: Checksum | undefined;

  readonly #sums = new Map<number, number>();
  /** A bit for each seat that has been reported. Worlds that have parted stay apart, so once is enough. */
  #reported = 0;

  add(tick: number, sum: number): void {
    this.latest = { tick, sum };
    this.#sums.set(tick, sum);
    if (this.#sums.size > KEPT) this.#sums.delete(this.#sums.keys().next().value as number);
  }

  /** Gives a difference from this remote's latest checksum, if it is news. */
  compare({ seat, checksum }: Remote): Desync | undefined {
    const local = checksum && this.#sums.get(checksum.tick);
    if (!checksum || local === undefined || local === checksum.sum || this.#reported & (1 << seat)) return undefined;
    this.#reported |= 1 << seat;
    return { seat, tick: checksum.tick, local, remote: checksum.sum };
  }
}
