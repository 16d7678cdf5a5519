import type { Elapsed } from '../../core/actions/elapsed.js';
import { show } from '../../core/check/show.js';
import { type Reader, readerOf } from '../../core/reader/reader.js';
import { DOWN, PRESS_FLIP, RELEASE_FLIP, readLane } from '../../core/snapshot/bits.js';
import { clockOf } from '../../core/snapshot/layout.js';
import { sameSnapshot as sameBytes } from '../../core/snapshot/same.js';
import { settingsOf } from '../file/header.js';
import type { Contents } from '../file/recording.js';
import { Cursor } from '../play/cursor.js';
import { Run, type SkipRule } from '../play/run.js';
import type { Simulation } from '../play/simulation.js';
import { checkDuration, type JudgeOptions, unfair } from './options.js';
import { byOwnRules, lanesOf } from './own-rules.js';

/** Gives the game our action, and does each of its reads and calls on the player's too, to see whether they agree. */
function shadowed(ours: object, theirs: object, onDifference: () => void): object {
  function agreed(first: unknown, second: unknown): unknown {
    if (first !== second && typeof first !== 'object') onDifference();
    return first;
  }
  return new Proxy(ours, {
    get(_, key) {
      const [first, second] = [Reflect.get(ours, key), Reflect.get(theirs, key)];
      if (typeof first !== 'function') return agreed(first, second);
      return (...given: unknown[]) => agreed(first.apply(ours, given), second.apply(theirs, given));
    },
  });
}

/** Why the game read something else from this action than the player's game did. */
function explainDifference(name: string, ours: Reader, theirs: Reader): string {
  const index = readerOf(ours).indexOf(name);
  const [own, recorded] = [ours, theirs].map((reader) => ({
    ...settingsOf(reader)[index],
    max: readerOf(reader).layout.slots[index].options.max,
  })) as Record<string, unknown>[];
  const key = Object.keys({ ...own, ...recorded }).find((key) => show(own[key], 3) !== show(recorded[key], 3));
  if (!key) return `began while "${name}" was held or buffered, or changed its settings. Start a run on a new input`;
  const values = `${show(recorded[key] ?? false, 3)}, and the game's is ${show(own[key] ?? false, 3)}`;
  return `was played with another ${key} of "${name}": ${values}. The option \`settings\` says what players may choose`;
}

/**
 * A run by the game's own rules. A player who changed a setting, or began with a button held or buffered, saw other
 * values than its readers give. So such a file is also read as it was recorded, and is refused as soon as the game looks
 * at a value on which the two differ.
 */
export class Referee extends Run {
  readonly #asRecorded: Cursor | undefined;
  readonly #layout = readerOf(this.readers[0]).layout;
  readonly #lanes = this.#layout.slots.flatMap(lanesOf);
  readonly #clock = clockOf(this.#layout);
  /** Each player's time so far, and their snapshot of the tick before. */
  readonly #seats = this.readers.map((reader) => ({ reader, ms: 0, earlier: readerOf(reader).before.slice() }));

  constructor(
    readonly recorded: Contents,
    simulation: Simulation,
    readonly options: JudgeOptions,
    rule?: SkipRule,
  ) {
    super(byOwnRules(recorded, simulation.actions, options), simulation, rule);
    const asRecorded = new Cursor(recorded);
    const startsAlike = (theirs: Reader, i: number): boolean =>
      theirs.fingerprint === this.readers[i].fingerprint && sameBytes(theirs.save(), this.readers[i].save());
    if (asRecorded.readers.every(startsAlike) && !recorded.spans.some((span) => span.settings)) return;

    this.#asRecorded = asRecorded;
    this.players = this.readers.map((ours, player) => {
      const theirs = asRecorded.readers[player];
      const entries = Object.entries(ours.actions).map(([name, action]) => {
        const onDifference = (): void => unfair(explainDifference(name, ours, theirs));
        return [name, shadowed(action as object, theirs.actions[name] as object, onDifference)];
      });
      return Object.fromEntries(entries);
    });
  }

  override again(rule: SkipRule): Run {
    return new Referee(this.recorded, this.simulation, this.options, rule);
  }

  protected override beforeStep(skipped: boolean): void {
    this.#asRecorded?.tick();
    for (const seat of this.#seats) {
      const now = readerOf(seat.reader).before;
      if (skipped || this.position === 1) this.#checkPresses(now, seat.earlier, skipped);
      seat.earlier.set(now);
      if (!this.#clock) continue;
      const { ms } = seat.reader.actions[this.#clock.name] as Elapsed;
      seat.ms += ms;
      checkDuration(seat.ms, this.options);
      if (!skipped) this.#checkFrame(ms);
    }
  }

  #checkPresses(now: Uint8Array, earlier: Uint8Array, skipped: boolean): void {
    for (const lane of this.#lanes) {
      const isDown = readLane(now, lane) & DOWN;
      const flips = (readLane(now, lane) ^ readLane(earlier, lane)) & (PRESS_FLIP | RELEASE_FLIP);
      if (this.position === 1 && flips === PRESS_FLIP && !isDown) unfair('begins with a press that nobody made');
      // A cheat could otherwise charge a shot while the world stands still.
      if (skipped && (isDown || flips & PRESS_FLIP)) unfair(`has input during a pause, on tick ${this.position}`);
    }
  }

  #checkFrame(ms: number): void {
    const { min = 0, max = Infinity } = this.options.frameTime ?? {};
    // A length is stored in whole microseconds, with the rest carried over.
    if (ms > min - 0.0015 && ms < max + 0.0015) return;
    unfair(`has a frame of ${ms} ms on tick ${this.position}, and the game allows ${min} to ${max}`);
  }
}
