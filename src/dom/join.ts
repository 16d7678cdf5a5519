import { list, ofType, oneOf, shape } from '../core/check/rules.js';
import { BUTTONS, type ButtonControl } from '../core/controls/names.js';
import { PRESS_AT } from '../core/mapper/parts.js';
import { CHANGED, type Control, type Device, hubOf, type Source } from '../core/source/hub.js';

/** A player is an input, or anything else that lists its devices. */
interface Player {
  readonly devices: readonly Device[] | undefined;
}

export interface JoinOptions<Joined extends Player = Player> {
  /** The buttons that join. Each key among them is a seat of its own, so that players can share a keyboard. */
  readonly controls: readonly ButtonControl[];
  /** Who is playing. New players are added to this list. Take one out to free the seat. */
  readonly players: Joined[];
  /** Makes the player, or returns nothing to turn the press down, as when the game is full. */
  create(device: Device, control: ButtonControl): Joined | undefined;
}

/** "Press a button to join". The press that joins reaches no input. Returns what closes the doors. */
export function joinOnPress<Joined extends Player>(source: Source, options: JoinOptions<Joined>): () => void {
  const rules = { controls: list, players: list, create: ofType('function') };
  shape(rules, 'controls', 'players', 'create')(options, 'join options');
  const { controls, players } = options;
  // A stick's direction is half of an axis and has no event of its own.
  const joinable = oneOf(BUTTONS.filter((name) => !/Stick.|Axis/.test(name)));
  for (const name of controls) joinable(name, 'control to join with');
  const keySeats = new Map<Control, Joined>();
  /** The controls that are past the press point, so that a trigger asks once for each pull. */
  const high = new Map<Control, boolean>();

  function isFree(control: Control): boolean {
    const { device } = control;
    if (device.kind === 'keyboard') return !players.includes(keySeats.get(control) as Joined);
    for (let i = 0; i < players.length; i++) if (players[i].devices?.includes(device)) return false;
    return true;
  }
  const joins = (control: Control): boolean => controls.includes(control.name as ButtonControl);

  function hear(control: Control, change: number): boolean {
    if (!joins(control)) return false;
    const wasHigh = high.get(control);
    const isHigh = control.value >= PRESS_AT;
    high.set(control, isHigh);
    if (change !== CHANGED || wasHigh || !isHigh || !isFree(control)) return false;
    const player = options.create(control.device, control.name as ButtonControl);
    if (!player) return false;
    keySeats.set(control, player);
    if (!players.includes(player)) players.push(player);
    return true;
  }

  const claims = (control: Control, shortcut?: boolean): boolean => !shortcut && joins(control) && isFree(control);
  return hubOf(source).listen({ hear, claims }, true);
}
