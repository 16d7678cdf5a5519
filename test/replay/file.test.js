import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateRawSync, gzipSync } from 'node:zlib';
import { button, configure, createReader, createWriter } from 'tickwise';
import { loadRecording, play, record, verify } from 'tickwise/replay';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createRandom } from '../../src/replay/check/moves.ts';
import { LIMITS } from '../../src/replay/file/limits.ts';
import { thrownBy } from '../support/thrown.js';
import { putTogether, rowsOf, takeApart, withHeader } from './format.js';
import * as game from './game.js';
import { busyInput, drive, everyKind, playGame, seen } from './support.js';

const { file } = playGame(200, { chunkEvery: { ticks: 70 } });
const [header, ...rest] = takeApart(file);
const end = { type: 'E' };
const refusal = (bytes, options) => thrownBy(() => loadRecording(bytes, options));

const fixture = readFileSync(new URL('fixtures/version-1.tickwise', import.meta.url));

test('the version 1 fixture opens, and plays as it always has', () => {
  const recording = loadRecording(fixture);
  expect(recording).toMatchObject({ version: 1, length: 400, tickRate: 120, players: 2, checksumEvery: 120 });
  expect([recording.data, recording.state]).toEqual([{ seed: 1 }, { board: Uint8Array.of(1, 2), best: Infinity }]);
  const player = play(recording, everyKind);
  const hash = createHash('sha256');
  while (player.tick()) {
    for (const { actions } of player.readers) {
      const { jump, bow, shift, move, look, aim, angle, special } = actions;
      const buttons = [jump.state, jump.consume(), jump.subTick, bow.downTicks, bow.tapped, bow.holdCompleted];
      hash.update(`${[buttons, shift.steps, move.x, move.y, look.x, aim.y, angle.data, special.match()]}`);
    }
  }
  expect(hash.digest('hex').slice(0, 16)).toBe('b35c8e44c03a3d93');
});

/** `version-2.tickwise` is this game: it pauses and skips its step, and later its step throws. */
function pausedAndCrashed() {
  const session = busyInput(game.actions, 2);
  const { input } = session;
  const world = game.create({ seed: 2 });
  const recorder = record(input, { data: { seed: 2 }, checksum: () => world });
  drive('a loop', session, 200, (tick) => {
    if (tick === 190) throw new Error('crash');
    if (!input.paused) game.step(world, input.actions);
    if (tick === 50) input.pause();
    if (tick === 80) input.resume();
  });
  return recorder.save();
}

test('the version 2 fixture opens, and has the marks that the page describes', () => {
  const bytes = readFileSync(new URL('fixtures/version-2.tickwise', import.meta.url));
  const recording = loadRecording(bytes);
  expect(recording).toMatchObject({ version: 2, length: 200 });
  expect(verify(recording, game)).toMatchObject({ ok: true, threwAt: 190 });
  for (const file of [bytes, pausedAndCrashed()]) {
    const { body } = takeApart(file).find(({ type }) => type === 'M');
    const marks = [0, 13, 26, 39].map((at) => [body.readUInt32LE(at), body.readUInt32LE(at + 4), body[at + 12]]);
    expect([body.length, marks.join(' ')]).toEqual([52, '151,1,10 150,29,11 121,1,9 11,1,4']);
  }
});

test('a new recording is version 3, saved or streamed', () => {
  const pieces = [];
  playGame(10, { onChunk: (piece) => pieces.push(piece) });
  expect([file, Buffer.concat(pieces)].map((bytes) => loadRecording(bytes).version)).toEqual([3, 3]);
});

