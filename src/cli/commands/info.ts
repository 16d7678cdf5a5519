import { clockOf, layOut } from '../../core/snapshot/layout.js';
import { describe } from '../../replay/file/actions.js';
import { BEGAN_PAUSED } from '../../replay/file/marks.js';
import type { Contents } from '../../replay/file/recording.js';
import { Cursor } from '../../replay/play/cursor.js';
import { namedSettings, summarise } from '../events.js';
import { type CommandResult, clock, count, shorten } from '../output.js';

export function info(recording: Contents, bytes: number): CommandResult {
  const { length, tickRate, checksumEvery, definitions, header, spans, marks } = recording;
  const cursor = new Cursor(recording);
  const settings = cursor.readers.map((_, player) => namedSettings(cursor, player));
  const settingsChanges = spans.filter((span) => span.settings).length;

  const pausedTicks = marks.reduce((sum, { start, end, flags }) => sum + (flags & BEGAN_PAUSED ? end - start : 0), 0);
  const pace = clockOf(layOut(definitions)) ? 'of varying length' : `at ${tickRate} Hz`;

  const facts = [
    ['Length', `${count(length, 'tick')} ${pace} (${clock(recording.duration)})`],
    ...(pausedTicks ? [['Paused', `for ${count(pausedTicks, 'tick')}`]] : []),
    ['Players', recording.players],
    ['Starts', header.state === undefined ? 'with no stored game state' : 'from a stored game state'],
    ['Checksums', checksumEvery ? `every ${count(checksumEvery, 'tick')}` : 'none'],
    ['Settings', settingsChanges ? `change ${count(settingsChanges, 'time')}` : 'never change'],
    ['Data', shorten(JSON.stringify(header.data) ?? 'none')],
    ['File', `${count(bytes, 'byte')}, version ${recording.version}${recording.complete ? '' : ', cut short'}`],
  ];
  const actions = describe(definitions);
  const width = Math.min(24, Math.max(0, ...actions.map(({ name }) => name.length)));
  const rows = actions.map(({ name, kind, options }) => {
    const all = { ...options, ...(Object.hasOwn(settings[0], name) && settings[0][name]) };
    const shown = Object.keys(all).length ? JSON.stringify(all) : '';
    return shorten(`  ${name.padEnd(width)}  ${kind.padEnd(7)}  ${shown}`.trimEnd());
  });
  const heading = recording.players > 1 ? "Actions, with player 0's settings" : 'Actions';
  return {
    exitCode: 0,
    json: { ...summarise(recording), settings, settingsChanges, pausedTicks, bytes },
    lines: [...facts.map(([label, value]) => `${String(label).padEnd(11)}${value}`), heading, ...rows],
  };
}
