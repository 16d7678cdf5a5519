import { replaceChanges } from '../../core/reader/reader.js';
import { PRESENT } from '../../core/snapshot/bits.js';
import { storedBlocks } from '../../replay/file/stored.js';
import { toChecksum } from '../../replay/file/values.js';
import { type Recorder, recordWith } from '../../replay/record/recorder.js';
import { allOwnSettings, type OwnSettings, parseSettings } from '../settings.js';
import { SeatLog } from './log.js';
import { type Rules, Timeline } from './timeline.js';
import { pack, unpack } from './transfer.js';

/** How many checksums are taken in a second, and how many are kept. No other peer can be that far behind. */
const CHECKSUM_RATE = 2;
const CHECKSUMS_KEPT = 256;
/** For how many ticks at most an admitted player's seat stays empty. A peer refuses input that is much further ahead. */
export const LONGEST_LEAD = 90;

export type Checksum = readonly [tick: number, sum: number];

/** All that a guest needs to go on from a confirmed tick. */
type Packed = [tick: number, world: unknown, seats: PackedSeat[]];
type PackedSeat = [save: Uint8Array, settings: string[], stream: number, emptyUntil: number];

/**
 * What players and guests alike have of a match: every seat's ticks, and the world that has had only final ones. It records
 * those, and tells the game of each.
 */
export class Match<World> {
  readonly timeline: Timeline<World>;
  readonly recorder: Recorder;
  logs: readonly SeatLog[] = [];
  /** The newest last. */
  readonly checksums: Checksum[] = [];

  readonly #rules: Rules<World>;

  constructor(rules: Rules<World>, timeline: Timeline<World>) {
    const { simulation, options } = rules;
    const { world, readers, tick } = timeline;
    this.#rules = rules;
    this.timeline = timeline;
    const checksum = simulation.checksum && (() => simulation.checksum?.(world));
    // A spectator does not know the data that the world was made from.
    const state = tick || !options.input ? () => timeline.plainWorld : undefined;
    // A world that a file cannot hold is no reason to disturb the match. `save` throws the error.
    this.recorder = recordWith(storedBlocks, readers, { data: options.data, checksum, state, onError() {} });
    this.clearLogs();
    this.#takeChecksum();
  }

  /** The match that `pack` describes, or nothing if the bytes are not from there. */
  static unpack<World>(rules: Rules<World>, bytes: Uint8Array): Match<World> | undefined {
    const { simulation, format } = rules;
    const timeline = new Timeline(rules, undefined as World);
    let seats: PackedSeat[];
    try {
      [timeline.tick, (timeline as Timeline<unknown>).world, seats] = unpack(bytes) as Packed;
      for (const [seat, reader] of timeline.readers.entries()) {
        const [save, texts, stream, emptyUntil] = seats[seat];
        if (![timeline.tick, stream, emptyUntil].every((count) => Number.isSafeInteger(count) && count >= 0)) return;
        const settings = format.slots.map((slot, at): OwnSettings => [at, parseSettings(texts[at], slot) ?? {}]);
        replaceChanges(reader, settings);
        reader.restore(save);
      }
    } catch {
      return undefined;
    }
    if (simulation.restore) timeline.world = simulation.restore(timeline.world);
    const match = new Match(rules, timeline);
    for (const [seat, log] of match.logs.entries()) [, , log.stream, log.emptyUntil] = seats[seat];
    return match;
  }

  /** The last tick of which every seat's snapshot is known. */
  get known(): number {
    const { logs } = this;
    const newest = Math.max(...logs.map((log) => log.newest));
    return Math.min(...logs.map((log) => (log.vacant ? newest : log.newest)));
  }

  /** Forgets all ticks that are not confirmed, and who has which seat. */
  clearLogs(): void {
    this.logs = this.timeline.snapshots.map((snapshot) => new SeatLog(snapshot, this.timeline.tick));
  }

  /** Confirms the next tick, which must be `known`. */
  step(): void {
    const { timeline, logs } = this;
    const { errors, options } = this.#rules;
    const before = this.#present();
    if (!errors.run(() => timeline.step(logs))) this.recorder.stepThrew();
    errors.run(() => this.#takeChecksum());
    const { tick, world } = timeline;
    const now = this.#present();
    for (const [seat, log] of logs.entries()) {
      if (now[seat] !== before[seat]) errors.run(() => options[now[seat] ? 'onJoin' : 'onLeave']?.(seat, tick));
      const change = log.changeAt(tick);
      if (change?.tick !== tick || !change.admission) continue;
      const [given, stream, lead] = change.admission;
      // Two hosts may offer one seat, or let in two guests that do not reach each other. So only the first counts.
      const isFree = now[given] === false && logs.every(({ emptyUntil }) => tick > emptyUntil);
      if (isFree && lead <= LONGEST_LEAD) logs[given].admit(stream, tick, lead);
    }
    errors.run(() => options.onConfirm?.(world, tick));
  }

  pack(): Uint8Array {
    const { tick, plainWorld, readers } = this.timeline;
    const seats = readers.map((reader, seat): PackedSeat => {
      const settings = allOwnSettings(reader).map(([, changes]) => JSON.stringify(changes));
      return [reader.save(), settings, this.logs[seat].stream, this.logs[seat].emptyUntil];
    });
    return pack([tick, plainWorld, seats] satisfies Packed);
  }

  #present(): boolean[] {
    return this.timeline.snapshots.map((snapshot) => !!(snapshot[0] & PRESENT));
  }

  #takeChecksum(): void {
    const { simulation, format, options } = this.#rules;
    const { timeline, checksums } = this;
    if (timeline.tick % Math.ceil(format.tickRate / CHECKSUM_RATE) || !(simulation.checksum || options.onDesync))
      return;
    const summary = simulation.checksum ? simulation.checksum(timeline.world) : timeline.plainWorld;
    if (checksums.push([timeline.tick, toChecksum(summary)]) > CHECKSUMS_KEPT) checksums.shift();
  }
}
