// Every file that the "Check my devices" page has saved into fixtures/devices is a test. See docs/gamepads.md.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useChromium } from '../support/chromium.js';
import { replayFile } from './replay-device-check.js';

const open = useChromium();
const folder = new URL('fixtures/devices/', import.meta.url);

test.for(readdirSync(folder).filter((name) => name.endsWith('.json')))('%s', async (name) => {
  const file = JSON.parse(readFileSync(new URL(name, folder), 'utf8').trim());
  expect(file).toMatchObject({ format: 'tickwise-device-check', version: 1 });
  expect(file.tasks).not.toEqual([]);
  const read = await replayFile(open, file);
  for (const [index, task] of file.tasks.entries()) expect.soft(read[index], task.name).toMatchObject(task.expected);
});
