import { expect, test } from 'vitest';
import { Predict } from '../../colyseus/library.js';
import { stepPlayer, useServer } from './match.js';

const start = useServer();

/** Predicts seat 0 with Colyseus's `sim` or `reconciler`, and gives the predicted player. */
const PREDICTORS = {
  sim: (predict, player, input, step) =>
    predict.sim({ input, world: { player }, step: (context, world) => step(context, world.player) }).world.player,
  reconciler: (predict, player, input, step) => predict.reconciler(player, { input, step }).state,
};

function predictOn(page, kind = 'sim') {
  const { room, sender } = page;
  page.replays = 0;
  page.predict = Predict.get(room);
  return PREDICTORS[kind](page.predict, room.state.players[0], room.input(), (context, player) => {
    if (context.isReplay) page.replays++;
    stepPlayer(player, sender.actionsFor(context));
  });
}

test.each(Object.keys(PREDICTORS))('%s shows each press at once, and no replay loses or repeats one', async (kind) => {
  const match = await start();
  const page = await match.join();
  const predicted = predictOn(page, kind);
  // A queue of three ticks leaves input to replay after every patch.
  for (let tick = 0; tick < 3; tick++) page.sender.tick();
  const made = { jumps: 0, shots: 0, turn: 0 };
  async function play(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      if (tick % 4 === 0 && ++made.jumps) page.tap();
      if (tick % 20 === 1 && ++made.shots) page.tap('KeyF');
      page.source.move('MouseMove', 2, 0);
      made.turn += 2;
      await match.run(1);
      expect(predicted).toMatchObject(made);
      // What the client cannot foresee makes it replay.
      match.players[0].x++;
    }
  }
  await play(40);
  match.stall();
  await play(40);
  await match.mend();
  await play(60);
  expect(page.replays).toBeGreaterThan(50);
});

test('prediction that starts late, or again after a reconnect, sees no press in a key that is held', async () => {
  const match = await start();
  const page = await match.join();
  page.source.press('Space');
  page.source.move('MouseMove', 50, 0);
  await match.run(9);
  const predicted = predictOn(page);
  for (const outage of [0, 100]) {
    await match.run(1);
    expect(predicted).toMatchObject({ jumps: 1, turn: 50 });
    await match.cut();
    await match.run(outage);
    await match.mend();
  }
  await match.run(12);
  page.source.release('Space');
  page.tap();
  await match.run(1);
  expect(predicted).toMatchObject({ jumps: 2, turn: 50 });
});

test("a second sender on one room takes over, with its own prediction or the first one's, and can hand back", async () => {
  const match = await start();
  const first = await match.join();
  predictOn(first);
  for (let tick = 0; tick < 3; tick++) first.sender.tick();
  await match.run(10, (tick) => tick % 3 === 0 && first.tap());
  match.pages.pop();
  const second = match.load(first.room);
  const predicted = predictOn(second);
  await match.run(20, (tick) => tick % 10 === 0 && second.tap() === match.players[0].x++);
  expect([match.players[0].jumps, predicted.jumps]).toEqual([6, 6]);

  match.pages[0] = first;
  await match.run(20, (tick) => tick === 0 && first.tap());
  expect(match.players[0].jumps).toBe(7);
  await expect(match.run(5, () => second.sender.tick())).rejects.toThrow('Two senders tick on one room');
});

test('presses made while disconnected are predicted as they are sent, and end as the server has them', async () => {
  const match = await start();
  const page = await match.join();
  const predicted = predictOn(page);
  await match.run(6);
  await match.cut();
  await match.run(90, (tick) => tick % 9 === 0 && page.tap());
  await match.mend();
  for (let tick = 0; tick < 30; tick++) {
    await match.run(1);
    expect(predicted.jumps).toBe(10);
  }
  expect(match.players[0].jumps).toBe(10);
});