describe('by the documented format alone', () => {
  test('every snapshot can be read', () => {
    const seats = [1, 2, 3].map((seed) => busyInput(everyKind, seed));
    const recorder = record(seats.map(({ input }) => input));
    const rows = Array.from({ length: 5000 }, (_, tick) => {
      if (tick === 99) configure(seats[1].input, 'jump', { buffer: 0 });
      // A long rest makes a number of two bytes.
      for (const seat of seats) tick < 4000 || tick > 4500 ? seat.tick() : seat.input.tick();
      return Buffer.concat(seats.map(({ input }) => input.snapshot)).toString('hex');
    });
    expect(rowsOf(recorder.save(), rows[0].length / 2)).toEqual(rows);
  });

  test("the page's example is what the recorder writes", () => {
    const actions = { jump: button([]) };
    const [reader, writer] = [createReader(actions), createWriter(actions)];
    const recorder = record(reader);
    for (let tick = 1; tick <= 10; tick++) reader.apply(writer.write({ jump: tick === 4 || tick === 5 }));
    expect(takeApart(recorder.save())[1].body.toString('hex')).toBe('000001' + '020203' + '010205');
  });

  test('a file can be written', () => {
    expect(verify(loadRecording(putTogether(takeApart(file))), game)).toMatchObject({ ok: true, ticks: 200 });
  });
});

test('a file loads from an ArrayBuffer or a view, and later edits to the bytes do not reach it', () => {
  const padded = new Uint8Array([0, ...file, 0]);
  const recordings = [loadRecording(file.slice().buffer), loadRecording(Buffer.from(padded.buffer, 1, file.length))];
  padded.fill(0);
  for (const recording of recordings) expect(verify(recording, game).ok).toBe(true);
  expect(refusal('run.tickwise').message).toMatch('is not a Uint8Array or an ArrayBuffer');
});

describe('a cut file', () => {
  test('is refused as cut at every length, and gives its whole chunks on request', () => {
    for (let length = 1; length < file.length; length++) {
      const cut = file.subarray(0, length);
      expect(refusal(cut)).toMatchObject({ code: 'cut', message: expect.stringContaining('cut short') });
      if (length < header.end) {
        expect(refusal(cut, { recover: true }).message).toMatch('nothing can be recovered');
        continue;
      }
      const recovered = loadRecording(cut, { recover: true });
      const whole = rest.reduce((sum, chunk) => sum + (chunk.end <= length ? chunk.ticks : 0), 0);
      expect([recovered.length, recovered.complete]).toEqual([whole, false]);
      if (whole) expect(verify(recovered, game).ok).toBe(true);
    }
  });
});

describe('an altered file', () => {
  test('is refused whichever bit is flipped, and not recovered', () => {
    for (let bit = 12 * 8; bit < file.length * 8; bit++) {
      const altered = file.slice();
      altered[bit >> 3] ^= 1 << (bit & 7);
      expect([bit >> 3, refusal(altered, { recover: bit % 2 === 0 }).code]).toEqual([bit >> 3, 'altered']);
    }
  });

  const [a, b, c] = [header, ...rest].map((chunk) => chunk.end);
  const other = playGame(200, { chunkEvery: { ticks: 70 } }, 8).file;
  const pieces = (...parts) => Buffer.concat(parts.map(([from, to, source = file]) => source.subarray(from, to)));
  test.each([
    ['a chunk left out', pieces([0, a], [b])],
    ['a chunk twice', pieces([0, b], [a])],
    ['chunks swapped', pieces([0, a], [b, c], [a, b], [c])],
    ["another file's chunks", pieces([0, a], [takeApart(other)[0].end, undefined, other])],
    ['a line end after it', Buffer.concat([file, Buffer.from('\n')])],
    ['a save as UTF-8', Buffer.from(Buffer.from(file).toString())],
    ['a save as UTF-16', Buffer.from(`\ufeff${Buffer.from(file).toString('latin1')}`, 'utf16le')],
    ['Unix line ends', Buffer.from(Buffer.from(file).toString('latin1').replaceAll('\r\n', '\n'), 'latin1')],
  ])('is refused with %s', (_, bytes) => expect(refusal(bytes).code).toBe('altered'));

  const ticks = (body, count = 1) => ({ type: 'T', ticks: count, body: Buffer.from(body), checksums: Buffer.alloc(4) });
  test.each([
    ['no header', putTogether(rest), 'its header cannot be read'],
    ['two headers', putTogether([header, header, end]), 'no known type'],
    ['a change after the last tick', putTogether([header, ticks([1, 0, 1]), end]), 'after its last tick'],
    ['a change outside the row', putTogether([header, ticks([0, 126, 1]), end]), 'outside the snapshots'],
    ['half a change', putTogether([header, ticks([0, 1, 1]), end]), 'has no end'],
    ['too few checksums', putTogether([header, ticks([], 61), end]), 'checksums do not fit'],
    ['a short body', putTogether([header, { ...ticks([0, 0, 1]), size: 4 }, end]), 'less than the 4 bytes'],
    ['a long body', putTogether([header, { ...ticks([0, 0, 1]), size: 2 }, end]), 'more than the 2 bytes'],
    [
      'a mark after the last tick',
      putTogether([header, { type: 'M', body: Buffer.alloc(13, 1) }, end]),
      'out of place',
    ],
    ['bad settings', withHeader(file, (json) => Object.assign(json.settings[0][0], { buffer: -1 })), 'jump.buffer'],
    ['a bad tick rate', withHeader(file, (json) => Object.assign(json, { tickRate: 0 })), 'tickRate'],
    ['a renamed action', withHeader(file, (json) => Object.assign(json.actions[0], { name: 'jumq' })), 'save'],
    ['a name twice', withHeader(file, (json) => json.actions.push(json.actions[0])), 'same name'],
  ])('is refused with true CRCs and %s', (_, bytes, reason) => {
    expect(refusal(bytes)).toMatchObject({ code: 'altered', message: expect.stringContaining(reason) });
  });
});

