import { button, configure, createInput, manual } from 'tickwise';
import { createRoomSender, createSeats } from 'tickwise/colyseus';
import { loadRecording, record, simulate, verify } from 'tickwise/replay';
import { expect, test } from 'vitest';
import { Room, schema, t } from '../../colyseus/library.js';
import { actions, simulation, until, useServer } from './match.js';

const start = useServer();
const sumOf = (match) => simulation.checksum([...match.players]);

test('a recording of a match with a stall, a reconnect, new settings and a late player verifies', async () => {
  const match = await start({ allowSettings: { fire: { buffer: { min: 0, max: 200 } } } });
  const checks = { checksum: () => sumOf(match), checksumEvery: { ticks: 1 } };
  const recorder = record(match.seats.readers, { data: 2, ...checks });
  await match.run(5);
  const page = await match.join();
  const play = (tick) => tick % 3 === 0 && page.tap(tick % 2 ? 'Space' : 'KeyF');
  await match.run(30, play);
  configure(page.input, 'fire', { buffer: 0 });
  (await match.join()).source.press('KeyA');
  match.stall();
  await match.run(30, play);
  await match.cut();
  await match.run(90, play);
  await match.mend();
  await match.run(120);

  expect(match.players[0].jumps).toBe(25);
  expect(verify(loadRecording(recorder.save()), simulation)).toMatchObject({ ok: true, ticks: 275 });
});

test('a spectator who joins late has the state, takes no seat, and can simulate on from there', async () => {
  const match = await start();
  const page = await match.join();
  await match.run(30, (tick) => tick % 5 === 0 && page.tap());
  const spectator = await match.connect({ watch: true });
  expect(spectator.state.players[0].jumps).toBe(6);
  expect(match.seats.get(spectator.sessionId)).toBeUndefined();

  const chunks = [];
  spectator.onMessage('chunk', (bytes) => chunks.push(Buffer.from(bytes)));
  const recorder = record(match.seats.readers, {
    state: () => match.players.toJSON(),
    onChunk: (bytes) => match.room.clients.get(spectator.sessionId).send('chunk', bytes),
    chunkEvery: 200,
  });
  await match.run(30, (tick) => tick % 5 === 0 && page.tap());
  recorder.stop();
  await new Promise((done) => spectator.ping(done));
  const playback = simulate(loadRecording(Buffer.concat(chunks)), simulation);
  playback.seek(30);
  expect(playback.world).toEqual(match.players.toJSON());
  expect(playback.world[0].jumps).toBe(12);
});

test('a client that gets a seat later brings its settings, and none of its earlier presses', async () => {
  const match = await start({ count: 1, allowSettings: () => true });
  const [first, second] = [await match.join(), await match.join()];
  configure(second.input, 'fire', { buffer: 0 });
  await match.run(150, (tick) => tick % 5 === 0 && second.tap());
  expect(match.seats.get(second.room.sessionId)).toBeUndefined();

  match.seats.leave(first.room);
  const seat = match.seats.join(second.room);
  await match.run(20, (tick) => tick < 2 && [first, second][tick].tap());
  expect([match.players[0].jumps, seat.reader.fingerprint]).toEqual([1, second.input.fingerprint]);
});

test("a player's settings reach its seat, also from an outage, and the next player has the defaults", async () => {
  const match = await start({ count: 1, allowSettings: () => true });
  const [{ reader }] = match.seats.all;
  const defaults = reader.fingerprint;
  const page = await match.join();
  await match.run(3);
  await match.cut();
  configure(page.input, 'fire', { buffer: 50 });
  await match.run(3);
  await match.mend();
  await match.run(10);
  expect(reader.fingerprint).toBe(page.input.fingerprint);
  expect(reader.fingerprint).not.toBe(defaults);

  await match.pages.pop().room.leave();
  await until(() => !match.seats.all[0].sessionId);
  await match.join();
  await match.run(10);
  expect(reader.fingerprint).toBe(defaults);
});

