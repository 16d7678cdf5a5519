import { isDeepStrictEqual } from 'node:util';
import { layOut } from '../../core/snapshot/layout.js';
import { differences } from '../../replay/file/actions.js';
import type { Contents } from '../../replay/file/recording.js';
import { fromJson } from '../../replay/file/values.js';
import { type DumpLine, eventsOf } from '../events.js';
import { type CommandResult, count, timeOf } from '../output.js';
import type { Progress } from '../progress.js';

/** The first tick on which two recordings differ in one aspect, and the events that only each has there. */
interface Divergence {
  readonly tick: number;
  readonly first: readonly DumpLine[];
  readonly second: readonly DumpLine[];
}

type Aspect = 'input' | 'settings' | 'checksum';

const aspectOf = (event: DumpLine): Aspect =>
  'checksum' in event ? 'checksum' : 'settings' in event ? 'settings' : 'input';

/** The readers' counters at the start. The snapshot before them in a save may differ between runs that play alike. */
const countersOf = ({ header, definitions }: Contents): unknown =>
  header.saves.map((save) => save.slice(8 + layOut(definitions).length));

function headerDifferences(a: Contents, b: Contents): string[] {
  const found = differences(a.definitions, b.definitions, 'in the first', 'in the second');
  const [first, second] = [a, b].map((file) => ({ ...file, data: file.header.data }));
  const differ = (x: unknown, y: unknown): boolean => !isDeepStrictEqual(fromJson(x), fromJson(y));
  for (const key of ['length', 'tickRate', 'players', 'checksumEvery', 'data'] as const) {
    const [x, y] = [first[key], second[key]].map((value) => (JSON.stringify(value) ?? 'not set').slice(0, 200));
    if (differ(first[key], second[key])) found.push(`${key} is ${x} in the first but ${y} in the second`);
  }
  if (differ(a.header.state, b.header.state)) found.push('they start from different game states');
  if (!found.length && differ(countersOf(a), countersOf(b))) {
    found.push('their readers start with different holds or buffered presses');
  }
  return found;
}

function without(events: readonly DumpLine[], others: readonly DumpLine[]): DumpLine[] {
  const known = new Set(others.map((event) => JSON.stringify(event)));
  return events.filter((event) => !known.has(JSON.stringify(event)));
}

function findDivergences(a: Contents, b: Contents, progress: Progress): Partial<Record<Aspect, Divergence>> {
  const sides = [a, b].map((file) => eventsOf(file, progress.of('Comparing')));
  const divergences: Partial<Record<Aspect, Divergence>> = {};
  for (let tick = 0; tick <= Math.min(a.length, b.length); tick++) {
    const taken: DumpLine[][] = sides.map((side) => side.next().value);
    if (!taken[0].length && !taken[1].length) continue;
    for (const aspect of ['settings', 'input', 'checksum'] as const) {
      if (divergences[aspect]) continue;
      const [ours, theirs] = taken.map((events) => events.filter((event) => aspectOf(event) === aspect));
      // Only where both took a checksum can it differ.
      if (aspect === 'checksum' && !(ours.length && theirs.length)) continue;
      const [first, second] = [without(ours, theirs), without(theirs, ours)];
      if (first.length || second.length) divergences[aspect] = { tick, first, second };
    }
  }
  return divergences;
}

export function diff(a: Contents, b: Contents, progress: Progress): CommandResult {
  const header = headerDifferences(a, b);
  const divergences = findDivergences(a, b, progress);
  const side = (label: string, events: readonly DumpLine[]): string[] =>
    events.length ? events.map((event) => `  ${label} ${JSON.stringify(event)}`) : [`  ${label} nothing new`];
  const lines = [
    ...header.map((difference) => `Header: ${difference}.`),
    ...Object.entries(divergences).flatMap(([aspect, { tick, first, second }]) => [
      `First difference in ${aspect}: tick ${tick} (${timeOf(a, tick)}).`,
      ...side('first: ', first),
      ...side('second:', second),
    ]),
  ];
  const same = !lines.length;
  if (same) lines.push(`The recordings are the same over ${count(a.length, 'tick')}.`);
  else if (!divergences.input) lines.push(`The input is the same over ${count(Math.min(a.length, b.length), 'tick')}.`);
  return { exitCode: same ? 0 : 1, json: { same, header, ...divergences }, lines };
}