test.each([
  ['nothing', Buffer.alloc(0), 'foreign', 'empty'],
  ['JSON', Buffer.from('{"ticks":[]}'), 'foreign', 'not a Tickwise recording'],
  ['a picture', Buffer.from('89504e470d0a1a0a0000000d', 'hex'), 'foreign', 'not a Tickwise recording'],
  ['a zipped recording', gzipSync(file), 'foreign', 'unpack it first'],
  ['version 4', file.with(8, 4), 'newer', 'version 4, and this release reads up to 3'],
  ['a new kind', withHeader(file, (json) => Object.assign(json.actions[0], { kind: 'gyro' })), 'newer', '"gyro"'],
])('%s is refused as what it is', (_, bytes, code, reason) => {
  expect(refusal(bytes)).toMatchObject({ name: 'TickwiseError', code, message: expect.stringContaining(reason) });
});

test("a file's names reach an error as text", () => {
  const name = '\x1b[2J\x9b1m\u202e\n';
  const { message } = refusal(withHeader(file, (json) => json.actions.push({ name, kind: name, options: {} })));
  expect(message).toMatch('\\u001b[2J\\u009b1m\\u202e\\u000a');
  expect(message).toMatch(/^[ -~]+$/);
});

describe('limits', () => {
  const quiet = takeApart(playGame(0, { checksum: undefined }).file)[0];
  const many = (count, item) => Array.from({ length: count }, (_, i) => (typeof item === 'function' ? item(i) : item));
  // Its packed bytes are no Deflate stream, so any attempt to unpack it would end in 'altered'.
  const declaring = (size) => ({ type: 'T', ticks: 1, size, packed: Buffer.of(255) });
  const action = (kind, options) => (i) => ({ name: `${i}`, kind, options });
  const edited = (fields) => withHeader(file, (json) => Object.assign(json, fields));

  test.each([
    ['ticks', putTogether([quiet, { type: 'T', ticks: 2 ** 32 - 1 }, end])],
    ['bytes in one chunk', putTogether([quiet, declaring(2 ** 31), end])],
    ['bytes when unpacked', putTogether([quiet, ...many(300, declaring(2 ** 24)), end])],
    ['bytes of JSON', putTogether([quiet, ...many(5, { ...declaring(2 ** 24), type: 'S', ticks: 0 }), end])],
    ['players', edited({ saves: many(17, []) })],
    ['actions', edited({ actions: many(1025, action('button', {})) })],
    ['bytes in a snapshot', edited({ actions: many(17, action('bytes', { length: 4096 })) })],
  ])('too many %s are refused from what the file declares', (name, bytes) => {
    expect(refusal(bytes)).toMatchObject({ code: 'limit', message: expect.stringContaining(name) });
  });

  test('five million objects are refused before they are made, and a large map is not', () => {
    const withData = (json) => {
      const body = Buffer.from(quiet.body.toString().replace('{"seed":7}', json));
      return putTogether([{ ...quiet, body }, end]);
    };
    // The JSON has no end, so any attempt to parse it would end in 'altered'.
    const bomb = refusal(withData(`[${'{},'.repeat(5e6)}`));
    expect(bomb).toMatchObject({ code: 'limit', message: expect.stringContaining('1,000,000 objects') });
    expect(loadRecording(withData(`[${'0,'.repeat(1e6)}0]`)).data).toHaveLength(1e6 + 1);
    expect(loadRecording(withData(JSON.stringify('"{,'.repeat(1e6))), { limits: { values: 500 } }).length).toBe(0);
  });

  test('so are over a million keys in large objects, and the fields of many small ones are not counted', () => {
    const withData = (json) =>
      putTogether([{ ...quiet, body: Buffer.from(quiet.body.toString().replace('{"seed":7}', json)) }, end]);
    const table = (keys) => `{${'"k":{},'.repeat(200)}${'"k":0,'.repeat(keys - 201)}"k":0}`;
    const bomb = refusal(withData(`[${table(500_000)},${table(500_001)}]`));
    expect(bomb).toMatchObject({ code: 'limit', message: expect.stringContaining('1,000,000 keys') });
    const entities = JSON.stringify(Array(1000).fill({ x: 0, y: 0, note: '{:' }));
    expect(loadRecording(withData(`[${table(300)},${entities}]`), { limits: { keys: 300 } }).length).toBe(0);
  });

  test.each(['ticks', 'players', 'bytes', 'values', 'objects', 'chunks'])('a caller can lower that on %s', (name) => {
    expect(refusal(fixture, { limits: { [name]: 1 } })).toMatchObject({
      code: 'limit',
      message: expect.stringContaining(name),
    });
    expect(refusal(fixture, { limits: { [name]: 2 ** 40 } }).code).toBe('invalid');
  });

  test('a bomb that declares a small size is given up at once', () => {
    // The stream is broken near its end, so reading that far would give another message.
    const packed = deflateRawSync(Buffer.alloc(2 ** 25)).subarray(0, -9);
    const { message } = refusal(putTogether([quiet, { ...declaring(100), packed }, end]));
    expect(message).toMatch('more than the 100 bytes that it declares');
  });

  test('so is a stream with padding after its end', () => {
    const packed = Buffer.concat([deflateRawSync(Buffer.of(0, 0, 1)), Buffer.alloc(2 ** 22)]);
    expect(refusal(putTogether([quiet, { ...declaring(3), packed }, end])).message).toMatch('padded');
  });

  test('a recorder stops short of them and says so, with a file that loads', () => {
    const { ticks } = LIMITS;
    onTestFinished(() => void Object.assign(LIMITS, { ticks }));
    LIMITS.ticks = 1000;
    const errors = [];
    const { file: full } = playGame(2000, { chunkEvery: { ticks: 50 }, onError: (error) => errors.push(error) });
    const recording = loadRecording(full);
    expect(errors).toMatchObject([{ code: 'limit', message: expect.stringContaining('1,000 ticks') }]);
    expect(verify(recording, game)).toMatchObject({ ok: true, ticks: 950 });
  });

  test('24 hours at 240 Hz with 8 players are within them', () => {
    const readers = many(8, () => createReader(everyKind, { tickRate: 240 }));
    const recorder = record(readers);
    const writer = createWriter(everyKind);
    for (let tick = 0; tick < 14_400; tick++) {
      const snapshot = writer.write({ jump: tick % 80 < 20 });
      for (const reader of readers) reader.apply(snapshot);
    }
    const [first, minute] = takeApart(recorder.save());
    const day = putTogether([first, ...many(1440, { ...minute, packed: deflateRawSync(minute.body) }), end]);
    expect(loadRecording(day)).toMatchObject({ length: 24 * 3600 * 240, players: 8 });
  });
});

