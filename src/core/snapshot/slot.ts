/** An action's options, already checked. Each kind knows the types of its own. */
export interface Options {
  readonly context?: string;
  readonly [name: string]: unknown;
}

export const NO_CHANGES: Options = {};

/** What an action is to the code that shows, rebinds or steers it. A `gesture` and a `drag` are buttons. */
export type ActionShape = 'button' | 'axis' | 'stick' | 'motion' | 'pointer';

/** Where one action lies in the snapshot, and the options that it has now. */
export interface Slot {
  readonly name: string;
  readonly shape: ActionShape | undefined;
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
