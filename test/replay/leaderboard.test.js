import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { withHeader } from './format.js';
import { playGame } from './support.js';

let folder;
let board;

// The server is the manual's, word for word.
beforeAll(async () => {
  const [, code] = readFileSync('docs/replay.md', 'utf8').match(/## Leaderboards.*?```js\n(.*?)```/s);
  mkdirSync('.cache', { recursive: true });
  folder = mkdtempSync(resolve('.cache/leaderboard-'));
  const sim = `import * as game from '../../test/replay/game.js';
    export const { actions, create } = game;
    export function step(world, actions) { game.step(world, actions); world.score = world.luck; }`;
  writeFileSync(join(folder, 'sim.js'), sim);
  writeFileSync(join(folder, 'server.js'), code);
  board = await import(join(folder, 'server.js'));
  await once(board.server.listen(0, '127.0.0.1'), 'listening');
});

afterAll(() => {
  board.server.close();
  board.server.closeAllConnections();
  rmSync(folder, { recursive: true });
});

async function post(path, body) {
  const response = await fetch(`http://127.0.0.1:${board.server.address().port}${path}`, { method: 'POST', body });
  return { status: response.status, ...(await response.json()) };
}

test('it scores a run by its input alone, and only once', async () => {
  const { id, seed } = await post('/start');
  const { file, worlds } = playGame(300, {}, seed);
  const forged = withHeader(file, (header) => Object.assign(header, { state: { ...worlds[0], jumps: 9999 } }));
  expect(await post(`/runs/${id}`, forged)).toEqual({ status: 200, score: worlds[300].luck });
  expect((await post(`/runs/${id}`, file)).status).toBe(404);
  expect(board.scores).toEqual([worlds[300].luck]);
});

test.each([
  [422, Buffer.from('9999')],
  [413, Buffer.alloc(500_001)],
])('it answers %i to a bad upload', async (status, body) => {
  const { id } = await post('/start');
  expect(await post(`/runs/${id}`, body)).toMatchObject({ status, reason: expect.any(String) });
});
