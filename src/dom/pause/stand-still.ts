import { mapperOf } from '../../core/input/parts.js';
import { readerOf } from '../../core/reader/reader.js';
import { writeLane } from '../../core/snapshot/bits.js';

/**
 * A game with its own loop may go on calling `tick` or `update` through a pause. Those calls are no ticks, so nothing
 * records them, yet the last tick's press and length must not be read again. So the reader's state is parked, the
 * actions are shown at rest, and the first real tick takes the state back.
 */
export function standStill(input: { readonly stopped?: boolean }): void {
  const mapper = mapperOf(input);
  const reader = readerOf(input);

  function showRest(): void {
    const rest = reader.before.slice();
    for (const { nibble, lanes, shape, at, size } of reader.layout.slots) {
      for (let lane = 0; lane < lanes; lane++) writeLane(rest, nibble + lane, 0);
      if (shape === 'axis' || shape === 'stick') rest.fill(0, at, at + size);
    }
    // A reader takes no difference across a tick with no player, so this makes no edge, motion or time.
    for (const snapshot of [new Uint8Array(rest.length), rest]) reader.advance(snapshot, 1, rest.length);
  }

  mapper.standIn = (leave) => {
    if (leave || !input.stopped) {
      if (reader.parked) reader.restore(reader.parked, true);
      mapper.standIn = undefined;
    } else if (!reader.parked) {
      reader.parked = reader.save();
      showRest();
    }
    return !!mapper.standIn;
  };
}
