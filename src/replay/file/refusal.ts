import { TickwiseError } from '../../core/check/error.js';

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Escapes control characters, so that a file cannot inject terminal codes. JSON stays valid, as these are its escapes. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, escapeUnit);

const OPENINGS = {
  foreign: 'This is not a Tickwise recording',
  newer: 'This recording needs a newer Tickwise',
  cut: 'This recording is cut short',
  altered: 'This recording was altered or damaged',
  limit: 'This recording is past a limit',
  mismatch: 'This recording was made with other actions',
};

export const isFaultOfFile = (code: string): boolean => Object.hasOwn(OPENINGS, code);

/** The reason may quote the file, so it is made short and printable. */
export function refuseFile(code: keyof typeof OPENINGS, reason: string, value?: unknown): never {
  const short = reason.length > 600 ? `${reason.slice(0, 600)}…` : reason.replace(/\.$/, '');
  throw new TickwiseError(code, `${OPENINGS[code]}: ${printable(short)}.`, value);
}

/** Reads a part of a file. Whatever a library or the core throws at it means that the part is bad. */
export function reading<Result>(part: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof TickwiseError && isFaultOfFile(error.code)) throw error;
    return refuseFile('altered', `${part} cannot be read (${(error as Error).message})`);
  }
}
