import { PRESENT } from '../../core/snapshot/bits.js';
import { storedBlocks } from '../../replay/file/stored.js';
import { toChecksum } from '../../replay/file/values.js';
import { type Recorder, recordWith } from '../../replay/record/recorder.js';
import type { ErrorKeeper } from '../error-keeper.js';
import type { Format } from '../format.js';
import { allOwnSettings, applyOwnSettings, parseSettings } from '../settings.js';
import { Checksums } from './checksums.js';
import type { InputLog } from './log.js';
import type { MatchOptions } from './options.js';
import { type MatchRules, plainWorld, Timeline } from './timeline.js';
import { pack, unpack } from './transfer.js';

/** How many checksums are taken in a second. */
const CHECKSUM_RATE = 2;

/** All that a guest needs to go on from a confirmed tick. A seat has its snapshot, its reader's save and its settings. */
type Packed = [tick: number, world: unknown, seats: [snapshot: Uint8Array, save: Uint8Array, settings: string[]][]];

type ConfirmedOptions<World> = MatchOptions<World> & { readonly data?: unknown; readonly onDesync?: unknown };

/** The world that has had only final ticks, with its recording and its checksums. It tells the game of each tick. */
export class Confirmed<World> {
  readonly timeline: Timeline<World>;
  readonly recorder: Recorder;
  readonly checksums = new Checksums();

  readonly #rules: MatchRules<World>;
  readonly #options: ConfirmedOptions<World>;
  readonly #errors: ErrorKeeper;

  constructor(
    rules: MatchRules<World>,
    options: ConfirmedOptions<World>,
    errors: ErrorKeeper,
    timeline: Timeline<World>,
  ) {
    const { simulation } = rules;
    const { world, readers, tick } = timeline;
    this.#rules = rules;
    this.#options = options;
    this.#errors = errors;
    this.timeline = timeline;
    const checksum = simulation.checksum && (() => simulation.checksum?.(world));
    const state = tick || !rules.gate ? () => plainWorld(simulation, world) : undefined;
    // A world that a file cannot hold is no reason to disturb the match. `save` throws the error.
    this.recorder = recordWith(storedBlocks, readers, { data: options.data, checksum, state, onError() {} });
    this.#takeChecksum();
  }

  step(logs: readonly InputLog[]): void {
    const { timeline } = this;
    const { onConfirm, onJoin, onLeave } = this.#options;
    const errors = this.#errors;
    const before = this.#present();
    if (!errors.run(() => timeline.step(logs))) this.recorder.stepThrew();
    errors.run(() => this.#takeChecksum());
    const now = this.#present();
    for (let seat = 0; (before ^ now) >> seat; seat++) {
      if ((before ^ now) & (1 << seat)) errors.run(() => (now & (1 << seat) ? onJoin : onLeave)?.(seat, timeline.tick));
    }
    errors.run(() => onConfirm?.(timeline.world, timeline.tick));
  }

  pack(): Uint8Array {
    const { tick, world, readers, snapshots } = this.timeline;
    const seats: Packed[2] = readers.map((reader, seat) => [
      snapshots[seat],
      reader.save(),
      allOwnSettings(reader).map(({ changes }) => JSON.stringify(changes)),
    ]);
    return pack([tick, plainWorld(this.#rules.simulation, world), seats] satisfies Packed);
  }

  /** A bit for each seat that has a player. */
  #present(): number {
    return this.timeline.snapshots.reduce((seats, snapshot, seat) => seats | ((snapshot[0] & PRESENT) << seat), 0);
  }

  #takeChecksum(): void {
    const { simulation, tickRate } = this.#rules;
    const { tick, world } = this.timeline;
    if (tick % Math.ceil(tickRate / CHECKSUM_RATE) || (!simulation.checksum && !this.#options.onDesync)) return;
    const summary = simulation.checksum ? simulation.checksum(world) : plainWorld(simulation, world);
    this.checksums.add(tick, toChecksum(summary));
  }
}

/** The timeline that `Confirmed.pack` describes, or nothing if the bytes are not from there. */
export function unpackTimeline<World>(
  rules: MatchRules<World>,
  format: Format,
  bytes: Uint8Array,
): Timeline<World> | undefined {
  let timeline: Timeline<World>;
  try {
    const [tick, world, seats] = unpack(bytes) as Packed;
    const fits = ([snapshot]: Packed[2][0]): boolean =>
      snapshot instanceof Uint8Array && snapshot.length === format.length;
    if (!(Number.isSafeInteger(tick) && tick >= 0 && seats.length === rules.players && seats.every(fits)))
      return undefined;
    timeline = new Timeline(
      rules,
      world as World,
      seats.map(([snapshot]) => snapshot),
    );
    timeline.tick = tick;
    for (const [seat, [, save, texts]] of seats.entries()) {
      const settings = format.slots.map((slot, action) => ({
        action,
        changes: parseSettings(texts[action], slot) ?? {},
      }));
      applyOwnSettings(timeline.readers[seat], settings);
      timeline.readers[seat].restore(save);
    }
  } catch {
    return undefined;
  }
  if (rules.simulation.restore) timeline.world = rules.simulation.restore(timeline.world);
  return timeline;
}
