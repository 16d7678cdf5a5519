import type { Control } from '../../core/source/control.js';
import type { Strokes } from '../../dom/strokes.js';
import { listenTo, swallow, until } from '../events.js';
import { windowOf } from '../markup.js';
import { dropSecondClick } from '../second-click.js';
import { commandOf, isNative, isWay, nameOfKey } from './keys.js';
import type { Navigation } from './navigation.js';
import { focusedInside, isShown } from './tree.js';

/** The keydown or pointerdown that is on its way through the page. */
interface EventInFlight {
  readonly event: Event;
  /** The navigation's scope as the event began. It has none if this navigation was not the active one. */
  readonly scope: Element | undefined;
  /** It has been dealt with, and is not for the game. */
  taken?: boolean;
  readonly strokes?: Strokes;
}

/**
 * The source ignores keys that operate a focused button or slider, so a navigation listens to the page itself. The
 * source may then get the same event, which must neither act twice nor reach the game. So this returns what finds the
 * event behind a control's press.
 */
export function hearPage(navigation: Navigation, signal: AbortSignal): (control: Control) => EventInFlight | undefined {
  const { root, steering, strays, fresh } = navigation;
  const window = windowOf(root);
  let latest: EventInFlight | undefined;

  function keyBegins(event: KeyboardEvent): void {
    const { strokes, origin } = navigation.activeScope() ? strays.noteKey(event) : {};
    const scope = navigation.syncFocus();
    const name = nameOfKey(event);
    latest = { event, scope, strokes };
    // A Steam Deck sends a key with each pad button, and only the button may work the menu.
    const mayEcho = origin && steering.allows(origin.control.device);
    if (mayEcho && (origin.taken || (scope && navigation.jobOf(name, scope)))) swallow(event);
    else if (scope && !event.repeat) fresh.add(name);
  }

  function pointerBegins(event: PointerEvent): void {
    navigation.byPointer = true;
    const scope = navigation.syncFocus();
    latest = { event, scope };
    if (!scope) return;
    const path = event.composedPath() as Element[];
    const isGone = (): boolean => !path[0].isConnected || !isShown(path[0]);
    // The first half of a double click may close this screen, or swap what is in it.
    dropSecondClick(event, (isOther) => navigation.activeScope() !== scope || (isOther && isGone()));
    // A click on Resume is not a shot, though the menu lies inside the game's element.
    const stops: Element[] = steering.stops(scope);
    const inside = path.slice(0, Math.max(0, path.indexOf(scope)));
    latest.taken = inside.some((one) => stops.includes(one) || one.localName === 'label');
  }

  function keydown(event: KeyboardEvent): void {
    if (latest?.event !== event || latest.taken || !latest.scope) return;
    const { scope, strokes } = latest;
    const element = focusedInside(scope);
    if (!element || event.altKey || event.metaKey || event.ctrlKey || event.isComposing) return;
    const name = nameOfKey(event);
    const command = commandOf(name);
    const job = navigation.jobOf(name, scope);
    const isField = element.matches(':read-write');
    const wasHeld = event.repeat && !fresh.has(name);
    // The key that the player was walking with would fill a name field with its letter.
    const isLeftOver = !isWay(command) && command !== 'back' && strays.isLeftOver(strokes, isField);
    if ((wasHeld || isLeftOver) && isField) event.preventDefault();
    if (!job) return;
    latest.taken = true;
    const mayRepeat = isWay(command) || (name === 'Space' && isField);
    const isStray = wasHeld || isLeftOver || (event.repeat && !mayRepeat);
    if (isLeftOver) fresh.delete(name);
    navigation.took(strokes);
    if (event.defaultPrevented || (!isStray && command && isNative(element, name, command))) return;
    event.preventDefault();
    if (!isStray) navigation.run(job, event.repeat);
    // If that opened or closed a menu, the navigation that is now active must not get the same key from the source.
    if (navigation.syncFocus() !== scope) event.stopPropagation();
  }

  /** Space clicks a button on keyup, so one that is left over or was held before the menu opened is stopped here. */
  function keyup(event: KeyboardEvent): void {
    if (fresh.delete(nameOfKey(event)) || event.key !== ' ') return;
    const scope = navigation.syncFocus();
    if (scope && focusedInside(scope)) event.preventDefault();
  }

  listenTo(window, 'keydown', keyBegins, signal);
  listenTo(window, 'pointerdown', pointerBegins, signal);
  listenTo(window, 'keyup', keyup, signal);
  // After the page's own widgets and before the source. The root may keep its keys from the document.
  for (const target of [root, root.ownerDocument]) listenTo(target, 'keydown', keydown, signal, false);
  // The event that closes a menu may not have come to the source yet.
  until(signal, () => latest?.scope && latest.event.eventPhase && latest.event.stopPropagation());

  // If Enter opened this menu, the same keystroke would go on to click the button that has just got the focus.
  const opener = window.event as KeyboardEvent | undefined;
  if (opener?.type === 'keydown' && commandOf(nameOfKey(opener))) {
    opener.preventDefault();
    latest = { event: opener, scope: root, taken: true };
  }

  return ({ device }) => {
    const fits = device.kind !== 'pad' && (device.kind === 'keyboard') === (latest?.event.type === 'keydown');
    return fits && latest?.event.eventPhase ? latest : undefined;
  };
}
