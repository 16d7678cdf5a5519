import { type ControlInfo, findControl } from '../../core/controls/catalog.js';
import type { Direction } from '../../core/kind.js';
import { actionOf } from '../../core/player/actions.js';
import { type Bindable, hears, playerOf } from '../../core/player/player.js';
import type { Device } from '../../core/source/control.js';
import { currentRows, mainControl, type Row, type Scheme, schemeOf } from '../rows.js';

/** Before any device has been used, a phone counts as touch and anything else as a keyboard. */
export function schemeOfDevice(device: Device | undefined): Scheme {
  const kind = device?.kind ?? (globalThis.matchMedia?.('(pointer: coarse)').matches ? 'touch' : 'keyboard');
  return kind === 'mouse' ? 'keyboard' : kind;
}

/**
 * A device that has sent one control of a set is assumed to have the whole set. Custom controls are grouped by their
 * prefix, such as `midi:`.
 */
const setOf = ({ custom, raw, name, device }: ControlInfo): string =>
  custom ? `${name.split(':')[0]}:` : raw ? 'raw' : device;

/** The sets of controls that the player's device has. A keyboard and a mouse count as one, once both have been used. */
function setsAtHand(input: Bindable, device: Device | undefined): Set<string> {
  const { hubs } = playerOf(input);
  const atDesk = (one: Device | undefined): boolean => one?.kind === 'keyboard' || one?.kind === 'mouse';
  const used = playerOf(input).used.filter((one) => hears(input, one));
  const devices = [device, ...(atDesk(device) ? used.filter(atDesk) : [])];
  const met = hubs.flatMap(({ sink }) => sink.controls).filter((control) => devices.includes(control.device));
  return new Set(met.length ? met.map(({ info }) => setOf(info)) : device && [device.kind]);
}

/** The controls to show for a row: one, or one for each direction. Under touch there may be none. */
export function chooseControls(input: Bindable, row: Row, device: Device | undefined): string[] {
  const rows = currentRows(actionOf(input, row.action));
  const scheme = schemeOfDevice(device);
  const atHand = setsAtHand(input, device);

  type Test = (control: string, info: ControlInfo) => unknown;
  const onDevice: Test = (control, info) => atHand.has(setOf(info)) && (info.custom || schemeOf(control) === scheme);
  const inScheme =
    (wanted: Scheme): Test =>
    (control) =>
      schemeOf(control) === wanted;
  const preferences: Test[] = [
    // A pad that has been set up still lists the raw controls that it began with.
    (control, info) => onDevice(control, info) && !info.raw,
    onDevice,
    inScheme(scheme),
    ...(scheme === 'touch' ? [] : [inScheme('keyboard'), inScheme('pad')]),
  ];

  /** The best control of one list, and its place among the preferences. */
  function best(direction: Direction | undefined): { control: string; rank: number }[] {
    const ranked = (rows.get(direction) ?? []).map(({ control }) => {
      const info = findControl(mainControl(control)) as ControlInfo;
      return { control, rank: preferences.findIndex((test) => test(control, info)) };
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
