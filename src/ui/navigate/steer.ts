import { buttonName } from '../../core/controls/catalog.js';
import type { Control } from '../../core/source/control.js';
import { intercept } from '../../core/source/intercept.js';
import { plays } from '../../dom/audience.js';
import { keepPolled } from '../../dom/polling.js';
import { until } from '../events.js';
import { pageOf } from '../page.js';
import { isRawButton, isUnknown, usualName } from '../unknown-pad.js';
import { commandOf, isWay } from './keys.js';
import { type Job, Navigation, type Steering } from './navigation.js';
import { hearPage } from './page-events.js';
import { takeTurns } from './stack.js';

/** In milliseconds, for pads. Keys use the system's own key repeat. */
const REPEAT_DELAY = 400;
const REPEAT_INTERVAL = 80;

/** A stick pushed slightly diagonally presses two directions. Only the stronger one moves the focus. */
const isWeakerDirection = (axis: Control, held: Control): boolean =>
  held !== axis && !!held.info.partOf && !!axis.info.partOf && Math.abs(held.value) >= Math.abs(axis.value);

/** Works the HTML in `root` with the presses of some sources, which the game then does not get, until `signal` aborts. */
export function steer(root: Element, steering: Steering, signal: AbortSignal): Navigation {
  const { hubs, onPress } = steering;
  const navigation = new Navigation(root, steering);
  const { strays, fresh } = navigation;
  const eventFor = hearPage(navigation, signal);
  /** The direction that was pressed last, unless it has the system's key repeat. */
  let repeating: Control | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const nameOf = (control: Control): string => buttonName(control.info, control.value);
  const isHeld = (control: Control): boolean => !!control.side && fresh.has(nameOf(control));

  /** A pad with no known layout is offered the set-up of a controls menu. With no such menu, it steers as most pads do. */
  function jobOf(control: Control, scope: Element | undefined): Job | undefined {
    const name = nameOf(control);
    const isGamesKey = (): boolean => hubs.some(({ players }) => players.some((player) => plays(player, control)));
    if (!scope || (navigation.resting && /^(Space|Enter)$/.test(name) && isGamesKey())) return undefined;
    if (!control.info.raw || onPress || !isUnknown(hubs, control.device)) return navigation.jobOf(name, scope);
    const menus = isRawButton(control) ? pageOf(root).menus : [];
    return menus.map((menu) => menu.setUpFor(control)).find(Boolean) ?? navigation.jobOf(usualName(name), scope);
  }

  function wants(control: Control): boolean {
    const inFlight = eventFor(control);
    if (inFlight?.taken || (steering.holdsPointer?.() && /mouse|touch/.test(control.device.kind))) return true;
    if (!steering.allows(control.device)) return false;
    const maySteer = !!control.value && !control.info.motion && (!inFlight || !!inFlight.scope);
    return !!onPress || (maySteer && !!jobOf(control, navigation.activeScope()));
  }

  function press(name: string, control: Control): void {
    onPress?.(control);
    const inFlight = eventFor(control);
    if (inFlight && (inFlight.taken || !inFlight.scope)) return;
    const job = jobOf(control, navigation.syncFocus());
    if (!job || (repeating && isHeld(repeating) && isWeakerDirection(control, repeating))) return;
    inFlight?.event.preventDefault();
    const strokes = strays.strokesOf(control);
    const command = commandOf(usualName(name));
    navigation.took(strokes);
    if (command === 'confirm' && strays.isLeftOver(strokes)) return;
    clearTimeout(timer);
    repeating = !inFlight && isWay(command) ? control : undefined;
    if (repeating) {
      fresh.add(name);
      timer = setTimeout(() => repeat(control), REPEAT_DELAY);
    }
    navigation.run(job);
  }

  function repeat(control: Control): void {
    const job = jobOf(control, navigation.syncFocus());
    if (!job || !isHeld(control)) return;
    timer = setTimeout(() => repeat(control), REPEAT_INTERVAL);
    navigation.run(job, true);
  }

  until(signal, intercept(hubs, { claims: false, wants, press }), keepPolled(hubs), () => clearTimeout(timer));
  takeTurns(navigation, signal);
  return navigation;
}
