import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, configure, createInput, createReader, elapsed, manual } from 'tickwise';
import { record } from 'tickwise/replay';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { withHeader } from '../replay/format.js';
import * as game from '../replay/game.js';
import { busyInput, playGame } from '../replay/support.js';
import { buildCommand } from './build.js';

const ESCAPES = '\x1b[31m\x9b2J\u202e\n';
const { file, worlds } = playGame(200, { chunkEvery: { ticks: 70 } });
let folder;

function start(words) {
  const args = words ? words.split(' ') : [];
  return spawn(process.execPath, ['--max-old-space-size=256', join(folder, 'dist/cli/main.js'), ...args], {
    cwd: folder,
  });
}

async function tickwise(words, input) {
  const child = start(words);
  child.stdin.end(input);
  const text = async (stream) => Buffer.concat(await stream.toArray()).toString();
  const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { out, err, code };
}

/** Six ticks: a tap on the second, and `key` held from the fourth. */
function scripted(key, { tapBefore = false, buffer = 50 } = {}) {
  const source = manual();
  const input = createInput(game.actions, { source });
  const tap = () => [source.press('Space'), source.release('Space')];
  if (tapBefore) tap();
  for (let tick = 0; tick < 20; tick++) input.tick();
  const recorder = record(input);
  const script = { 2: tap, 4: () => source.press(key), 5: () => configure(input, 'jump', { buffer }) };
  for (let tick = 1; tick <= 6; tick++) input.tick(void script[tick]?.());
  return recorder.save();
}

/** Three frames that take 2.5 s, the last of them paused. */
function variable() {
  const input = createInput({ dt: elapsed({ max: 1000 }) }, { source: manual() });
  const recorder = record(input);
  for (const ms of [1000, 1000]) input.update(ms);
  input.pause();
  input.update(500);
  return recorder.save();
}

