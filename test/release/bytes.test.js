import { readFileSync } from 'node:fs';
import { createReader } from 'tickwise';
import { describe, expect, test } from 'vitest';
import { capture, captureKeyboard, consumeSome, GAMES, hex, readOut } from './capture.js';

const released = JSON.parse(readFileSync(new URL('fixtures/bytes-0.1.0.json', import.meta.url), 'utf8'));
const bytesOf = (text) => Uint8Array.from(Buffer.from(text, 'hex'));

describe.each(Object.entries(released.games))('%s, as in 0.1.0', (name, then) => {
  test('each save restores, and the snapshots after it read the same and lead to the same saves', () => {
    const { ticks, saves } = then.live;
    for (const [from, save] of Object.entries(saves)) {
      const reader = createReader(GAMES[name]);
      reader.restore(bytesOf(save));
      for (let tick = +from + 1; tick < ticks.length; tick++) {
        const [snapshot, read] = ticks[tick];
        reader.apply(bytesOf(snapshot));
        expect(readOut(reader.actions), `tick ${tick}, from ${from}`).toBe(read);
        consumeSome(reader.actions, tick);
        if (saves[tick]) expect(hex(reader.save()), `tick ${tick}, from ${from}`).toBe(saves[tick]);
      }
    }
  });

  test.each([
    ['the fingerprints are the same', 'fingerprints'],
    ['the writer makes the same snapshots', 'written'],
    ['a seed of the monkey plays and shrinks the same', 'monkey'],
  ])('%s', (_, part) => {
    expect(capture(GAMES[name])[part]).toEqual(then[part]);
  });
});

test('keyboard() has the keys of 0.1.0, in their order', () => {
  expect(captureKeyboard()).toEqual(released.keyboard);
});
