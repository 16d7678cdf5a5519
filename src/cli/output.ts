import { once } from 'node:events';
import { TickwiseError } from '../core/check/error.js';
import { clockOf, layOut } from '../core/snapshot/layout.js';
import type { Recording } from '../replay/file/recording.js';
import { printable } from '../replay/file/refusal.js';
import { play } from '../replay/play/play.js';

/** A mistake of the user's or a fault of a file. Its message is all that is shown. */
export class CommandError extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** The message is a stack, and keeps its lines. */
    readonly isTrace = false,
  ) {
    super(message);
  }
}

export function toCommandError(error: unknown): CommandError {
  if (error instanceof CommandError) return error;
  if (error instanceof TickwiseError) return new CommandError(error.code, error.message);
  // Anything else comes from the game's create() or checksum(), and its stack says where.
  return new CommandError('module', String((error as Error)?.stack ?? error), true);
}

/** What a command found: as data for `--json`, and in words. */
export interface CommandResult {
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
export function timeOf(recording: Recording, tick: number): string {
  if (!clockOf(layOut(recording.definitions))) return clock((tick * 1000) / recording.tickRate);
  const player = play(recording, recording.definitions);
  player.seek(tick);
  return clock(player.time);
}
