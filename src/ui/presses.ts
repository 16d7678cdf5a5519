import { type Bindable, playerOf } from '../core/player/player.js';
import { type Control, hears } from '../core/source/control.js';

/** Calls `pressed` for each press on the input's devices as it arrives, even while no tick runs. Returns what stops it. */
export function onPress(input: Bindable, pressed: (control: Control) => void): () => void {
  const leaves = playerOf(input).hubs.map((hub) =>
    hub.listen({
      get devices() {
        return input.devices;
      },
      hear(control, change): undefined {
        if (change === 'pressed' && hears(input, control.device)) pressed(control);
      },
    }),
  );
  return () => {
    for (const leave of leaves) leave();
  };
}
