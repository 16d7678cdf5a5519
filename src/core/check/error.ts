/** The one error that Tickwise throws. */
export class TickwiseError extends Error {
  override name = 'TickwiseError';
  /** The kind of mistake, for programs: `'invalid'` for a bad argument, or what is wrong with a file. */
  declare readonly code: string;
  /** What was refused. */
  declare readonly value: unknown;
  /** The nearest valid value, where there is one. */
  declare readonly nearest: unknown;

  constructor(code: string, message: string, value?: unknown, nearest?: unknown) {
    super(message);
    Object.assign(this, { code, value, nearest });
  }
}
