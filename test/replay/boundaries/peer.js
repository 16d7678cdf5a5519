import { createReader, createWriter, sameSnapshot } from 'tickwise';

/** One of two players under rollback: the recipe of docs/rollback.md. */
export function createPeer(game, local) {
  const readers = [createReader(game.actions), createReader(game.actions)];
  const idle = createWriter(game.actions).write();
  /** For each player, the real snapshots by tick. The remote player's has holes. */
  const known = [[], []];
  /** For each tick that has been run, what it started from and the snapshots that it used. */
  const history = [];
  const peer = { world: game.create(), rollbacks: 0, advance, receive };

  function run(tick) {
    const used = known.map((snapshots, player) => snapshots[tick] ?? history[tick - 1]?.used[player] ?? idle);
    history[tick] = { used, world: structuredClone(peer.world), saves: readers.map((reader) => reader.save()) };
    for (const [player, reader] of readers.entries()) reader.apply(used[player]);
    game.step(peer.world, readers[0].actions, readers[1].actions);
  }

  function advance(snapshot) {
    known[local].push(snapshot);
    run(history.length);
  }

  function receive(tick, snapshot) {
    known[1 - local][tick] = snapshot;
    const past = history[tick];
    if (!past || sameSnapshot(past.used[1 - local], snapshot)) return;
    peer.rollbacks++;
    peer.world = past.world;
    for (const [player, reader] of readers.entries()) reader.restore(past.saves[player]);
    for (let again = tick; again < history.length; again++) run(again);
  }

  return peer;
}
