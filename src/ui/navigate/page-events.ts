import type { Control, Device } from '../../core/source/control.js';
import type { Strokes } from '../../dom/strokes.js';
import { listenTo, swallow, windowOf } from '../markup.js';
import { dropSecondClick } from '../second-click.js';
import { commandOf, isNative, isWay, nameOfKey } from './keys.js';
import type { Strays } from './strays.js';
import { focusedInside, isShown } from './tree.js';

// The source ignores keys that operate a focused button or slider, so navigation listens to DOM key events itself. The
// source may then get the same event. This tracks the event in flight, so that it neither acts twice nor reaches the
// game.

export type Job = (repeat: boolean) => void;

export interface Steered {
  readonly root: Element;
  readonly strays: Strays;
  allows(device: Device): boolean;
  activeScope(): Element | undefined;
  /** Notes that a press has worked the menu. */
  took(strokes: Strokes | undefined): void;
  /** The element to navigate in, if this navigation is the active one. */
  syncFocus(): Element | undefined;
  stops(scope: Element): HTMLElement[];
  jobOf(name: string, scope: Element): Job | undefined;
  run(job: Job, repeat: boolean): void;
}

/** The keydown or pointerdown that is on its way through the page. */
export interface EventInFlight {
  readonly event: Event;
  /** The navigation's scope as the event began. It has none if this navigation was not the active one. */
  readonly scope: Element | undefined;
  /** It has been dealt with, and is not for the game. */
  taken: boolean;
  readonly strokes?: Strokes;
}

export class NavigationEvents {
  /**
   * Keys pressed since this navigation became active. The key repeat of one that was held before must not operate the
   * menu.
   */
  readonly freshKeys = new Set<string>();

  /** The player has used a pointer since they last worked this screen by a key or a pad. */
  byPointer = false;

  readonly #steered: Steered;
  readonly #listening = new AbortController();
  #latest: EventInFlight | undefined;

  constructor(steered: Steered) {
    this.#steered = steered;
    const { root } = steered;
    const window = windowOf(root);
    const { signal } = this.#listening;
    listenTo(window, 'keydown', this.#keyBegins, signal);
    listenTo(window, 'pointerdown', this.#pointerBegins, signal);
    listenTo(window, 'keyup', this.#keyup, signal);
    // After the page's own widgets and before the source. The root may keep its keys from the document.
    for (const target of [root, root.ownerDocument]) listenTo(target, 'keydown', this.#keydown, signal, false);

    // If Enter opened this menu, the same keystroke would go on to click the button that has just got the focus.
    const event = window.event as KeyboardEvent | undefined;
    if (event?.type !== 'keydown' || !commandOf(nameOfKey(event))) return;
    event.preventDefault();
    this.#latest = { event, scope: root, taken: true };
  }

  stop(): void {
    this.#listening.abort();
    // The event that closes a menu may not have come to the source yet.
    if (this.#latest?.scope && this.#latest.event.eventPhase) this.#latest.event.stopPropagation();
  }

  /** The DOM event in flight that caused this control's press, if there is one. */
  eventFor({ device }: Control): EventInFlight | undefined {
    const event = this.#latest?.event;
    const fits = device.kind !== 'pad' && (device.kind === 'keyboard') === (event?.type === 'keydown');
    return fits && event?.eventPhase ? this.#latest : undefined;
  }

  readonly #keyBegins = (event: KeyboardEvent): void => {
    const steered = this.#steered;
    const { strokes, origin } = steered.activeScope() ? steered.strays.noteKey(event) : {};
    const scope = steered.syncFocus();
    const name = nameOfKey(event);
    this.#latest = { event, scope, taken: false, strokes };
    // A Steam Deck sends a key with each pad button, and only the button may work the menu.
    const isEcho =
      origin && steered.allows(origin.control.device) && (origin.taken || (scope && steered.jobOf(name, scope)));
    if (isEcho) swallow(event);
    else if (scope && !event.repeat) this.freshKeys.add(name);
  };

  readonly #pointerBegins = (event: PointerEvent): void => {
    const steered = this.#steered;
    this.byPointer = true;
    const scope = steered.syncFocus();
    this.#latest = { event, scope, taken: false };
    if (!scope) return;
    const path = event.composedPath() as Element[];
    const text = path[0].textContent;
    // The first half of a double click may close this screen, or swap what is in it.
    const isSwapped = (second: Event): boolean =>
      !(path[0].isConnected && isShown(path[0])) && (second.composedPath()[0] as Element).textContent !== text;
    dropSecondClick(event, (second) => steered.activeScope() !== scope || isSwapped(second));
    // A click on Resume is not a shot, though the menu lies inside the game's element.
    const stops: Element[] = steered.stops(scope);
    const inside = path.slice(0, Math.max(0, path.indexOf(scope)));
    this.#latest.taken = inside.some((one) => stops.includes(one) || one.localName === 'label');
  };

  readonly #keydown = (event: KeyboardEvent): void => {
    const inFlight = this.#latest;
    const scope = inFlight?.event === event && !inFlight.taken && inFlight.scope;
    const element = scope && focusedInside(scope);
    if (!element || event.altKey || event.metaKey || event.ctrlKey || event.isComposing) return;
    const name = nameOfKey(event);
    const command = commandOf(name);
    const job = this.#steered.jobOf(name, scope);
    const isField = element.matches(':read-write');
    const wasHeld = event.repeat && !this.freshKeys.has(name);
    // The key that the player was walking with would fill a name field with its letter.
    const isLeftOver =
      !isWay(command) && command !== 'back' && this.#steered.strays.isLeftOver(inFlight.strokes, isField);
    if ((wasHeld || isLeftOver) && isField) event.preventDefault();
    if (!job) return;
    inFlight.taken = true;
    const mayRepeat = isWay(command) || (name === 'Space' && isField);
    const isStray = wasHeld || isLeftOver || (event.repeat && !mayRepeat);
    // Space clicks a button on keyup, which `#keyup` stops for a key that is not fresh.
    if (isLeftOver) this.freshKeys.delete(name);
    this.#steered.took(inFlight.strokes);
    if (event.defaultPrevented || (!isStray && command && isNative(element, name, command))) return;
    event.preventDefault();
    if (!isStray) this.#steered.run(job, event.repeat);
    // If that opened or closed a menu, the navigation that is now active must not get the same key from the source.
    if (this.#steered.syncFocus() !== scope) event.stopPropagation();
  };

  /** Space clicks a button on keyup, so one that was held before the menu opened must be stopped here. */
  readonly #keyup = (event: KeyboardEvent): void => {
    if (this.freshKeys.delete(nameOfKey(event)) || event.key !== ' ') return;
    const scope = this.#steered.syncFocus();
    if (scope && focusedInside(scope)) event.preventDefault();
  };
}
