import { flag, ofType, refuse, shape } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { clockOf, layOut } from '../../core/snapshot/layout.js';
import { concat, wordAt } from './bytes.js';
import { ChangeReader } from './changes.js';
import { type Chunk, END, HEADER, MARKS, SETTINGS, TICKS } from './chunk.js';
import { checkBeginning, splitChunks } from './container.js';
import { createFrameTimer } from './frame-times.js';
import { type Header, type Settings, snapshotBefore } from './header.js';
import { checkLimit, type Limits, lowerLimits } from './limits.js';
import { type Mark, readMarks } from './marks.js';
import { checkHeader, checkSettings } from './read-header.js';
import { reading, refuseFile } from './refusal.js';
import { unpack, unpackJson } from './unpack.js';
import { fromJson } from './values.js';

/** A checked file. It never changes, so any number of players can share it. */
export interface Recording {
  /** In ticks. */
  readonly length: number;
  /** In milliseconds. With `elapsed()` it is the sum of the frame times. */
  readonly duration: number;
  readonly tickRate: number;
  /** How many there are. */
  readonly players: number;
  /** The recorded actions, with no bindings or settings. With these a tool can play a file without its game. */
  readonly definitions: Definitions;
  /** A new copy of what the game gave as `data`. */
  readonly data: unknown;
  /** A new copy of what the game's `state` function gave at the start. */
  readonly state: unknown;
  /** How many ticks lie between the game's checksums, or 0 if it gave none. */
  readonly checksumEvery: number;
  /** False if it was recovered from a cut file. */
  readonly complete: boolean;
  /** Of the file format. */
  readonly version: number;
}

interface LoadOptions {
  /** Takes the whole chunks of a cut file. */
  readonly recover?: boolean;
  /** Lower limits than the format's, for files from strangers. */
  readonly limits?: Partial<Limits>;
  /** Called after each chunk with how much has been checked, from 0 to 1. */
  onProgress?(part: number): void;
}

/** A chunk of ticks, and its place in the recording. */
interface Span {
  readonly chunk: Chunk;
  readonly start: number;
  /** Unpacks each player's settings, if they change with its first tick. */
  readonly settings: (() => readonly Settings[]) | undefined;
}

/** A recording as the code that plays it sees it. */
export interface Contents extends Omit<Recording, 'data' | 'state'> {
  readonly header: Header;
  readonly spans: readonly Span[];
  readonly marks: readonly Mark[];
  /** A word for tick 0, one after each `checksumEvery`, and perhaps one after the last tick. */
  readonly checksums: Uint8Array;
}

const CONTENTS = Symbol();

export function contentsOf(recording: Recording): Contents {
  const contents = (recording as Partial<{ [CONTENTS]: Contents }> | undefined)?.[CONTENTS];
  return contents ?? refuse('recording', typeName(recording), 'what loadRecording() returns');
}

/** Bytes make a poor error message. */
const typeName = (value: unknown): unknown => (value === null ? value : (value?.constructor?.name ?? typeof value));

const checksumsBefore = (position: number, every: number): number => every && Math.ceil(position / every);

/** The game's checksum after `position` ticks, if one was recorded. */
export function checksumAt({ checksums, checksumEvery, length }: Contents, position: number): number | undefined {
  if (!checksumEvery || (position % checksumEvery && position < length)) return undefined;
  const at = 4 * checksumsBefore(position, checksumEvery);
  return at < checksums.length ? wordAt(checksums, at) : undefined;
}

