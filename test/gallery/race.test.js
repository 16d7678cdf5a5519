import fc from 'fast-check';
import { expect, test } from 'vitest';
import { autoTapper, Race } from '../../examples/gallery/race.ts';
import { randomBelow } from '../../examples/shared/random.ts';

/** Each contender's seen, lost and doubled: Tickwise, polling, a flag per frame, a flag per tick. */
const table = (race) => race.lanes.map(({ score: { counts } }) => `${counts.seen} ${counts.lost} ${counts.doubled}`);
const between = (min, max) => fc.integer({ min, max });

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
  expect(scripted({}, 102, 110)).toEqual(['1 0 0', '0 1 0', '1 0 0', '1 0 0']);
});

test('a flag per frame is read twice by a slow frame, and never by a fast one', () => {
  expect(scripted({ frameRate: 30 }, 102, 200)).toEqual(['1 0 0', '1 0 0', '1 0 1', '1 0 0']);
  expect(scripted({ frameRate: 240 }, 102, 200)).toEqual(['1 0 0', '1 0 0', '0 1 0', '1 0 0']);
});

test('only Tickwise sees two taps in a stall, once each', () => {
  expect(scripted({ stall: 500 }, 1600, 1650, 1800, 1850)).toEqual(['2 0 0', '0 2 0', '2 0 29', '1 1 0']);
});

test('at 60 and 60 Hz with no stalls, all four are right if each tap and gap outlasts a frame', () => {
  const holds = (lengths) => {
    let time = 0;
    const times = lengths.flat().map((length) => (time += length));
    expect(scripted({}, ...times)).toEqual(Array(4).fill(`${lengths.length} 0 0`));
  };
  fc.assert(fc.property(fc.array(fc.tuple(between(17, 60), between(17, 60)), { maxLength: 20 }), holds), { seed: 1 });
});

/** Taps for 25 seconds, and checks the sum after each tap. */
function mashed(settings, perSecond) {
  const race = new Race(settings);
  for (let tap = 0; tap < 25 * perSecond; tap++) {
    race.advance((tap * 1000) / perSecond);
    race.key(true);
    race.advance(((tap + 0.4) * 1000) / perSecond);
    race.key(false);
    const sums = race.lanes.map(
      ({ score: { counts, waiting } }) => counts.seen + waiting.length + counts.lost + counts.dropped,
    );
    expect(sums.join()).toBe(
      Array(4)
        .fill(tap + 1)
        .join(),
    );
  }
  return race;
}

const SLOWEST = { frameRate: 5, tickRate: 10, stall: 1000 };

test('at the slowest settings, 200 taps at 8 a second are all seen soon after the last', () => {
  const race = mashed(SLOWEST, 8);
  race.advance(27_000);
  expect(race.lanes[0].score.counts).toEqual({ seen: 200, lost: 0, doubled: 0, dropped: 0 });
});

test('wherever the sliders stand and however fast the taps, the counts add up and Tickwise sees each once', () => {
  const sliders = fc.record({ frameRate: between(5, 240), tickRate: between(10, 240), stall: between(0, 1000) });
  const holds = (settings, perSecond) => {
    const race = mashed(settings, perSecond);
    race.advance(80_000);
    expect(race.lanes[0].score.counts).toEqual({ seen: race.taps, lost: 0, doubled: 0, dropped: 0 });
    expect(race.lanes.flatMap(({ score }) => score.waiting)).toEqual([]);
  };
  const examples = [8, 30].map((perSecond) => [SLOWEST, perSecond]);
  fc.assert(fc.property(sliders, between(1, 30), holds), { seed: 1, numRuns: 60, examples });
});

test('Tickwise sees each automatic tap once, even at the slowest settings', () => {
  const race = tapped(SLOWEST);
  expect(race.taps).toBeGreaterThan(60);
  expect(table(race)[0]).toBe(`${race.taps} 0 0`);
});
