import { findControl } from '../../core/controls/catalog.js';
import { isLive } from '../../core/player/live.js';
import { type Bindable, type PlayerAction, playerOf, playersOn } from '../../core/player/player.js';
import { type Control, type Device, hears } from '../../core/source/control.js';
import type { Hub } from '../../core/source/source.js';
import { listGamepads } from '../../dom/pads/pads.js';
import { keepPolled } from '../../dom/polling.js';
import { listenTo, until } from '../events.js';
import { windowOf } from '../markup.js';
import type { MenuInPage } from '../page.js';
import { isRawButton, isUnknown } from '../unknown-pad.js';
import { lacks, whenHeld } from './pads.js';

/** Who opened the menu, and with what, as far as that is known. */
export interface Opening {
  readonly input?: Bindable;
  readonly by?: Device['kind'];
  readonly pad?: Device;
  /** The menu starts with the set-up of `pad`. */
  readonly setsUp?: boolean;
}

export const hubsOf = (inputs: readonly Bindable[]): Hub[] => [
  ...new Set(inputs.flatMap((input) => playerOf(input).hubs)),
];

/** What opens the menu from a pad that has none of `openWith`, and for how many milliseconds it is held. */
const SPARE_CHORD = ['PadSouth', 'PadEast'];
const SPARE_HOLD = 2000;

/** An unmapped pad has no Select to open the menu with, so any of its buttons opens the set-up. */
export const asksForGuide = (input: Bindable, control: Control): boolean =>
  isRawButton(control) &&
  isUnknown(playerOf(input).hubs, control.device) &&
  ![...playerOf(input).actions.values()].some(({ routes }) => routes.some((route) => route.control.raw));

const onPads = (openWith: readonly string[]): string[] =>
  openWith.filter((name) => findControl(name)?.device === 'pad');

/** Whether the game opens the menu by pad, and this pad's mapping has no button for that. */
export const lacksOpener = (input: Bindable, openWith: readonly string[], pad: Device): boolean =>
  onPads(openWith).length > 0 && onPads(openWith).every((name) => lacks(input, pad, name));

const binds = ({ routes }: PlayerAction, { info }: Control): boolean =>
  routes.some((route) => [route.control, ...route.held].some(({ base }) => base === info.name));

/** Whether this press opens the menu. It does not if the game binds the control. */
function opens(input: Bindable, openWith: readonly string[], control: Control): boolean {
  const { info, device } = control;
  const players = playerOf(input)
    .hubs.flatMap(playersOn)
    .filter((player) => hears(player, device));
  const uses = players.flatMap(({ handle, actions }) =>
    [...actions.values()].filter((action) => binds(action, control)).map((action) => isLive(handle, action)),
  );
  if (openWith.includes(info.name) || (onPads(openWith).length && asksForGuide(input, control))) {
    return !uses.includes(true);
  }
  const isPlainButton = info.button && !info.analog && !info.direction && !SPARE_CHORD.includes(info.name);
  return !!isPlainButton && lacksOpener(input, openWith, device) && !uses.length;
}

/** Calls `open` for each press that asks for the menu, until `signal` aborts. */
export function watchOpeners(
  { element, players }: MenuInPage,
  open: (opening: Opening) => void,
  signal: AbortSignal,
): void {
  const window = windowOf(element);
  const heard = new Set<Hub>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function hear(control: Control, change: string): undefined {
    const { device, info } = control;
    const input = change === 'pressed' && players().find((one) => hears(one, device));
    if (!input) return;
    const opening = { input, by: device.kind, pad: device.kind === 'pad' ? device : undefined };
    if (opens(input, element.openWith, control)) {
      open({ ...opening, setsUp: asksForGuide(input, control) });
    } else if (SPARE_CHORD.includes(info.name) && lacksOpener(input, element.openWith, device)) {
      const chord = SPARE_CHORD.filter((name) => !lacks(input, device, name));
      whenHeld(input, device, chord, SPARE_HOLD, () => open(opening));
    }
  }

  // A list that is empty names no source yet, and nothing says when a player joins it. So look again at each key, and
  // from time to time once there is a pad.
  function listen(): void {
    for (const hub of hubsOf(players()).filter((one) => !heard.has(one))) {
      heard.add(hub);
      until(signal, hub.listen({ hear }), keepPolled([hub]));
    }
    clearTimeout(timer);
    if (!heard.size && listGamepads(window).some(Boolean)) timer = setTimeout(listen, 100);
  }
  listenTo(window, 'keydown gamepadconnected', listen, signal);
  until(signal, () => clearTimeout(timer));
  listen();
}
