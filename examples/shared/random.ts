/**
 * A whole number below `limit`. The generator's state is a field of the game, so a replay draws the same numbers.
 * It uses 32-bit arithmetic alone, on which every engine agrees.
 */
export function randomBelow(state: { random: number }, limit: number): number {
  state.random = (state.random + 0x9e3779b9) | 0;
  let bits = Math.imul(state.random ^ (state.random >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) % limit;
}
