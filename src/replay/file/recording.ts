import { flag, ofType, refuse, shape } from '../../core/check/rules.js';
import type { Definitions } from '../../core/definition.js';
import { clockOf, layOut } from '../../core/snapshot/layout.js';
import { ChangeReader } from './changes.js';
import { type Chunk, END, HEADER, MARKS, NOTHING, SETTINGS, TICKS } from './chunk.js';
import { checkBeginning, splitChunks } from './container.js';
import { FrameTimes } from './frame-times.js';
import { type Header, snapshotBefore } from './header.js';
import { checkLimit, type Limits, lowerLimits } from './limits.js';
import { type Mark, readMarks } from './marks.js';
import { readHeader } from './read-header.js';
import { reading, refuseFile } from './refusal.js';
import { checkSettings } from './settings.js';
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
  /** The settings that hold during it, unless they are still the header's. */
  readonly settings: Chunk | undefined;
}

export interface Contents {
  readonly header: Header;
  readonly spans: readonly Span[];
  readonly marks: readonly Mark[];
  /** The checksum after the last tick: four bytes, or none. */
  readonly lastChecksum: Uint8Array;
}

const CONTENTS = Symbol();

export function contentsOf(recording: Recording): Contents {
  const contents = (recording as Partial<{ [CONTENTS]: Contents }> | undefined)?.[CONTENTS];
  return contents ?? refuse('recording', typeName(recording), 'what loadRecording() returns');
}

/** Bytes make a poor error message. */
const typeName = (value: unknown): unknown => (value === null ? value : (value?.constructor?.name ?? typeof value));

/** How many checksums are taken before `position`: one at tick 0, and one after each `every`. */
export const checksumsBefore = (position: number, every: number): number => every && Math.ceil(position / every);

/** Checks the chunks after the header, one at a time, and keeps none of them unpacked. */
function readBody(
  chunks: readonly Chunk[],
  header: Header,
  definitions: Definitions,
  limits: Limits,
  onProgress: LoadOptions['onProgress'],
): Pick<Contents, 'spans' | 'marks'> & Pick<Recording, 'duration'> {
  const layout = layOut(definitions);
  const { saves, checksumEvery } = header;
  const changes = new ChangeReader(layout.length * saves.length);
  const spans: Span[] = [];
  const marks: Mark[] = [];
  let start = 0;
  let settings: Chunk | undefined;

  const clock = clockOf(layout);
  const times = clock && new FrameTimes(clock);
  times?.from(snapshotBefore(header, layout.length));
  let microseconds = 0;
  function addTime(row: Uint8Array): void {
    microseconds += times?.until(row) ?? 0;
    times?.from(row);
  }

  for (let index = 1; index < chunks.length; index++) {
    const chunk = chunks[index];
    const { type, ticks } = chunk;
    reading(`chunk ${index + 1}`, () => {
      const due = checksumsBefore(start + ticks, checksumEvery) - checksumsBefore(start, checksumEvery);
      const spare = chunk.checksums.length / 4 - due;
      if (spare && !(spare === 1 && type === END && checksumEvery))
        throw new Error('its checksums do not fit its ticks');
      if (type === TICKS && ticks) {
        changes.check(unpack(chunk), ticks, times && addTime);
        spans.push({ chunk, start, settings });
      } else if (type === SETTINGS && !ticks) {
        checkSettings(unpackJson(chunk, limits), saves.length, layout);
        settings = chunk;
      } else if (type === MARKS && !ticks) {
        readMarks(unpack(chunk), start, marks);
      } else if (type !== END || ticks || chunk.size || chunk.packed.length) {
        throw new Error('it is of no known type');
      }
    });
    start += ticks;
    onProgress?.((index + 1) / chunks.length);
  }
  return { spans, marks, duration: times ? microseconds / 1000 : (start * 1000) / header.tickRate };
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

  const [first] = chunks;
  if (!first) refuseFile('cut', 'it ends inside its header, so nothing can be recovered');
  const last = chunks[chunks.length - 1];
  const complete = last.type === END;
  const length = chunks.reduce((sum, chunk) => sum + chunk.ticks, 0);
  if (!complete && !options.recover)
    refuseFile('cut', `it has no end, but its first ${length} ticks can be recovered`, length);

  const { header, definitions } = reading('its header', () => {
    if (first.type !== HEADER || first.ticks || first.checksums.length) throw new Error('it is missing');
    return readHeader(unpackJson(first, limits), limits);
  });
  const { duration, ...body } = readBody(chunks, header, definitions, limits, options.onProgress);
  const recording: Recording & { [CONTENTS]: Contents } = {
    length,
    duration,
    tickRate: header.tickRate,
    players: header.saves.length,
    definitions,
    get data() {
      return fromJson(header.data);
    },
    get state() {
      return fromJson(header.state);
    },
    checksumEvery: header.checksumEvery,
    complete,
    version,
    [CONTENTS]: { header, ...body, lastChecksum: complete ? last.checksums : NOTHING },
  };
  return recording;
}
