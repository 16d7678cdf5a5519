import type { Control } from '../../core/source/control.js';
import { commandOf, isNative, isWay, nameOfKey } from './keys.js';
import { focusedInside, stopsIn } from './tree.js';

// The source leaves to the page those keys that work a widget, so keys in the scope are taken from the page's events.
// The source then hears the same event, and the navigation must neither act twice nor let the game have it.

export type Job = (repeat: boolean) => void;

export interface Steered {
  readonly root: Element;
  /** The scope, if this navigation has the turn. */
  look(): Element | undefined;
  jobOf(name: string, scope: Element): Job | undefined;
  run(job: Job, repeat: boolean): void;
}

/** The keydown or pointerdown that is on its way through the page. */
export interface Passing {
  readonly event: Event;
  /** The navigation's scope as the event began. With none, the event is another's. */
  readonly scope: Element | undefined;
  /** It has been dealt with, and is not for the game. */
  taken: boolean;
}

export class PageEvents {
  /** Keys that went down during this turn. One that was held from before must not work the menu by repeating. */
  readonly freshKeys = new Set<string>();

  readonly #steered: Steered;
  readonly #listening = new AbortController();
  #latest: Passing | undefined;

  constructor(steered: Steered) {
    this.#steered = steered;
    const { root } = steered;
    const window = root.ownerDocument.defaultView as Window;
    const { signal } = this.#listening;
    window.addEventListener('keydown', this.#begin, { signal, capture: true });
    window.addEventListener('pointerdown', this.#begin, { signal, capture: true });
    window.addEventListener('keyup', this.#keyup, { signal, capture: true });
    // After the page's own widgets and before the source. The root may keep its keys from the document.
    for (const target of [root, root.ownerDocument]) target.addEventListener('keydown', this.#keydown, { signal });

    // The browser would finish the keystroke that opened this on whatever has the focus by then.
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

  /** The event from which the source is making this control's press. */
  behind({ device }: Control): Passing | undefined {
    const event = this.#latest?.event;
    const fits = device.kind !== 'pad' && (device.kind === 'keyboard') === (event?.type === 'keydown');
    return fits && event?.eventPhase ? this.#latest : undefined;
  }

  readonly #begin = (event: KeyboardEvent | PointerEvent): void => {
    const scope = this.#steered.look();
    this.#latest = { event, scope, taken: false };
    if (!scope) return;
    if ('key' in event) {
      if (!event.repeat) this.freshKeys.add(nameOfKey(event));
      return;
    }
    // A click on Resume is not a shot, though the menu lies inside the game's element.
    const path = event.composedPath() as Element[];
    const stops: Element[] = stopsIn(scope);
    const inside = path.slice(0, Math.max(0, path.indexOf(scope)));
    this.#latest.taken = inside.some((one) => stops.includes(one) || one.localName === 'label');
  };

  readonly #keydown = (heard: Event): void => {
    const event = heard as KeyboardEvent;
    const passing = this.#latest;
    const scope = passing?.event === event && !passing.taken && passing.scope;
    const element = scope && focusedInside(scope);
    if (!element || event.altKey || event.metaKey || event.ctrlKey || event.isComposing) return;
    const name = nameOfKey(event);
    const command = commandOf(name);
    const job = this.#steered.jobOf(name, scope);
    if (!job) return;
    passing.taken = true;
    const types = name === 'Space' && element.matches(':read-write');
    const isStray = event.repeat && !types && !(isWay(command) && this.freshKeys.has(name));
    if (event.defaultPrevented || (!isStray && command && isNative(element, name, command))) return;
    event.preventDefault();
    if (!isStray) this.#steered.run(job, event.repeat);
    // Whichever navigation has the turn now must not take the same key from the source.
    if (this.#steered.look() !== scope) event.stopPropagation();
  };

  /** Space clicks on its way up. */
  readonly #keyup = (event: KeyboardEvent): void => {
    if (this.freshKeys.delete(nameOfKey(event)) || event.key !== ' ') return;
    const scope = this.#steered.look();
    if (scope && focusedInside(scope)) event.preventDefault();
  };
}
