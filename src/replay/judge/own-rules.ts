import { show } from '../../core/check/show.js';
import type { Definitions } from '../../core/definition.js';
import { createReader } from '../../core/reader/reader.js';
import { PRESENT, readLane, writeLane } from '../../core/snapshot/bits.js';
import { clockOf, type Layout, layOut } from '../../core/snapshot/layout.js';
import type { Slot } from '../../core/snapshot/slot.js';
import { checkSameActions } from '../file/actions.js';
import { type Settings, snapshotBefore } from '../file/header.js';
import type { Contents } from '../file/recording.js';
import { Cursor } from '../play/cursor.js';
import { type AllowedSettings, admit, REFUSED } from './allowed.js';
import { checkDuration, type JudgeOptions, unfair } from './options.js';

export const lanesOf = ({ nibble, lanes }: Slot): number[] => Array.from({ length: lanes }, (_, i) => nibble + i);

/** A plain `elapsed()` had a `max` of 1000 when files of versions 1 and 2 were made, and they are scored by that. */
function actionsFor(file: Contents, actions: Definitions): Definitions {
  const [ours, theirs] = [actions, file.definitions].map((set) => clockOf(layOut(set)));
  const wasPlain = file.version < 3 && ours?.options.max === 250 && theirs?.options.max === 1000;
  return wasPlain ? { ...actions, [theirs.name]: theirs.definition } : actions;
}

/** The part of a player's recorded settings that the game allows. It throws at one that is out of its range. */
const admitSettings = (recorded: Settings, { slots }: Layout, { settings = {}, tickRate }: JudgeOptions): Settings =>
  slots.map(({ name, options }, i) => {
    const rules = Object.entries((Object.hasOwn(settings, name) && (settings as AllowedSettings)[name]) || {});
    const entries = rules.map(([key, rule]) => {
      const found = rule === undefined ? options[key] : admit(rule, recorded[i][key], options[key], tickRate);
      if (found !== REFUSED) return [key, found];
      const problem = `${key} of "${name}" is ${show(recorded[i][key] ?? false)}, and the game allows ${show(rule, 3)}`;
      return unfair(`has a setting out of range: ${problem}`);
    });
    return Object.fromEntries(entries);
  });

/**
 * The save of a reader that has none of the file's counters. Presses and motion are differences between snapshots, so it
 * still needs the one before tick 1. But one copied from another run would make an idle first tick read as a press. So
 * an action that is all zeros in `first` is taken to start from zeros, unless the recorder wrote `usedInput`.
 */
function freshSave({ header, tickRate }: Contents, actions: Definitions, first: Uint8Array, player: number): number[] {
  const { slots, length } = layOut(actions);
  const before = snapshotBefore(header, length, player);
  for (const slot of header.usedInput === true ? [] : slots) {
    const end = slot.at + slot.size;
    if (lanesOf(slot).some((lane) => readLane(first, lane)) || first.subarray(slot.at, end).some(Boolean)) continue;
    for (const lane of lanesOf(slot)) writeLane(before, lane, 0);
    before.fill(0, slot.at, end);
  }
  const reader = createReader(actions, { tickRate });
  if (before.some((byte, at) => byte !== (at ? 0 : PRESENT))) {
    // No press is read from the snapshot that follows an empty one.
    reader.apply(new Uint8Array(length));
    reader.apply(before);
  }
  return [...reader.save()];
}

/** A file with the stranger's snapshots, and with the game's own actions, settings and start. */
export function byOwnRules(file: Contents, actions: Definitions, options: JudgeOptions): Contents {
  const { tickRate, players = 1 } = options;
  if (file.players !== players) unfair(`has ${file.players} players, and the game has ${players}`);
  if (file.tickRate !== tickRate) unfair(`has a tickRate of ${file.tickRate}, and the game has ${tickRate}`);
  checkSameActions(file.definitions, actions);
  checkDuration(file.duration, options);

  const definitions = actionsFor(file, actions);
  const layout = layOut(definitions);
  const admitAll = (all: readonly Settings[]): Settings[] => all.map((own) => admitSettings(own, layout, options));
  const saves = new Cursor(file).upcoming.map((first, player) => freshSave(file, definitions, first, player));
  return {
    ...file,
    definitions,
    header: { ...file.header, saves, settings: admitAll(file.header.settings), data: undefined, state: undefined },
    spans: file.spans.map(({ settings, ...span }) => ({ ...span, settings: settings && (() => admitAll(settings())) })),
  };
}
