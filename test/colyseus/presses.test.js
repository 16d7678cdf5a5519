import { createLoop } from 'tickwise';
import { expect, test } from 'vitest';
import { until, useServer } from './match.js';

const start = useServer();
const tapEvery = (page, period) => (tick) => tick % period === 0 && page.tap();

test('each client gets a seat with its own actions, and a short queue', async () => {
  const match = await start();
  const [one, two] = [await match.join(), await match.join()];
  two.source.press('KeyD');
  await match.run(60, (tick) => {
    if (tick % 6 === 0) one.tap();
    one.source.move('MouseMove', 3, 0);
  });
  expect(match.players.toJSON()).toMatchObject([
    { jumps: 10, x: 0, turn: 180 },
    { jumps: 0, x: 60, turn: 0 },
  ]);
  expect(match.seats.get(two.room.sessionId)).toMatchObject({ index: 1, present: true, depth: 0, dropped: 0 });
});

test.each([30, 90, 600])('no press or motion is lost in a stall of %i ticks, and no delay is left', async (length) => {
  const match = await start({ maxAge: 60_000 });
  const page = await match.join();
  const play = (tick) => {
    if (tick % 5 === 0) page.tap();
    page.source.move('MouseMove', 1, 0);
  };
  await match.run(30, play);
  match.stall();
  await match.run(length, play);
  await match.mend();
  await match.run(length + 30);
  expect(match.players[0]).toMatchObject({ jumps: (30 + length) / 5, turn: 30 + length });
  expect(match.seats.all[0].depth).toBeLessThanOrEqual(3);
  expect(page.room.input().pendingCount).toBeLessThanOrEqual(6);
});

test('a reconnect loses no press and repeats none: not those in flight, in the queue, or made meanwhile', async () => {
  const match = await start({ maxAge: 60_000 });
  const page = await match.join();
  let made = 0;
  const play = (tick) => tick % 2 === 0 && ++made && page.tap();
  for (const outage of [0, 10, 150]) {
    await match.run(10, play);
    // These arrive in one burst, and wait in the server's queue.
    match.stall();
    await match.run(20, play);
    await match.mend();
    await match.run(2, play);
    // These never arrive.
    match.stall();
    await match.run(4, play);
    await match.cut();
    await match.run(outage, play);
    await match.mend();
  }
  await match.run(150);
  expect([match.players[0].jumps, match.seats.all[0].dropped]).toEqual([made, 0]);
});

test('a sender goes on in the room that client.reconnect() gives', async () => {
  const match = await start();
  const page = await match.join();
  await match.run(20, tapEvery(page, 4));
  page.room.reconnection.enabled = false;
  await match.cut();
  await match.run(20, tapEvery(page, 4));
  await match.mend();
  page.room = await match.client.reconnect(page.room.reconnectionToken);
  page.sender.attach(page.room);
  await match.run(30);
  expect(match.players[0].jumps).toBe(10);
});

test('a reloaded page presses nothing by returning, and its first press counts', async () => {
  const match = await start();
  const page = await match.join();
  await match.run(12, (tick) => {
    if (tick % 4 === 0) page.tap();
    page.source.move('MouseMove', 5, 0);
  });
  page.room.reconnection.enabled = false;
  await match.cut();
  match.pages.pop();
  await match.mend();
  match.load(await match.client.reconnect(page.room.reconnectionToken)).tap();
  await match.run(10);
  expect(match.players[0]).toMatchObject({ jumps: 4, turn: 60 });
});

test('a held key is released after a second of silence, and is down again without a press', async () => {
  const match = await start();
  const page = await match.join();
  const [seat] = match.seats.all;
  page.source.press('Space');
  await match.run(5);
  await match.cut();
  await match.run(70);
  expect([seat.present, seat.actions.jump.down, seat.sessionId]).toEqual([false, false, page.room.sessionId]);
  await match.mend();
  await match.run(10);
  expect([seat.present, seat.actions.jump.down, match.players[0].jumps]).toEqual([true, true, 1]);
});

test('the last presses of a player who leaves are played, and the next in that seat inherits nothing', async () => {
  const match = await start({ count: 1 });
  const page = await match.join();
  page.source.press('KeyD');
  for (let tick = 0; tick < 6; tick++) {
    if (tick % 2 === 0) page.tap();
    page.sender.tick();
  }
  await match.pages.pop().room.leave();
  await until(() => !match.seats.all[0].sessionId);
  await match.run(20);
  const { jumps, x } = match.players[0];
  expect([jumps, match.seats.all[0].present]).toEqual([3, false]);
  expect(x).toBeLessThanOrEqual(6);

  (await match.join()).tap();
  await match.run(10);
  expect(match.players[0]).toMatchObject({ jumps: 4, x });
});

