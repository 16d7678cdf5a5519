import { capacity } from './capacity.js';
import { presses } from './presses.js';

export async function colyseus() {
  // Colyseus's client tells of every try to reconnect.
  const { info } = console;
  console.info = () => {};
  try {
    return [['In a Colyseus room', 'Stock buffer', 'Tickwise'], ...(await presses()), ...(await capacity())];
  } finally {
    console.info = info;
  }
}