test('allowSettings can refuse a change, and if it throws, every seat still has its tick', async () => {
  const allowSettings = (_, { buffer }) => (buffer === 13 ? expect.fail('unlucky') : buffer <= 200);
  const match = await start({ allowSettings });
  const pages = [await match.join(), await match.join()];
  const defaults = pages[0].input.fingerprint;
  configure(pages[0].input, 'fire', { buffer: 900 });
  await match.run(20);
  expect([match.seats.readers[0].fingerprint, pages[0].input.fingerprint]).toEqual([defaults, defaults]);

  configure(pages[0].input, 'fire', { buffer: 13 });
  await expect(match.run(1, () => pages.map((page) => page.tap()))).rejects.toThrow('unlucky');
  expect(match.seats.all.map((seat) => seat.actions.jump.pressed)).toEqual([true, true]);
});

test('a paused input keeps its seat, and a step of prediction that was never sent is refused', async () => {
  const match = await start();
  const { sender, source } = await match.join();
  source.press('KeyD');
  await match.run(3);
  sender.pause();
  await match.run(3);
  expect(match.seats.all[0]).toMatchObject({ present: true, actions: { move: { x: 0 } } });
  expect(() => sender.actionsFor({ tick: 99 })).toThrow('Bad step: 99');
});

test('malformed messages change nothing', async () => {
  const match = await start();
  const page = await match.join();
  const defaults = page.input.fingerprint;
  const junk = [undefined, 7, 'text', {}, [], [1, -1, []], [[[99, '{}'], [1, '{"buffer":-1}'], [1, 'null'], 5], 'x']];
  await match.run(junk.length * 3, (tick) => {
    page.room.send('__tickwise_note', junk[tick % junk.length]);
    if (tick % 3 === 0) page.tap();
  });
  expect([match.players[0].jumps, match.seats.readers[0].fingerprint]).toEqual([junk.length, defaults]);
});

test('a client with other actions or another tick rate is told so at once', async () => {
  const room = await (await start()).connect();
  const sender = (definitions, tickRate) => () =>
    createRoomSender(room, createInput(definitions, { source: manual(), tickRate }));
  expect(sender({ ...actions, duck: button(['KeyC']) })).toThrow('other actions');
  expect(sender(actions, 30)).toThrow(/Bad tickRate: 30 .* Did you mean 60/);
  expect(() => createRoomSender({}, createInput(actions, { source: manual() }))).toThrow('Bad room');
});

test('by default no setting is accepted, and the page goes back to the default', async () => {
  const match = await start();
  const { input } = await match.join();
  const defaults = input.fingerprint;
  configure(input, 'jump', { repeat: { delay: 0, interval: 0 } });
  await match.run(20);
  expect([match.seats.readers[0].fingerprint, input.fingerprint]).toEqual([defaults, defaults]);
});

test('a client takes a given seat in place of the one that had it', async () => {
  const match = await start();
  const [first, , third] = [await match.join(), await match.join(), await match.join()];
  await match.run(5);
  match.seats.join(third.room, 0);
  await match.run(10, (tick) => tick < 3 && (tick ? third : first).tap());
  expect([match.players[0].jumps, match.seats.get(first.room.sessionId)]).toEqual([2, undefined]);
});

test.each([
  ['setTimestep', [50]],
  ['setFixedTimestep', [20]],
])('a room that runs at 20 Hz by %s refuses a client at 60, whichever was set first', async (method, rate) => {
  for (const isFirst of [true, false]) {
    const match = await start();
    match.room[method](() => {}, ...rate);
    if (isFirst) match.room.seats = createSeats(match.room, actions, { schema, t, count: 2 });
    await expect(match.join()).rejects.toThrow(/Bad tickRate: 60 .* Did you mean 20/);
  }
});

test('59.94 Hz on both ends is accepted', async () => {
  const match = await start({ tickRate: 59.94 });
  const room = await match.connect();
  const sender = (tickRate) => () => createRoomSender(room, createInput(actions, { source: manual(), tickRate }));
  expect(sender(59.94)).not.toThrow();
  expect(sender(60)).toThrow(/Did you mean 59.94/);
});

test('createSeats names what is wrong', () => {
  expect(() => createSeats({}, actions, { schema, t, count: 2 })).toThrow('Bad room');
  expect(() => createSeats(new Room(), actions, { count: 2 })).toThrow('options.schema');
  expect(() => createSeats(new Room(), actions, { schema, t, count: 0 })).toThrow('options.count');
  const seats = createSeats(new Room(), actions, { schema, t, count: 2 });
  expect(() => seats.join('abc')).toThrow('Bad client');
  expect(() => seats.join({ sessionId: 'a' }, 2)).toThrow('Bad seat index');
});
