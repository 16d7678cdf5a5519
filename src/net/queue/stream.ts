import { type Readable, readerOf } from '../../core/reader/reader.js';
import type { Format } from '../format.js';
import { type LogHead, TickLog } from '../tick-log.js';
import { ElapsedGuard } from './elapsed.js';
import { HeldTime } from './held-time.js';
import { JitterBuffer } from './jitter-buffer.js';

/** The ticks of one page at a server. A reload makes a new stream, whose snapshots have nothing to do with the last. */
export class Stream extends TickLog {
  readonly id: number;
  readonly queue: JitterBuffer;
  readonly held: HeldTime;
  /** The player's clock in ticks, as far as is known. It runs on between packets. */
  time = 0;
  /** The latest time that a packet has given. */
  toldTime = -Infinity;
  /** For how many ticks the stream before it has kept it waiting. */
  waited = 0;

  /** `maxAge` is in ticks. */
  constructor(id: number, start: LogHead, format: Format, reader: Readable, maxAge: number) {
    super(start.snapshot, start.newest);
    const elapsed = format.clock && new ElapsedGuard(format.clock, format.tickRate, maxAge, start.snapshot);
    this.id = id;
    this.queue = new JitterBuffer(format, reader, this, elapsed);
    this.held = new HeldTime(format, readerOf(reader));
  }
}
