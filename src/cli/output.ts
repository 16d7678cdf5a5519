import { once } from 'node:events';
import { printable } from '../replay/file/refusal.js';

/** A mistake of the user's or a fault of a file. Its message is all that is shown. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** What a command found: as data for `--json`, and in words. */
export interface Report {
  /** False gives exit code 1. */
  readonly ok: boolean;
  readonly json: unknown;
  readonly lines: Iterable<string>;
}

const BATCH = 65_536;

/** All output goes through here, so that nothing from a file can reach a terminal as an escape. */
export async function print(stream: NodeJS.WriteStream, lines: Iterable<string>): Promise<void> {
  let text = '';
  for (const line of lines) {
    text += `${printable(line)}\n`;
    if (text.length < BATCH) continue;
    if (!stream.write(text)) await once(stream, 'drain');
    text = '';
  }
  await new Promise((resolve) => stream.write(text, resolve));
}

export const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;

/** As `1:02:03.45`. */
export function clock(ticks: number, tickRate: number): string {
  const hundredths = Math.round((ticks / tickRate) * 100);
  const minutes = Math.floor(hundredths / 6000);
  const seconds = ((hundredths % 6000) / 100).toFixed(2).padStart(5, '0');
  if (minutes < 60) return `${minutes}:${seconds}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${seconds}`;
}

export const hex = (checksum: number): string => checksum.toString(16).padStart(8, '0');
