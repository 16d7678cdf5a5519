import { capacity } from './capacity.js';
import { presses } from './presses.js';

/** In milliseconds. */
const TIME_LIMIT = 45_000;

export async function colyseus() {
  const deadline = performance.now() + TIME_LIMIT;
  // Colyseus's client tells of every try to reconnect.
  const { info } = console;
  console.info = () => {};
  try {
    return [['In a Colyseus room', 'Stock buffer', 'Tickwise'], ...(await presses()), ...(await capacity(deadline))];
  } finally {
    console.info = info;
  }
}
