/** Which way a driver who looks one row ahead would steer now: -1, 0 or 1. */
export function steering(game) {
  const ahead = game.things.filter(({ kind, at }) => kind === 'barrier' && at > game.distance - 45);
  const row = ahead.filter(({ at }) => at === ahead[0].at);
  const open = [-1, 0, 1].filter((lane) => !row.some((barrier) => barrier.lane === lane));
  const [nearest] = open.sort((a, b) => Math.abs(a - game.lane) - Math.abs(b - game.lane));
  return Math.sign(nearest - game.lane);
}
