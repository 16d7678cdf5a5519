import { createReader } from 'tickwise';
import { record } from 'tickwise/replay';
import * as game from '../game.js';

const reader = createReader(game.actions);
const world = game.create({ seed: 3 });
const recorder = record(reader, { data: { seed: 3 }, checksum: () => world });

addEventListener('message', ({ data }) => {
  if (data === 'report') return postMessage({ world, file: [...recorder.save()] });
  reader.apply(data);
  game.step(world, reader.actions);
});