beforeAll(() => {
  folder = buildCommand();
  copyFileSync(new URL('../replay/game.js', import.meta.url), join(folder, 'game.js'));
  writeFileSync(
    join(folder, 'seeded.js'),
    `export * from './game.js'; export const create = ({ seed }) => ({ seed });`,
  );
  const withStep = (body) =>
    `import * as game from './game.js'; let calls = 0;
     export default { ...game, step(world, actions) { game.step(world, actions); calls++; ${body} } };`;
  const { input, tick } = busyInput(game.actions, 1);
  const long = record(input);
  for (let i = 0; i < 60_000; i++) tick();
  const files = {
    'run.tickwise': file,
    'cut.tickwise': file.subarray(0, -30),
    'altered.tickwise': file.with(300, ~file[300]),
    'newer.tickwise': file.with(8, 4),
    'huge.tickwise': file,
    'long.tickwise': long.save(),
    'left.tickwise': scripted('ArrowLeft'),
    'flipped.tickwise': scripted('ArrowLeft', { tapBefore: true }),
    'right.tickwise': scripted('ArrowRight', { buffer: 60 }),
    'drifted.tickwise': playGame(200, { checksum: () => 1 }).file,
    'escapes.tickwise': record(createReader({ [ESCAPES]: button([]) }), { data: ESCAPES }).save(),
    'keeps-data.js': `export * from './game.js'; export const create = (data) => ({ data });
      export const step = (world) => world.data.seed; export const checksum = undefined;`,
    'drifts.js': withStep('if (calls === 100) world.x++;'),
    'throws.js': withStep('if (calls === 100) throw new Error("fell through the floor");'),
    'noisy.js': withStep('if (calls === 1) { console.log("hello"); setInterval(() => {}, 1000); }'),
    'slow.js': withStep('if (calls === 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);'),
    'writes.js': `import { writeSync } from 'node:fs'; ${withStep('if (calls === 1) { process.stdout.write("a"); writeSync(1, "b"); }')}`,
    'exits.js': withStep('process.exit(0);'),
    'silenced.js': withStep(
      'process.stdout.write = process.stderr.write = process.exit = () => setInterval(() => {}, 99);',
    ),
    'waits.js': 'await new Promise(() => {});',
    'hangs.js': 'await new Promise(() => setInterval(() => {}, 1000));',
    'imports-broken.js': "import './broken.js';",
    'ranked.js': "export * from './game.js'; export const rules = { tickRate: 60, maxTicks: 100, data: { seed: 7 } };",
    'variable.tickwise': variable(),
    'empty.js': '',
    'broken.js': '\n\nexport const = 1',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  truncateSync(join(folder, 'huge.tickwise'), 2001 * 2 ** 20);
}, 120_000);

afterAll(() => rmSync(folder, { recursive: true }));

test('it is a script, with help and a version', async () => {
  expect(readFileSync(join(folder, 'dist/cli/main.js'), 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/);
  expect(await tickwise('verify --help')).toMatchObject({ code: 0, out: expect.stringMatching(/^Usage: tickwise/) });
  expect((await tickwise('--version')).out.trim()).toBe(JSON.parse(readFileSync(join(folder, 'package.json'))).version);
});

describe('info', () => {
  test('describes a file in words', async () => {
    const { code, out } = await tickwise('info run.tickwise');
    expect(code).toBe(0);
    for (const text of ['200 ticks at 60 Hz (0:03.33)', '{"seed":7}', 'jump   button   {"buffer":100}']) {
      expect(out).toContain(text);
    }
  });

  test('gives the true duration of a variable timestep, and its pauses', async () => {
    expect((await tickwise('info variable.tickwise')).out).toMatch(
      /3 ticks of varying length \(0:02.50\)\nPaused +for 1 tick/,
    );
  });

  test('describes a piped file as JSON', async () => {
    const json = JSON.parse((await tickwise('info - --json', file)).out);
    expect(json).toMatchObject({ length: 200, players: 1, data: { seed: 7 }, bytes: file.length, complete: true });
    expect(json.settings[0].jump).toEqual({ buffer: 100 });
  });
});

describe('dump', () => {
  test('prints a line for all that happened', async () => {
    const [summary, ...events] = (await tickwise('dump left.tickwise')).out.trim().split('\n').map(JSON.parse);
    const shift = { repeat: { delay: 150, interval: 50 } };
    expect(summary).toMatchObject({ length: 6, tickRate: 60 });
    expect(events).toEqual([
      { tick: 0, player: 0, settings: { jump: { buffer: 100 }, shift } },
      { tick: 2, player: 0, action: 'jump', down: false, pressed: true, released: true, steps: 1 },
      { tick: 4, player: 0, action: 'shift', value: -1, steps: -1 },
      { tick: 5, player: 0, settings: { jump: { buffer: 50 }, shift } },
    ]);
  });

  test('ends quietly when the pipe closes early', async () => {
    const child = start('dump long.tickwise -q');
    const [errors, closed] = [child.stderr.toArray(), once(child, 'close')];
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect([(await closed)[0], await errors]).toEqual([0, []]);
  });
});

describe('diff', () => {
  test('finds two files the same if the game saw the same, however their bits flip', async () => {
    expect(await tickwise('diff left.tickwise flipped.tickwise')).toMatchObject({
      code: 0,
      out: expect.stringContaining('are the same'),
    });
  });

  test('names the first tick for input and for settings', async () => {
    const { code, out } = await tickwise('diff left.tickwise right.tickwise --json');
    expect(code).toBe(1);
    expect(JSON.parse(out)).toMatchObject({
      same: false,
      header: [],
      input: { tick: 4, first: [{ action: 'shift', value: -1 }], second: [{ action: 'shift', value: 1 }] },
      settings: { tick: 5 },
    });
  });

  test('tells a game that differs from input that does', async () => {
    const { code, out } = await tickwise('diff run.tickwise drifted.tickwise');
    expect([code, out]).toEqual([1, expect.stringMatching(/in checksum: tick 0.*input is the same over 200/s)]);
  });

  test('names what differs in the headers', async () => {
    const { code, out } = await tickwise('diff run.tickwise left.tickwise');
    expect([code, out]).toEqual([1, expect.stringContaining('length is 200 in the first but 6 in the second')]);
  });
});

describe('verify', () => {
  test.each([
    ['run.tickwise game.js', 0, 'The replay matches: 200 ticks, 5 checksums.'],
    ['left.tickwise game.js --rollback', 0, 'Every rollback gave the same world'],
    ['cut.tickwise game.js --recover', 0, 'matches: 140 ticks'],
    ['run.tickwise drifts.js', 1, /differs at tick 120 .*\nIt last matched at tick 60/],
    ['long.tickwise drifts.js --rollback', 1, 'A rollback changes tick'],
    ['run.tickwise throws.js', 1, /threw on tick 100 .*\nError: fell through the floor\n.*throws.js.*\n$/],
  ])('%s ends with %i', async (words, code, text) => {
    expect(await tickwise(`verify ${words}`)).toMatchObject({ code, out: expect.stringMatching(text) });
  });

  test('gives a failure as JSON', async () => {
    const { out } = await tickwise('verify run.tickwise throws.js --json');
    const replay = { ok: false, tick: 100, lastGood: 60, error: 'Error: fell through the floor' };
    expect(JSON.parse(out)).toEqual({ ok: false, replay });
  });

  test("keeps a game's logs out of the JSON, and does not wait for its timers", async () => {
    const { code, out, err } = await tickwise('verify run.tickwise noisy.js --json -q');
    expect([code, JSON.parse(out).ok, err]).toEqual([0, true, 'hello\n']);
  });

  test('keeps all else that a game writes out of it too', async () => {
    const { out, err } = await tickwise('verify run.tickwise writes.js --json -q');
    expect([JSON.parse(out).ok, err]).toEqual([true, 'ab']);
  });

  test.each([
    ['missing.js', 2],
    ['writes.js', 0],
  ])('with standard error closed, %s ends with %i', async (module, code) => {
    const child = start(`verify run.tickwise ${module}`);
    child.stderr.destroy();
    child.stdout.resume();
    expect((await once(child, 'close'))[0]).toBe(code);
  });

  test('shows progress on long work, unless told not to', async () => {
    const [loud, quiet] = await Promise.all(['', ' -q'].map((flag) => tickwise(`verify run.tickwise slow.js${flag}`)));
    expect([loud.err, quiet.err]).toEqual([expect.stringMatching(/^[\w ]+: \d+%\n/), '']);
  });
});

describe('judge', () => {
  test('prints the world that the input leads to', async () => {
    const { code, out } = await tickwise(
      'judge - game.js --tick-rate 60 --max-ticks 200 --data {"seed":7} --json',
      file,
    );
    expect([code, JSON.parse(out)]).toEqual([0, { ok: true, ticks: 200, world: worlds[200] }]);
  });

  test.each([
    ['run.tickwise ranked.js --max-ticks 200', 0, 'Accepted: 200 ticks.'],
    ['run.tickwise ranked.js', 1, 'more than 100 ticks'],
    ['run.tickwise keeps-data.js --tick-rate 60 --max-ticks 200', 1, 'Give it with --data'],
    ['game.js ranked.js', 1, 'Refused. game.js: This is not a Tickwise recording'],
  ])('%s ends with %i', async (words, code, text) => {
    expect(await tickwise(`judge ${words}`)).toMatchObject({ code, out: expect.stringContaining(text) });
  });
});

test.each([
  ['', 'A command is missing'],
  ['show run.tickwise', 'There is no command "show"'],
  ['diff run.tickwise', 'Usage: tickwise diff <first> <second>'],
  ['diff - -', 'Only one recording can be piped in'],
  ['info run.tickwise --recovr', 'Did you mean --recover?'],
  ['info missing.tickwise', 'missing.tickwise: no such file or directory'],
  ['info dist', 'dist: this is a folder'],
  ['info game.js', 'game.js: This is not a Tickwise recording'],
  ['info -', 'standard input: This is not a Tickwise recording: the file is empty'],
  ['dump cut.tickwise', 'its first 140 ticks can be recovered. Add --recover'],
  ['diff run.tickwise altered.tickwise', 'altered.tickwise: This recording was altered'],
  ['info newer.tickwise', 'needs a newer Tickwise'],
  ['info huge.tickwise', 'past a limit'],
  ['verify run.tickwise missing.js', 'missing.js: no such file or directory'],
  ['verify run.tickwise empty.js', 'must export actions, create, step'],
  ['verify run.tickwise broken.js', "broken.js: Unexpected token '=' (at broken.js:3)"],
  ['verify run.tickwise imports-broken.js', '(at broken.js:3)'],
  ['verify run.tickwise exits.js', 'exits.js: the game ended its process (exit code 0)'],
  ['verify run.tickwise waits.js', 'waits.js: it never finishes loading'],
  ['verify run.tickwise hangs.js --load-timeout 0.1', 'did not finish loading in 0.1 s'],
  ['judge run.tickwise game.js --tick-rate 60', 'judge needs --max-ticks'],
  ['judge run.tickwise seeded.js --tick-rate 60 --max-ticks 200', 'Give it with --data'],
  ['judge run.tickwise game.js --data {', '--data takes JSON'],
  ['verify left.tickwise game.js', 'no checksums to compare'],
  ['verify escapes.tickwise game.js', 'made with other actions'],
])('"%s" ends with 2 and one line', async (words, message) => {
  const { code, out, err } = await tickwise(`${words} -q`.trim());
  expect([code, out, err]).toEqual([2, '', expect.stringMatching(/^tickwise: [ -~]+\n$/)]);
  expect(err).toContain(message);
});

test('an error is JSON with --json', async () => {
  const { code, out } = await tickwise('info cut.tickwise --json');
  expect([code, JSON.parse(out).error.code]).toEqual([2, 'cut']);
});

test.each(['info escapes.tickwise', 'diff escapes.tickwise run.tickwise'])('%s prints names as text', async (words) => {
  const { out } = await tickwise(words);
  expect(out).toMatch(/^[ -~\n]+$/);
  expect(out).toContain('\\u001b[31m\\u009b2J\\u202e\\u000a');
});

test('escaped names in JSON keep their meaning', async () => {
  const { out } = await tickwise('dump escapes.tickwise');
  expect(out).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(out.split('\n')[0])).toMatchObject({ data: ESCAPES, actions: [{ name: ESCAPES }] });
});

test('a game that replaces what writes and what exits still gets its verdict', async () => {
  expect(await tickwise('verify run.tickwise silenced.js -q')).toMatchObject({ code: 0, err: '' });
});

describe('a small file of objects with a high number as their key does not fill the heap', () => {
  const many = (item) => Array(30_000).fill(item);
  const sparse = { 1000: 0 };
  test.each([
    ['judge - ranked.js --max-ticks 200', { data: { $: 'Set', value: many(sparse) } }, 0],
    ['judge - ranked.js --max-ticks 200', { actions: many({ name: '', kind: '', options: sparse }) }, 1],
    ['verify - game.js', { data: { seed: 7, list: many(sparse) } }, 0],
    ['verify - game.js', { data: { seed: 7, list: many({ $: 'Object', value: Object.entries(sparse) }) } }, 0],
  ])('%s (%#)', async (words, fields, code) => {
    const bytes = withHeader(file, (header) => Object.assign(header, fields));
    expect(await tickwise(`${words} -q`, bytes)).toMatchObject({ code, err: '' });
  });
});
