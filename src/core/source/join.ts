import { list, ofType, shape } from '../check/rules.js';
import { checkControl } from '../controls/catalog.js';
import type { ButtonControl, CustomControl } from '../controls/names.js';
import type { Change, Control, Device } from './control.js';
import { hubOf, type Source } from './source.js';

/** A player is an input, or anything else that lists its devices. */
interface Player {
  readonly devices: readonly Device[] | undefined;
}

export interface JoinOptions<Joined extends Player = Player> {
  /** The buttons that join. Each key among them is a seat of its own, so that players can share a keyboard. */
  readonly controls: readonly (ButtonControl | CustomControl)[];
  /** Who is playing. New players are added to this list. Take one out to free the seat. */
  readonly players: Joined[];
  /** Makes the player, or returns nothing to turn the press down, as when the game is full. */
  create(device: Device, control: ButtonControl): Joined | undefined;
}

/** "Press a button to join". The press that joins reaches no input. Returns what stops it. */
export function joinOnPress<Joined extends Player>(source: Source, options: JoinOptions<Joined>): () => void {
  const rules = { controls: list, players: list, create: ofType('function') };
  shape(rules, 'controls', 'players', 'create')(options, 'join options');
  const { controls, players } = options;
  // A stick's direction is half of an axis and has no event of its own.
  for (const name of controls)
    checkControl(name, (info) => info.button && info.base === info.name, 'control to join with');
  const keySeats = new Map<Control, Joined>();
  /**
   * Mapping a pad renames its buttons. A game may store bindings under the joining control, so keep giving the first
   * name.
   */
  const rawNames = new Map<string, string>();

  function isFree(control: Control): boolean {
    const { device } = control;
    if (device.kind === 'keyboard') return !players.includes(keySeats.get(control) as Joined);
    for (let i = 0; i < players.length; i++) if (players[i].devices?.includes(device)) return false;
    return true;
  }
  const joins = (control: Control): boolean => controls.includes(control.info.name as ButtonControl);

  function hear(control: Control, change: Change): boolean {
    if (change !== 'pressed' || control.side < 0 || !joins(control) || !isFree(control)) return false;
    const { device, info } = control;
    if (info.raw) rawNames.set(device.name, info.name);
    const player = options.create(device, (rawNames.get(device.name) ?? info.name) as ButtonControl);
    if (!player) return false;
    keySeats.set(control, player);
    if (!players.includes(player)) players.push(player);
    return true;
  }

  const claims = (control: Control, shortcut?: boolean): boolean => !shortcut && joins(control) && isFree(control);
  return hubOf(source).listen({ hear, claims }, true);
}
