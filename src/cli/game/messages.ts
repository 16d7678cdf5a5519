import type { Request } from '../arguments.js';
import type { Report } from '../output.js';

/** What the command sends to the game's process. */
export interface Job {
  readonly request: Request;
  readonly bytes: Uint8Array;
}

export type Result =
  { readonly report: Report } | { readonly code: string; readonly message: string; readonly isTrace: boolean };

/** What comes back. */
export type Reply = { readonly stage: 'loading' | 'loaded' } | Result;
