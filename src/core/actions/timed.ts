import type { ButtonBinding, Checked } from '../controls/bindings.js';
import type { Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import { readInt, writeInt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import { throwLater } from '../throw-later.js';
import { type MapperTools, PRESS, RELEASE } from '../toolkit.js';
import { BUTTON, type Button, type ButtonOptions, type ButtonSettings, ButtonState } from './button.js';

/** A button that knows when. Both times come from the events, so neither the frame rate nor a stall changes them. */
export interface Timed extends Button {
  /** When the latest press was made, in milliseconds on the input's `clock`. */
  readonly pressedAt: number;
  /** On the tick of the player's release, for how many milliseconds it was held. Otherwise 0. */
  readonly heldMs: number;
}

/** Times are stored in this many parts to the millisecond, so they reach six days. */
const PARTS = 4;

/** They are the slot's last bytes: when it was pressed, and then for how long. */
const timesAt = (slot: Slot): number => slot.at + slot.size - 8;

class TimedState extends ButtonState implements Timed {
  pressedAt = 0;
  heldMs = 0;

  override show(snapshot: Uint8Array, slot: Slot): void {
    super.show(snapshot, slot);
    const at = timesAt(slot);
    this.pressedAt = readInt(snapshot, at, 4) / PARTS;
    this.heldMs = this.released && !this.cancelled ? Math.max(0, readInt(snapshot, at + 4, 4)) / PARTS : 0;
  }
}

/** The game's clock is read in the middle of a tick. If it throws, the tick must still end, so the error comes later. */
function readClock({ clock }: MapperTools, stamp: number): number {
  try {
    return clock(stamp);
  } catch (error) {
    throwLater(error);
    return 0;
  }
}

export const TIMED: Kind = {
  ...BUTTON,
  name: 'timed',
  size: (options) => BUTTON.size(options) + 8,
  map({ slot, lanes: [lane] }, tools) {
    /** The stamp of the press, and the time of the ticks so far, which stands in for an event that has no stamp. */
    const press = { stamp: 0, played: 0 };
    const write = (offset: number, ms: number): void =>
      writeInt(tools.edit(slot), timesAt(slot) + offset, 4, Math.round(ms * PARTS));
    lane.gates.push({
      passed({ type, time }, { played }) {
        if (type === PRESS) {
          // With two keys down, the hold began with the first.
          if (!lane.wasDown) {
            press.stamp = time;
            press.played = played;
          }
          write(0, Number.isFinite(time) ? readClock(tools, time) : played);
        } else if (type === RELEASE) {
          const held = time - press.stamp;
          write(4, Number.isFinite(held) ? held : played - press.played);
        }
      },
    });
  },
  read: () => new TimedState(),
  levels: ['down', 'pressedAt'],
  pulses: [...(BUTTON.pulses ?? []), 'heldMs'],
};

/** A `button` that also reads when it was pressed and for how long, for a rhythm game or a charged shot. */
export function timed<const Bindings extends readonly ButtonBinding[], Context extends string = never>(
  bindings: Bindings & Checked<Bindings>,
  options?: ButtonOptions<Context>,
): Definition<Timed, ButtonBinding, ButtonSettings, NoInfer<Context>, never> {
  return define(TIMED, bindings, options);
}
