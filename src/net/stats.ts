/** How a connection is doing. The object is reused. These are diagnostics: a simulation must not read them. */
export interface NetStats {
  /** In milliseconds, smoothed. For a peer, that to the slowest. While a server is quiet, how long it has been. */
  readonly roundTrip: number;
  /** How many ticks of input wait: in the server's queue, or at a peer that had to wait. */
  readonly depth: number;
  /** How many ticks found the server's queue empty, or for how many a peer has waited. */
  readonly dryTicks: number;
  /** How many mispredicted ticks the last tick ran again. Always 0 with a server. */
  readonly rollback: number;
}

export type Counters = { -readonly [Name in keyof NetStats]: number };

export const createStats = (): Counters => ({ roundTrip: 0, depth: 0, dryTicks: 0, rollback: 0 });

/** Moves a mean towards a new sample. The first sample is taken whole. */
export const smooth = (mean: number, sample: number): number => (mean ? mean + (sample - mean) / 8 : sample);
