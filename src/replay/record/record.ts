import { deflateSync } from 'fflate';
import type { Readable } from '../../core/reader/reader.js';
import type { RecordOptions } from './options.js';
import { type Recorder, recordWith } from './recorder.js';

/** Records an input or a reader, or one for each player, from the next tick on. */
export function record(inputs: Readable | readonly Readable[], options: RecordOptions = {}): Recorder {
  return recordWith(deflateSync, inputs, options);
}
