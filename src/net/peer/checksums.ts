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

/** How many of its own checksums a peer keeps. No other peer can be that far behind. */
const KEPT = 256;

/** The checksums of a peer's confirmed world. */
export class Checksums {
  latest: Checksum | undefined;

  readonly #sums = new Map<number, number>();
  /** A bit for each seat whose desync has been reported. A desync is permanent, so once is enough. */
  #reported = 0;

  add(tick: number, sum: number): void {
    this.latest = { tick, sum };
    this.#sums.set(tick, sum);
    if (this.#sums.size > KEPT) this.#sums.delete(this.#sums.keys().next().value as number);
  }

  /** Returns the desync, if this remote's latest checksum differs and that has not been reported yet. */
  compare({ seat, checksum }: Remote): Desync | undefined {
    const local = checksum && this.#sums.get(checksum.tick);
    if (!checksum || local === undefined || local === checksum.sum || this.#reported & (1 << seat)) return undefined;
    this.#reported |= 1 << seat;
    return { seat, tick: checksum.tick, local, remote: checksum.sum };
  }
}
