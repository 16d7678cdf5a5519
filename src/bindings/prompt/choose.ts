import { type ControlInfo, findControl } from '../../core/controls/catalog.js';
import type { Direction } from '../../core/kind.js';
import { isLive } from '../../core/player/live.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { type Device, hears } from '../../core/source/control.js';
import { mainControl, type Scheme, schemeOf, split } from '../entries.js';
import type { OwnedRow } from '../rows.js';
import { habitsOf, isAtDesk } from './habits.js';

/** Before any device has been used, a phone counts as touch and anything else as a keyboard. */
export function schemeOfDevice(device: Device | undefined): Scheme {
  const kind = device?.kind ?? (globalThis.matchMedia?.('(pointer: coarse)').matches ? 'touch' : 'keyboard');
  return kind === 'mouse' ? 'keyboard' : kind;
}

/** The device to show prompts for: the last one used that is still connected. */
export function deviceInUse(input: Bindable): Device | undefined {
  const player = playerOf(input);
  const { favourite } = habitsOf(player);
  const used = player.used.flatMap((device) => (favourite && isAtDesk(device) ? [favourite, device] : device));
  const known = [...used, ...(input.devices ?? [])].filter((device) => hears(input, device));
  // A player whose only pad has dropped out will come back with a pad.
  return known.find(({ connected }) => connected) ?? input.devices?.[0];
}

/**
 * A device that has sent one control of a set is assumed to have the whole set. Custom controls are grouped by their
 * prefix, such as `midi:`.
 */
const setOf = ({ custom, raw, name, device }: ControlInfo): string =>
  custom ? `${name.split(':')[0]}:` : raw ? 'raw' : device;

/** The sets of controls that the player's device has. A keyboard and a mouse count as one, once both have been used. */
function setsAtHand(input: Bindable, device: Device | undefined): Set<string> {
  const { hubs, used } = playerOf(input);
  const devices = [device, ...used.filter((one) => isAtDesk(device) && isAtDesk(one) && hears(input, one))];
  const met = hubs.flatMap(({ sink }) => sink.controls).filter((control) => devices.includes(control.device));
  return new Set(met.length ? met.map(({ info }) => setOf(info)) : device && [device.kind]);
}

/** A pad with no known layout has none of the standard controls. */
const isUnknownPad = (atHand: ReadonlySet<string>): boolean => atHand.has('raw') && !atHand.has('pad');

/** What confirms and goes back in a menu. A finger has nothing that goes back. */
export function menuControls(input: Bindable, what: 'confirm' | 'back', device: Device | undefined): string[] {
  const pad = isUnknownPad(setsAtHand(input, device)) ? ['PadButton0', 'PadButton1'] : ['PadSouth', 'PadEast'];
  const keyboard = [device?.kind === 'mouse' ? 'MouseLeft' : 'Enter', 'Escape'];
  const at = +(what === 'back');
  return { pad, keyboard, touch: ['Touch'] }[schemeOfDevice(device)].slice(at, at + 1);
}

/** Whether an on-screen control presses the action now. */
export const isOnScreen = (input: Bindable, { owner }: OwnedRow): boolean =>
  owner.added.length > 0 && isLive(input, owner);

/** The controls to show for a row: one, or one for each direction. There are none if an on-screen control serves it. */
export function chooseControls(input: Bindable, row: OwnedRow, device: Device | undefined): string[] {
  const rows = split(row.owner.definition.type, row.owner.bindings);
  const scheme = schemeOfDevice(device);
  const atHand = setsAtHand(input, device);

  const onDevice = (info: ControlInfo): unknown =>
    atHand.has(setOf(info)) && (info.custom || schemeOf(info.name) === scheme);
  const others: Scheme[] = isUnknownPad(atHand) ? ['keyboard', 'pad'] : [scheme, 'keyboard', 'pad'];
  const schemes = scheme === 'touch' && isOnScreen(input, row) ? [scheme] : others;
  const preferences = (info: ControlInfo): unknown[] => [
    // Of a key and a mouse button, the one on the device in use.
    onDevice(info) && !info.raw && info.device === device?.kind,
    // A pad that has been set up still lists the raw controls that it began with.
    onDevice(info) && !info.raw,
    onDevice(info),
    ...schemes.map((wanted) => schemeOf(info.name) === wanted),
  ];

  /** The best control of one list, and its place among the preferences. */
  function best(direction: Direction | undefined): { control: string; rank: number }[] {
    const ranked = (rows.get(direction) ?? []).map(({ control }) => {
      const info = findControl(mainControl(control)) as ControlInfo;
      return { control, rank: preferences(info).findIndex(Boolean) };
    });
    return ranked
      .filter(({ rank }) => rank >= 0)
      .sort((a, b) => a.rank - b.rank)
      .slice(0, 1);
  }

  const [whole] = best(undefined);
  const parts = (row.direction ? [row.direction] : [...rows.keys()].filter(Boolean)).flatMap(best);
  const [first] = [...parts].sort((a, b) => a.rank - b.rank);
  if (whole && (!first || whole.rank < first.rank || (whole.rank === first.rank && !row.direction))) {
    return [whole.control];
  }
  return parts.map(({ control }) => control).filter((control) => schemeOf(control) === schemeOf(first.control));
}
