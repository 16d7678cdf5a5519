import { type Input, mapperOf } from '../core/input/input.js';
import { PRESS_AT } from '../core/mapper/parts.js';
import { CHANGED, type Control, type Hub } from '../core/source/hub.js';

/** Calls `pressed` for each press on the input's devices as it arrives, even while no tick runs. Returns what stops it. */
export function onPress(input: Input, pressed: (control: Control, hub: Hub) => void): () => void {
  const down = new Set<Control>();
  const leaves = mapperOf(input).hubs.map((hub) =>
    hub.listen({
      hear(control, change): undefined {
        if (Math.abs(control.value) < PRESS_AT) {
          down.delete(control);
        } else if (change === CHANGED && !down.has(control) && (input.devices?.includes(control.device) ?? true)) {
          down.add(control);
          pressed(control, hub);
        }
      },
    }),
  );
  return () => {
    for (const leave of leaves) leave();
  };
}
