import fc from 'fast-check';
import { expect, test } from 'vitest';
import { autoTapper, Race } from '../../examples/gallery/race.ts';
import { randomBelow } from '../../examples/shared/random.ts';

/** Each contender's seen, lost and doubled: polling, a flag per frame, a flag per tick, Tickwise. */
const table = (race) => race.lanes.map(({ score }) => Object.values(score.counts).join(' '));

function scripted(settings, ...times) {
  const race = new Race({ frameRate: 60, tickRate: 60, stall: 0, ...settings });
  for (const [index, time] of times.entries()) {
    race.advance(time);
    race.key(index % 2 === 0);
  }
  race.advance(3000);
  return table(race);
}

function tapped(settings) {
  const race = new Race(settings);
  const state = { random: 1 };
  autoTapper(race, () => randomBelow(state, 1000) / 1000)(20_000);
  race.advance(30_000);
  return race;
}

test('polling loses a tap between two ticks', () => {
  expect(scripted({}, 102, 110)).toEqual(['0 1 0', '1 0 0', '1 0 0', '1 0 0']);
});

test('a flag per frame is read twice by a slow frame, and never by a fast one', () => {
  expect(scripted({ frameRate: 30 }, 102, 200)).toEqual(['1 0 0', '1 0 1', '1 0 0', '1 0 0']);
  expect(scripted({ frameRate: 240 }, 102, 200)).toEqual(['1 0 0', '0 1 0', '1 0 0', '1 0 0']);
});

test('only Tickwise sees two taps in a stall, once each', () => {
  expect(scripted({ stall: 500 }, 1600, 1650, 1800, 1850)).toEqual(['0 2 0', '2 0 13', '1 1 0', '2 0 0']);
});

test('at 60 and 60 Hz with no stalls, all four are right', () => {
  const race = tapped({ frameRate: 60, tickRate: 60, stall: 0 });
  expect(race.taps).toBeGreaterThan(60);
  expect(table(race)).toEqual(Array(4).fill(`${race.taps} 0 0`));
});

test('wherever the sliders stand, every tap is accounted for and Tickwise sees each once', () => {
  const between = (min, max) => fc.integer({ min, max });
  const sliders = fc.record({ frameRate: between(5, 240), tickRate: between(10, 240), stall: between(0, 1000) });
  const holds = (settings) => {
    const race = tapped(settings);
    for (const { score } of race.lanes) expect(score.counts.seen + score.counts.lost).toBe(race.taps);
    expect(table(race)[3]).toBe(`${race.taps} 0 0`);
  };
  fc.assert(fc.property(sliders, holds), { seed: 1, numRuns: 60 });
});
