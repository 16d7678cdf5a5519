import type { Input } from '../core/input/input.js';
import { mapperOf } from '../core/mapper/index.js';
import type { Control } from '../core/source/control.js';
import type { Hub } from '../core/source/source.js';

/** Calls `pressed` for each press on the input's devices as it arrives, even while no tick runs. Returns what stops it. */
export function onPress(input: Input, pressed: (control: Control, hub: Hub) => void): () => void {
  const leaves = mapperOf(input).hubs.map((hub) =>
    hub.listen({
      hear(control, change): undefined {
        if (change === 'pressed' && (input.devices?.includes(control.device) ?? true)) pressed(control, hub);
      },
    }),
  );
  return () => {
    for (const leave of leaves) leave();
  };
}
