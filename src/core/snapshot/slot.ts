/** An action's options, already checked. Each kind knows the types of its own. */
export interface Options {
  readonly context?: string;
  readonly [name: string]: unknown;
}

/** Where one action lies in the snapshot, and the options that it has now. */
export interface Slot {
  readonly name: string;
  /** Its first lane, counted in four-bit steps from the start of the snapshot. */
  readonly nibble: number;
  readonly lanes: number;
  /** Its first whole byte, and how many it has. */
  readonly at: number;
  readonly size: number;
  /** The definition's options, with `changes` applied. */
  options: Options;
  /** What `configure` has changed. */
  changes: Options;
}
