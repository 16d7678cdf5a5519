import { list, ofType, refuse, shape } from '../check/rules.js';
import { checkControl } from '../controls/catalog.js';
import type { ButtonControl, CustomControl } from '../controls/names.js';
import type { Change, Control, Device } from '../source/control.js';
import { hubOf, type Source } from '../source/source.js';

/** An input, controls, or anything else that lists its devices. */
interface Seated {
  readonly devices: readonly Device[] | undefined;
  setDevices?(devices: readonly Device[]): void;
}

export interface JoinOptions<Joined extends Seated = Seated> {
  /** The buttons that join. Each key among them is a seat of its own, so that players can share a keyboard. */
  readonly controls: readonly (ButtonControl | CustomControl)[];
  /** Who is playing. New players are added to this list. Take one out to free the seat. */
  readonly players: Joined[];
  /**
   * Gives the player who gets the device, new or not, or nothing to turn the press down. Without it, a pad goes to the
   * first of `players` who has none.
   */
  create?(device: Device, control: ButtonControl): Joined | undefined;
}

const isPad = (device: Device): boolean => device.kind === 'pad';

/** "Press a button to join". The press that joins reaches no input. Returns what stops it. */
export function joinOnPress<Joined extends Seated>(source: Source, options: JoinOptions<Joined>): () => void {
  shape({ controls: list, players: list, create: ofType('function') }, 'controls', 'players')(options, 'join options');
  const { controls, players } = options;
  const hub = hubOf(source);
  // A stick's direction is half of an axis and has no event of its own.
  for (const name of controls) {
    checkControl(name, (info) => info.button && info.base === info.name, 'control to join with');
  }
  const keySeats = new Map<Control, Joined>();
  /** Setting up a pad renames its buttons. A game may save bindings under the joining control, so it gets one name. */
  const rawNames = new Map<string, string>();

  /** A player who listens to every device would be steered by the pads of the others too. */
  function takePadsFromAll(): void {
    for (const player of players) {
      if (!player?.setDevices) refuse('player', player, 'an input or controls');
      if (!player.devices) player.setDevices(source.devices.filter((device) => !isPad(device)));
    }
  }
  if (!options.create) takePadsFromAll();

  function withoutPad(device: Device): Joined | undefined {
    takePadsFromAll();
    const padsOf = (player: Joined): Device[] => player.devices?.filter(isPad) ?? [];
    // A pad that has dropped out may come back, so its seat is given away last.
    const seat =
      players.find((player) => !padsOf(player).length) ??
      players.find((player) => !padsOf(player).some(({ connected }) => connected));
    if (!isPad(device) || !seat) return undefined;
    seat.setDevices?.([...(seat.devices ?? []).filter((own) => !isPad(own)), device]);
    return seat;
  }

  function isFree(control: Control): boolean {
    const { device } = control;
    if (device.kind === 'keyboard') return !players.includes(keySeats.get(control) as Joined);
    for (let i = 0; i < players.length; i++) if (players[i].devices?.includes(device)) return false;
    return true;
  }
  const joins = (control: Control): boolean => controls.includes(control.info.name as ButtonControl) && isFree(control);

  function hear(control: Control, change: Change): boolean {
    if (change !== 'pressed' || control.side < 0 || !joins(control)) return false;
    const { device, info } = control;
    if (info.raw) rawNames.set(device.name, info.name);
    const name = (rawNames.get(device.name) ?? info.name) as ButtonControl;
    const player = options.create ? options.create(device, name) : withoutPad(device);
    if (!player) return false;
    if (player.devices?.includes(device) === false) player.setDevices?.([...player.devices, device]);
    keySeats.set(control, player);
    if (!players.includes(player)) players.push(player);
    return true;
  }

  return hub.listen({ hear, claims: (control, shortcut) => !shortcut && joins(control) }, true);
}