test('presses past maxAge are dropped and counted', async () => {
  const match = await start({ maxAge: 1000 });
  const page = await match.join();
  await match.run(5);
  await match.cut();
  await match.run(600, tapEvery(page, 5));
  await match.mend();
  await match.run(120);
  const { jumps } = match.players[0];
  expect(jumps + match.seats.all[0].dropped).toBe(120);
  expect(jumps).toBeGreaterThan(0);
  expect(jumps).toBeLessThanOrEqual(12);
});

test.each(['stall', 'cut'])(
  'by default, taps from early in a %s of 30 s are dropped, and late ones count',
  async (trouble) => {
    const match = await start();
    const page = await match.join();
    await match.run(5);
    await match[trouble]();
    await match.run(1800, (tick) => [10, 40, 900, 1790].includes(tick) && page.tap());
    await match.mend();
    await match.run(30);
    expect([match.players[0].jumps, match.seats.all[0].dropped]).toEqual([1, 3]);
  },
);

test.each(['sends no patches', 'has a plain state'])('a room that %s loses no press', async (kind) => {
  const match = await start(kind === 'has a plain state' ? { plain: true } : {});
  if (kind === 'sends no patches') match.room.broadcastPatch = () => {};
  const page = await match.join();
  await match.run(400, tapEvery(page, 10));
  await match.run(3);
  expect([match.players[0].jumps, page.sender.quiet]).toEqual([40, false]);
});

test.each(['stall', 'cut'])('after a %s, no second has more messages than the room allows', async (trouble) => {
  const match = await start({ maxAge: 60_000 });
  match.room.maxMessagesPerSecond = 120;
  // The room counts messages by its clock, which here is the ticks.
  let now = 0;
  Object.defineProperty(match.room.clock, 'currentTime', { get: () => now, set() {} });
  const page = await match.join();
  const play = (tick) => {
    now += 1000 / 60;
    // The ping by which each tick of the test waits for its messages is not the sender's.
    for (const client of match.room.clients) if (client._numMessagesLastSecond > 0) client._numMessagesLastSecond--;
    page.source.move('MouseMove', 1, 0);
    if (tick % 6 === 0) page.tap();
  };
  await match.run(60, play);
  await match[trouble]();
  await match.run(600, play);
  await match.mend();
  await match.run(300, play);
  await match.run(10);
  expect(match.players[0]).toMatchObject({ jumps: 160, turn: 960 });
});

test('a sender says within two seconds that the room is quiet, though its socket is open', async () => {
  const match = await start();
  const [{ sender }, spectator] = [await match.join(), await match.join({ watch: true })];
  await match.run(150);
  expect([sender.quiet, spectator.sender.quiet]).toEqual([false, false]);
  match.stall();
  await match.run(100);
  expect([sender.quiet, sender.stats.roundTrip > 1500]).toEqual([true, true]);
  await match.mend();
  await match.run(6);
  expect(sender.quiet).toBe(false);
});

test("presses that the sender's full queue cannot keep are counted", async () => {
  const match = await start({ maxAge: 600_000 });
  const page = await match.join();
  await match.run(1);
  await match.cut();
  for (let tick = 0; tick < 4200; tick++) {
    page.tap();
    page.sender.tick();
  }
  await match.mend();
  await match.run(4200);
  expect(match.seats.all[0].dropped).toBeGreaterThan(0);
  expect(match.players[0].jumps + match.seats.all[0].dropped).toBe(4200);
});

test.each([-0.01, 0.01])(
  'with a clock that is off by %f, the queue stays short and does not run dry',
  async (drift) => {
    const match = await start();
    const { sender, room } = await match.join();
    const loop = createLoop(sender, { tick() {} });
    let now = 0;
    match.pages[0].sender = { tick: () => loop.frame((now++ * (1 + drift) * 1000) / 60) };
    const seat = match.seats.get(room.sessionId);
    await match.run(120);
    const { dryTicks } = seat;
    const depths = [];
    await match.run(600, () => depths.push(seat.depth));
    expect(seat.dryTicks).toBe(dryTicks);
    expect(Math.max(...depths)).toBeLessThanOrEqual(3);
    expect(sender.stats.dryTicks).toBe(dryTicks);
  },
);
