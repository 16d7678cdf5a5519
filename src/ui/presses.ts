import type { Input } from '../core/input/input.js';
import { mapperOf } from '../core/mapper/index.js';
import type { Control } from '../core/source/control.js';

/** Calls `pressed` for each press on the input's devices as it arrives, even while no tick runs. Returns what stops it. */
export function onPress(input: Input, pressed: (control: Control) => void): () => void {
  const leaves = mapperOf(input).hubs.map((hub) =>
    hub.listen({
      get devices() {
        return input.devices;
      },
      hear(control, change): undefined {
        if (change === 'pressed' && (input.devices?.includes(control.device) ?? true)) pressed(control);
      },
    }),
  );
  return () => {
    for (const leave of leaves) leave();
  };
}
