import { once } from 'node:events';
import { TickwiseError } from '../core/check/error.js';
import { clockOf, layOut } from '../core/snapshot/layout.js';
import type { Contents } from '../replay/file/recording.js';
import { printable } from '../replay/file/refusal.js';
import { Cursor } from '../replay/play/cursor.js';

/** What a command found: as data for `--json`, and in words. */
export interface CommandResult {
  /** 1 says that something differs or is refused, and 2 that the command could not be carried out. */
  readonly exitCode: 0 | 1 | 2;
  readonly json?: unknown;
  readonly lines: Iterable<string>;
}

export function failure(error: unknown): CommandResult {
  // Any error but ours comes from the game's create() or checksum(), and its stack says where.
  const isOurs = error instanceof TickwiseError;
  const { code, message } = isOurs ? error : { code: 'module', message: String((error as Error)?.stack ?? error) };
  const text = `tickwise: ${message}`;
  return { exitCode: 2, json: { error: { code, message } }, lines: isOurs ? [text] : text.split('\n') };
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
export function clock(milliseconds: number): string {
  const hundredths = Math.round(milliseconds / 10);
  const minutes = Math.floor(hundredths / 6000);
  const seconds = ((hundredths % 6000) / 100).toFixed(2).padStart(5, '0');
  if (minutes < 60) return `${minutes}:${seconds}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${seconds}`;
}

export const hex = (checksum: number): string => checksum.toString(16).padStart(8, '0');

/** `--json` has the whole of what is cut here. */
const WIDEST = 200;

export const shorten = (text: string): string => (text.length > WIDEST ? `${text.slice(0, WIDEST)}…` : text);

/** When a tick ends. With `elapsed()` that is the sum of the frame times up to it. */
export function timeOf(file: Contents, tick: number): string {
  if (!clockOf(layOut(file.definitions))) return clock((tick * 1000) / file.tickRate);
  const cursor = new Cursor(file);
  while (cursor.position < tick) cursor.tick();
  return clock(cursor.time);
}
