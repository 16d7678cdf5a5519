import type { Contents } from '../../replay/file/recording.js';
import { eventsOf, summarise } from '../events.js';
import type { Progress } from '../progress.js';

export function* dump(file: Contents, progress: Progress): Generator<string> {
  yield JSON.stringify(summarise(file));
  // Lines that scroll by show progress themselves, and a percentage would be written into them.
  for (const events of eventsOf(file, process.stdout.isTTY ? undefined : progress.of('Dumping'))) {
    for (const event of events) yield JSON.stringify(event);
  }
}
