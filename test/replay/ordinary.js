import { configure, createInput, createLoop, manual } from 'tickwise';
import { record } from 'tickwise/replay';
import * as game from './game.js';

/** Files of a game that uses only what 0.1.0 had, made with only its API. */
export function ordinaryFiles() {
  const source = manual();
  const input = createInput(game.actions, { source });
  const world = game.create({ seed: 1 });
  const pieces = [];
  const recorders = [
    record(input, { data: { seed: 1, best: new Map([['a', -0]]) }, checksum: () => world }),
    record(input, { chunkEvery: 500, onChunk: (piece) => pieces.push(piece) }),
    record(input, { keepLast: 2000, state: () => world, checksum: () => world.luck }),
  ];
  const loop = createLoop(input, { tick: () => game.step(world, input.actions) });
  for (let frame = 0; frame < 400; frame++) {
    const time = (frame * 1000) / 60;
    source.set(['Space', 'ArrowLeft', 'KeyD'][frame % 3], +(frame % 23 < 9), time - 5);
    if (frame % 150 === 0) configure(input, 'jump', { buffer: frame });
    if (frame === 200) loop.pause();
    if (frame === 230) loop.resume();
    loop.frame(time);
  }
  for (const recorder of recorders) recorder.stop();
  return [...recorders.map((recorder) => recorder.save()), ...pieces];
}