/** Checks the chunks one at a time, and keeps none of them unpacked but the header. */
function readChunks([first, ...rest]: readonly Chunk[], limits: Limits, onProgress: LoadOptions['onProgress']) {
  const [header, definitions] = reading('its header', () => {
    if (first.type !== HEADER || first.ticks || first.checksums.length) throw new Error('it is missing');
    const json = unpackJson(first, limits) as Header;
    return [json, checkHeader(json, limits)] as const;
  });
  const { tickRate, saves, checksumEvery } = header;
  const layout = layOut(definitions);
  const changes = new ChangeReader(layout.length * saves.length);
  const spans: Span[] = [];
  const marks: Mark[] = [];
  let start = 0;
  let settings: Span['settings'];

  const clock = clockOf(layout);
  const timer = clock && createFrameTimer(clock);
  const before = snapshotBefore(header, layout.length);
  let microseconds = 0;
  function addTime(row: Uint8Array): void {
    if (!clock || !timer) return;
    microseconds += timer(before, row);
    // A row may be long, and only its first byte and its clock count.
    before[0] = row[0];
    for (let at = clock.at; at < clock.at + clock.size; at++) before[at] = row[at];
  }

  function read(chunk: Chunk): void {
    const { type, ticks } = chunk;
    const due = checksumsBefore(start + ticks, checksumEvery) - checksumsBefore(start, checksumEvery);
    const spare = chunk.checksums.length / 4 - due;
    if (spare && !(spare === 1 && type === END && checksumEvery)) throw new Error('its checksums do not fit its ticks');
    if (type === TICKS && ticks) {
      changes.check(unpack(chunk), ticks, addTime);
      spans.push({ chunk, start, settings });
      settings = undefined;
      start += ticks;
    } else if (type === SETTINGS && !ticks) {
      checkSettings(unpackJson(chunk, limits), saves.length, layout);
      settings = () => unpackJson(chunk) as Settings[];
    } else if (type === MARKS && !ticks) {
      readMarks(unpack(chunk), start, marks);
    } else if (type !== END || ticks || chunk.size || chunk.packed.length) {
      throw new Error('it is of no known type');
    }
  }

  for (const [index, chunk] of rest.entries()) {
    reading(`chunk ${index + 2}`, () => read(chunk));
    onProgress?.((index + 2) / (rest.length + 1));
  }
  const duration = clock ? microseconds / 1000 : (start * 1000) / tickRate;
  const checksums = concat(rest.map((chunk) => chunk.checksums));
  return { header, spans, marks, checksums, duration, tickRate, players: saves.length, definitions, checksumEvery };
}

export function toBytes(bytes: Uint8Array | ArrayBuffer): Uint8Array {
  const given = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (ArrayBuffer.isView(given) && given.BYTES_PER_ELEMENT === 1) return given;
  return refuse('recording bytes', typeName(bytes), 'a Uint8Array or an ArrayBuffer');
}

/**
 * Opens a file, and checks all of it first. The error's `code` says what is wrong: `'foreign'`, `'newer'`, `'cut'`,
 * `'altered'` or `'limit'`. With `recover`, a cut file gives the ticks of its whole chunks.
 */
export function loadRecording(bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Recording {
  shape({ recover: flag, limits: ofType('object'), onProgress: ofType('function') })(options, 'load options');
  const limits = lowerLimits(options.limits);
  const given = toBytes(bytes);
  const version = checkBeginning(given);
  checkLimit('bytes', given.length, limits);
  // A copy, so that what was checked is what is played.
  const chunks = splitChunks(new Uint8Array(given), limits);

  if (!chunks.length) refuseFile('cut', 'it ends inside its header, so nothing can be recovered');
  const complete = chunks.at(-1)?.type === END;
  const length = chunks.reduce((sum, chunk) => sum + chunk.ticks, 0);
  if (!complete && !options.recover)
    refuseFile('cut', `it has no end, but its first ${length} ticks can be recovered`, length);

  const contents = { length, ...readChunks(chunks, limits, options.onProgress), complete, version };
  const { header, spans, marks, checksums, ...facts } = contents;
  const recording: Recording & { [CONTENTS]: Contents } = {
    ...facts,
    get data() {
      return fromJson(header.data);
    },
    get state() {
      return fromJson(header.state);
    },
    [CONTENTS]: contents,
  };
  return recording;
}