describe('fuzzing', () => {
  /** Either it is refused in words, or it plays. */
  function outcome(bytes) {
    let recording;
    try {
      recording = loadRecording(bytes);
    } catch (error) {
      expect(error).toMatchObject({ name: 'TickwiseError', message: expect.stringMatching(/^This [^\p{Cc}]+$/u) });
      return error.code;
    }
    const player = play(recording, recording.definitions);
    player.seek(500);
    expect(seen(player.actions)).not.toMatch(/"(x|y|value|steps)":null/);
    return 'played';
  }

  const random = createRandom(2024);
  const below = (count) => Math.floor(random() * count);
  function mutate(bytes) {
    const list = [...bytes];
    for (let edits = 1 + below(3); edits; edits--) {
      list.splice(below(list.length), below(3), ...Array.from({ length: below(3) }, () => below(256)));
    }
    return Buffer.from(list);
  }

  test('no edited file is played', () => {
    for (let run = 0; run < 1500; run++) {
      const bytes = mutate(fixture);
      expect(outcome(bytes) === 'played').toBe(bytes.equals(fixture));
    }
  });

  test('edits behind true CRCs are refused or play safely', () => {
    const chunks = takeApart(fixture).map((chunk) => ({ ...chunk, size: chunk.body.length }));
    const edits = [
      ({ body }) => ({ body: mutate(body), size: undefined }),
      ({ body }) => ({ packed: mutate(deflateRawSync(body)) }),
      ({ ticks }) => ({ ticks: [ticks + 1, below(300), below(2 ** 32)][below(3)] }),
      () => ({ type: 'HSTEX'[below(5)] }),
    ];
    const outcomes = new Set();
    for (let run = 0; run < 800; run++) {
      const at = below(chunks.length);
      outcomes.add(outcome(putTogether(chunks.with(at, { ...chunks[at], ...edits[run % 4](chunks[at]) }))));
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(['altered', 'limit', 'played']));
  });

  test('any value anywhere in the header is refused or plays safely', () => {
    const odd = [null, true, -1, 0.5, 255, 1e308, '', '__proto__', [], [[]], {}, { $: 'Map', value: [1] }, undefined];
    function spoil(parent) {
      const key = Object.keys(parent)[below(Object.keys(parent).length)] ?? 'ticks';
      if (parent[key] && typeof parent[key] === 'object' && random() < 0.8) spoil(parent[key]);
      else parent[key] = odd[below(odd.length)];
    }
    const outcomes = new Set(Array.from({ length: 800 }, () => outcome(withHeader(fixture, spoil))));
    expect([...outcomes]).toEqual(expect.arrayContaining(['altered', 'newer', 'played']));
  });
});

test.each([
  { $: 'Date', value: [] },
  { $: 'Set', value: 1 },
  { $: 'Map', value: [1] },
  { $: 'Number', value: { toString: 1 } },
  { $: 'Int8Array', value: [{ valueOf: 1, toString: 1 }] },
  { $: 'Object', value: [[{ toString: 1 }, 0]] },
  { $: 'Set', value: [[{ $: 'Date' }]] },
])('a value that could not be read later is refused on loading: %j', (data) => {
  const bytes = withHeader(fixture, (header) => Object.assign(header, { data }));
  expect(refusal(bytes)).toMatchObject({ code: 'altered', message: expect.stringContaining('unknown type') });
});

test('objects with numbers as keys come back whole', () => {
  const data = [
    { 1000: 'a', 2: 'b', name: 'c' },
    { 4294967294: 1, 7: 2 },
    { $: 1, 1000: 2 },
  ];
  const recorder = record(createReader(game.actions), { data });
  expect(JSON.stringify(loadRecording(recorder.save()).data)).toBe(JSON.stringify(data));
});
