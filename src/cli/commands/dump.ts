import type { Recording } from '../../replay/file/recording.js';
import { eventsOf, summarise } from '../events.js';
import type { CommandResult } from '../output.js';
import type { Progress } from '../progress.js';

export function dump(recording: Recording, progress: Progress): CommandResult {
  // Lines that scroll by show progress themselves, and a percentage would be written into them.
  const onProgress = process.stdout.isTTY ? () => {} : progress.of('Dumping');
  function* lines(): Generator<string> {
    yield JSON.stringify(summarise(recording));
    for (const event of eventsOf(recording, onProgress)) yield JSON.stringify(event);
  }
  return { ok: true, json: undefined, lines: lines() };
}
