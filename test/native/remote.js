// Loaded into the game's process, so that a test can work a pad there and move the clock. With the clock in the test's
// hands, a slow machine cannot crash the car.
import { setTimeout as sleep } from 'node:timers/promises';
import { plugPad } from './virtual-pad.js';

const FRAME = 1000 / 60;
let now = 0;
let reads = 0;
let pad;
performance.now = () => {
  reads++;
  return now;
};

const commands = {
  plug() {
    pad = plugPad();
  },
  button: (...args) => pad.button(...args),
  axis: (...args) => pad.axis(...args),
  async frames(count) {
    for (let frame = 0; frame < count; frame++) {
      now += FRAME;
      for (const before = reads; reads === before; ) await sleep(1, undefined, { ref: false });
    }
  },
};

process.on('message', async ([command, ...args]) => {
  await commands[command](...args);
  process.send('done');
});
process.channel.unref();
