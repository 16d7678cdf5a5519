// `npm run online` as it is built and run, with real browsers, processes and Redis.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { resolve } from 'node:path';
import { createReader, createWriter } from 'tickwise';
import { loadRecording, simulate, verify } from 'tickwise/replay';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import * as match from '../../colyseus/arena/match.ts';
import { findProgram } from '../../scripts/programs.js';
import { useChromium } from '../support/chromium.js';
import { createProxy } from './proxy.js';

const open = useChromium();
const folder = resolve(`colyseus/.cache/arena-${process.pid}`);
const env = { ...process.env, REDIS_URL: '' };

beforeAll(() => void execFileSync(process.execPath, ['colyseus/build.js', folder]));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** Starts a program that ends with the test, and waits until it has printed `pattern` `count` times. */
async function start(command, args, pattern, count = 1) {
  const child = spawn(command, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  // It comes when the last process that shares the pipe has ended.
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  let output = '';
  child.stdout.on('data', (text) => {
    output += text;
  });
  await vi.waitUntil(() => output.match(pattern)?.length >= count, { timeout: 60_000 });
  return output.match(pattern);
}

const serve = (count, ...args) =>
  start(process.execPath, [`${folder}/main.js`, '--port', '0', ...args], /http:\/\/127\.0\.0\.1:\d+\//g, count);

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

const seatsOn = (page) => page.locator('#seats .note').allTextContents();
const pressesOn = async (page) => (await seatsOn(page)).flatMap((text) => text.match(/\d+$/)?.map(Number) ?? []);

async function enter(url, prepare) {
  const page = await open(url, { viewport: { width: 900, height: 500 } }, prepare);
  await page.locator('#seat-0:not(:empty)').waitFor();
  return page;
}

async function tap(pages, count) {
  for (let done = 0; done < count; done++) await Promise.all(pages.map((page) => page.keyboard.press('Space')));
}

test('two pages count their taps through a reconnect, a spectator sees them, and the recording verifies', async () => {
  const [address] = await serve(1);
  const line = await createProxy(Number(new URL(address).port));
  onTestFinished(line.close);
  const pages = [await enter(`http://127.0.0.1:${line.port}/`), await enter(`http://127.0.0.1:${line.port}/`)];

  await pages[0].keyboard.down('KeyS');
  await tap(pages, 20);
  for (const page of pages) await expect.poll(() => pressesOn(page)).toEqual([20, 20]);
  line.stall();
  for (const page of pages) await page.getByText('Connection lost').waitFor();
  expect(await pages[0].locator('#round-trip').innerText()).toBe('no answer');
  line.cut();
  for (const page of pages) await page.getByText('Reconnecting').waitFor();
  line.mend();
  for (const page of pages) await page.locator('.card:visible').waitFor({ state: 'detached' });
  await tap(pages, 20);
  for (const page of pages) await expect.poll(() => pressesOn(page)).toEqual([40, 40]);

  const spectator = await enter(`${address}?watch`);
  await spectator.getByText('You are watching').waitFor();
  await tap([spectator], 1);
  expect(await pressesOn(spectator)).toEqual([40, 40]);

  const [download] = await Promise.all([spectator.waitForEvent('download'), spectator.click('#save')]);
  const recording = loadRecording(readFileSync(await download.path()));
  expect(verify(recording, match)).toMatchObject({ ok: true });
  const playback = simulate(recording, match);
  playback.seek(recording.length);
  expect(playback.world.presses).toEqual([40, 40, 0, 0]);

  await spectator.getByRole('button', { name: 'Take a seat' }).click();
  await spectator.getByText('You are P3').waitFor();
  await tap([spectator], 2);
  await expect.poll(() => pressesOn(pages[0])).toEqual([40, 40, 2]);
});

test('a seat outlasts a reload that fails, and one that spends its token', async () => {
  const [address] = await serve(1);
  const page = await enter(address);
  await tap([page], 3);
  await expect.poll(() => pressesOn(page)).toEqual([3]);

  await page.route('**/matchmake/**', (route) => route.abort());
  await page.reload();
  await page.getByText('Disconnected').waitFor();
  expect(page.errors.splice(0)).toEqual(['Failed to fetch']);
  await page.unrouteAll();
  // As after a reconnect that the server took, and whose answer came too late for the page.
  await page.route('**/matchmake/reconnect/**', (route) => route.abort());
  await page.reload();
  await page.getByText('You are P1').waitFor();
  await tap([page], 1);
  await expect.poll(() => pressesOn(page)).toEqual([4]);
});

test('a player who is back has its gems and presses, and a newcomer has none', () => {
  const world = match.create(1);
  const writer = createWriter(match.actions);
  const readers = [0, 1, 2, 3].map(() => createReader(match.actions));
  const empty = new Uint8Array(writer.write({}).length);
  function play(ticks, values) {
    for (let tick = 0; tick < ticks; tick++) {
      for (const [seat, reader] of readers.entries()) reader.apply(!seat && values ? writer.write(values) : empty);
      match.step(world, ...readers.map(({ actions }) => actions));
    }
    return [world.game.fighters[0]?.gems, world.presses[0]];
  }
  world.game.gems = [];
  play(1, { mark: [1, 2, 3, 4], dash: 'tap' });
  world.game.fighters[0].gems = 5;
  expect([play(2000), play(2, { mark: [1, 2, 3, 4] }), play(2, { mark: [9, 9, 9, 9] })]).toEqual([
    [undefined, 1],
    [5, 1],
    [0, 0],
  ]);
});

test('two processes share their rooms through Redis, and a reloaded page gets its seat back', async () => {
  const port = await freePort();
  const options = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', folder];
  await start(findProgram('redis'), options, /Ready to accept/g);
  const addresses = await serve(2, '--redis', `redis://127.0.0.1:${port}`);
  expect(new Set(addresses).size).toBe(2);

  const sockets = [];
  const sessionOf = ({ searchParams }) => searchParams.get('sessionId');
  const watchSockets = (page) => page.on('websocket', (socket) => sockets.push(new URL(socket.url())));
  const pages = [await enter(addresses[0], watchSockets), await enter(addresses[1], watchSockets)];
  // The address of a socket names the process and the room.
  expect(sockets[1].host + sockets[1].pathname).toBe(sockets[0].host + sockets[0].pathname);
  await tap(pages, 3);
  for (const page of pages) await expect.poll(() => pressesOn(page)).toEqual([3, 3]);

  await pages[1].reload();
  await expect.poll(async () => (await seatsOn(pages[1]))[1]).toMatch(/^you/);
  expect(sockets.slice(2).map(sessionOf)).toEqual([sessionOf(sockets[1])]);
  await tap([pages[1]], 2);
  for (const page of pages) await expect.poll(() => pressesOn(page)).toEqual([3, 5]);
});

test('the command says what is wrong with its arguments', async () => {
  for (const [args, message] of [
    [['--processes', '2'], 'need --redis'],
    [['--port', 'abc'], '--port must be a whole number'],
    [['--redis', `redis://127.0.0.1:${await freePort()}`], 'Redis does not answer'],
  ]) {
    const options = { env, encoding: 'utf8', timeout: 60_000 };
    const { status, stderr } = spawnSync(process.execPath, [`${folder}/main.js`, ...args], options);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  }
});
