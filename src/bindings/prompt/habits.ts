import type { PlayerCore, PlayerObserver } from '../../core/player/player.js';
import { type Change, type Control, type Device, hears } from '../../core/source/control.js';
import { watchLayout } from '../layout.js';

/** After this many presses in a row on only the keyboard or only the mouse, the player has let go of the other. */
const ONE_HANDED_PRESSES = 8;

export const isAtDesk = (device: Device | undefined): boolean =>
  device?.kind === 'keyboard' || device?.kind === 'mouse';

/** What prompts learn of a player, from the first prompt until the player is disposed of. */
class Habits implements PlayerObserver {
  /**
   * A player with a hand on the keys and one on the mouse changes device all the time, and a prompt that followed would
   * flicker. For such a player this is the device to show: the one that last pressed an action that both can press.
   */
  favourite: Device | undefined;

  readonly #player: PlayerCore;
  readonly #stops: (() => void)[] = [];
  #pressesInARow = 0;

  constructor(player: PlayerCore) {
    this.#player = player;
    if (player.disposed) return;
    this.#stops.push(player.observe(this), ...player.hubs.map((hub) => hub.listen({ hear: this.#hear })));
    if (globalThis.document) this.#stops.push(watchLayout(player.keyLetters));
  }

  changed(): void {
    if (this.#player.disposed) for (const stop of this.#stops) stop();
  }

  switched(): void {
    const { used, hubs } = this.#player;
    this.#pressesInARow = 0;
    if (this.favourite || !isAtDesk(used[0]) || !isAtDesk(used[1])) return;
    const isStillDown = ({ device, side }: Control): unknown => device === used[1] && side;
    if (hubs.some(({ sink }) => sink.controls.some(isStillDown))) this.favourite = used[1];
  }

  readonly #hear = (control: Control, change: Change): undefined => {
    const { favourite } = this;
    const { device } = control;
    if (change !== 'pressed' || !favourite || !isAtDesk(device) || !hears(this.#player, device)) return;
    if (++this.#pressesInARow >= ONE_HANDED_PRESSES) this.favourite = undefined;
    else if (device !== favourite && this.#pressesInPlaceOf(control, favourite)) this.favourite = device;
    if (this.favourite !== favourite) for (const other of this.#player.observers) other === this || other.switched?.();
  };

  /** Whether the control is bound to an action that `device` can press too. */
  #pressesInPlaceOf({ info }: Control, device: Device): boolean {
    return [...this.#player.actions.values()].some(
      ({ routes }) =>
        routes.some(({ control }) => control.base === info.name) &&
        routes.some(({ control }) => control.device === device.kind),
    );
  }
}

export const habitsOf = (player: PlayerCore): Habits =>
  player.observers.find((one) => one instanceof Habits) ?? new Habits(player);
