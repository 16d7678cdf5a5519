import { interceptAndPoll } from '../../bindings/intercept.js';
import { buttonName } from '../../core/controls/catalog.js';
import type { Control, Device } from '../../core/source/control.js';
import type { Hub } from '../../core/source/source.js';
import { type Command, commandOf, isNative, nameOfKey } from './keys.js';
import { scrollerOf, stepOf } from './layout.js';
import { moveFocus, TAB_LIST, turnTab } from './move.js';
import { passTurn, scopeOf, stack } from './stack.js';
import { focusedIn, focusVisibly, isShown, isWithin, stopsIn } from './tree.js';
import { adjust } from './widgets.js';

/** In milliseconds. Keys repeat as the player's system has them do. */
const REPEAT_DELAY = 400;
const REPEAT_INTERVAL = 80;

const TAB_STEPS = new Map([
  ['PadLeftBumper', -1],
  ['PadRightBumper', 1],
]);

export interface Steering {
  readonly hubs: readonly Hub[];
  /** Whether this device may steer. Default: all may. */
  allows?(device: Device): boolean;
  onBack?(): void;
  /** More controls, by name, and what each does. */
  readonly shortcuts?: Readonly<Record<string, () => void>>;
  /** A selector for rows that up and down pass in one step. */
  readonly rows?: string;
  /** Opens what a field or a select needs in place of a click, and returns what closes that. */
  pick?(element: HTMLElement): (() => void) | undefined;
  /** With this, every press is kept from the game, and is told here first. */
  onPress?(control: Control): void;
  /** Is called many times a second. */
  poll?(): void;
}

/** `requestClose()`, which Safari has only since 18.4. */
function requestClose(dialog: HTMLDialogElement): void {
  if (dialog.getAttribute('closedby') === 'none') return;
  if (dialog.dispatchEvent(new Event('cancel', { cancelable: true }))) dialog.close();
}

/** Steers the HTML in `root` by pad and by keys, until `stop`. */
export class Navigation {
  readonly root: Element;

  readonly #steering: Steering;
  readonly #page: Document;
  readonly #stops: (() => void)[];
  /** The scope as of the last look, and what last had the focus in it. */
  #scope: Element | undefined;
  #last: HTMLElement | undefined;
  #closePicker: (() => void) | undefined;
  #held: { readonly name: string; readonly control: Control; readonly side: number; due: number } | undefined;
  /** The latest keydown or pointerdown. It is `'taken'` from the game, or came out of turn and is `'not mine'`. */
  #event: Event | undefined;
  #eventIs: 'open' | 'taken' | 'not mine' = 'taken';
  /** Keys that went down during this turn. One that was held from before must not work the menu by repeating. */
  readonly #freshKeys = new Set<string>();

  constructor(root: Element, steering: Steering) {
    this.root = root;
    this.#steering = steering;
    this.#page = root.ownerDocument;
    const window = this.#page.defaultView as Window;
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('keydown', this.#begin, { signal, capture: true });
    window.addEventListener('pointerdown', this.#begin, { signal, capture: true });
    window.addEventListener('keyup', this.#keyup, { signal, capture: true });
    // After the page's own widgets and before the source. The root may keep its keys from the document.
    for (const target of [root, this.#page]) target.addEventListener('keydown', this.#keydown, { signal });
    // The browser would finish the keystroke that opened this on whatever has the focus by then.
    const opener = window.event as KeyboardEvent | undefined;
    if (opener?.type === 'keydown' && commandOf(nameOfKey(opener))) opener.preventDefault();
    this.#event = opener?.type === 'keydown' ? opener : undefined;

    const interceptor = { claims: false, wants: this.#wants, press: this.#press };
    this.#stops = [interceptAndPoll(steering.hubs, interceptor, this.#poll), stack(this), () => listening.abort()];
    this.look();
  }

  readonly stop = (): void => {
    if (!this.#stops.length) return;
    this.#closePicker?.();
    // The event that closes a menu may not have come to the source yet.
    if (this.#event?.eventPhase && this.#eventIs !== 'not mine') this.#event.stopPropagation();
    for (const stop of this.#stops.splice(0)) stop();
    // A button that kept the focus would take Space and Enter from the game.
    this.#focused(this.root)?.blur();
    passTurn(this.#page);
  };

  #focused(scope: Element): HTMLElement | undefined {
    const element = focusedIn(this.#page);
    return element && element !== scope && isWithin(element, scope) && isShown(element) ? element : undefined;
  }

  /** The scope, if this navigation has the turn. `captureControl` comes first: only it binds what passes no test. */
  #turn(): Element | undefined {
    return this.#steering.hubs.some((hub) => hub.binds(() => false)) ? undefined : scopeOf(this);
  }

  /** As `#turn`, and puts the focus in a scope that is new, or whose focused element has gone. */
  look(): Element | undefined {
    const scope = this.#turn();
    const isNew = scope !== this.#scope;
    if (isNew) {
      this.#scope = scope;
      this.#held = undefined;
      this.#freshKeys.clear();
    }
    const isGone = !this.#last || !isShown(this.#last) || this.#last.matches(':disabled');
    // The player may be typing elsewhere on the page.
    const mayTake = isNew || (isGone && !focusedIn(this.#page)?.matches(':read-write'));
    if (scope && mayTake && !this.#focused(scope)) this.#entry(scope)?.focus();
    this.#last = (scope && this.#focused(this.root)) || this.#last;
    return scope;
  }

  #entry(scope: Element): HTMLElement | undefined {
    const stops = stopsIn(scope);
    return stops.find((stop) => stop === this.#last) ?? stops.find((stop) => stop.autofocus) ?? stops[0];
  }

  /** What the control would do now. One that has no job here is left to the game. */
  #jobOf(name: string, scope: Element): ((repeat: boolean) => void) | undefined {
    const { shortcuts = {}, onBack } = this.#steering;
    const command = commandOf(name);
    const tabStep = TAB_STEPS.get(name);
    if (Object.hasOwn(shortcuts, name)) return shortcuts[name];
    if (tabStep && scope.querySelector('[role=tab]')) return () => turnTab(scope, tabStep);
    if (command === 'back') {
      const closes = scope.matches('dialog') && (scope !== this.root || !onBack);
      return closes ? () => requestClose(scope as HTMLDialogElement) : onBack && (() => onBack());
    }
    const hasWork = command && (this.#focused(scope) || stopsIn(scope).length || scrollerOf(scope) === scope);
    return hasWork ? (repeat) => this.#work(scope, command, repeat) : undefined;
  }

  #work(scope: Element, command: Exclude<Command, 'back'>, repeat: boolean): void {
    const element = this.#focused(scope);
    if (!element) {
      // The player cannot see where the focus is, so the first press only shows that.
      const entry = this.#entry(scope);
      focusVisibly(entry);
      if (!entry && command !== 'confirm') scope.scrollBy(0, (stepOf(command) * scope.clientHeight) / 4);
    } else if (command === 'confirm') {
      this.#closePicker = this.#steering.pick?.(element);
      if (!this.#closePicker) element.click();
    } else if (!adjust(element, command, repeat)) {
      moveFocus(scope, element, { way: command, repeat }, this.#steering.rows ?? TAB_LIST);
    }
  }

  /** A callback that throws must not keep the press from being hidden, nor stop the game's tick that found it. */
  #run(job: (repeat: boolean) => void, repeat: boolean): void {
    try {
      job(repeat);
    } catch (error) {
      reportError(error);
    }
    passTurn(this.#page);
  }

  /** The page's event from which the source is making this control's press. */
  #eventOf({ device }: Control): Event | undefined {
    const event = this.#event;
    return event?.eventPhase && device.kind !== 'pad' && (device.kind === 'keyboard') === (event.type === 'keydown')
      ? event
      : undefined;
  }

  readonly #wants = (control: Control): boolean => {
    const { allows, onPress } = this.#steering;
    const eventIs = this.#eventOf(control) ? this.#eventIs : 'open';
    if (eventIs === 'taken') return true;
    if (allows?.(control.device) === false) return false;
    if (onPress || eventIs === 'not mine') return !!onPress;
    const name = buttonName(control.info, control.value);
    const scope = control.value && !control.info.motion && this.#turn();
    return !!scope && !!this.#jobOf(name, scope);
  };

  readonly #press = (name: string, control: Control): void => {
    this.#steering.onPress?.(control);
    const event = this.#eventOf(control);
    const scope = (!event || this.#eventIs === 'open') && this.look();
    const job = scope && this.#jobOf(name, scope);
    // A stick that is pushed a little askew means only the way in which it leans most.
    const rival = this.#held?.control;
    const askew =
      rival !== control &&
      rival?.info.partOf &&
      control.info.partOf &&
      Math.abs(rival.value) >= Math.abs(control.value);
    if (!job || askew) return;
    event?.preventDefault();
    const repeats = commandOf(name) !== 'confirm' && commandOf(name) !== 'back' && commandOf(name) && !event;
    this.#held = repeats ? { name, control, side: control.side, due: performance.now() + REPEAT_DELAY } : undefined;
    this.#run(job, false);
  };

  readonly #poll = (): void => {
    this.#steering.poll?.();
    const scope = this.look();
    if (this.#held?.control.side !== this.#held?.side) this.#held = undefined;
    if (!scope || !this.#held || performance.now() < this.#held.due) return;
    this.#held.due = performance.now() + REPEAT_INTERVAL;
    const job = this.#jobOf(this.#held.name, scope);
    if (job) this.#run(job, true);
  };

  readonly #begin = (event: Event): void => {
    const scope = this.look();
    this.#event = event;
    this.#eventIs = scope ? 'open' : 'not mine';
    if (!scope) return;
    if (event.type === 'pointerdown') {
      // A click on Resume is not a shot, though the menu lies inside the game's element.
      const path = event.composedPath() as Element[];
      const stops: Element[] = stopsIn(scope);
      const inside = path.slice(0, Math.max(0, path.indexOf(scope)));
      if (inside.some((one) => stops.includes(one) || one.localName === 'label')) this.#eventIs = 'taken';
    } else if (!(event as KeyboardEvent).repeat) {
      this.#freshKeys.add(nameOfKey(event as KeyboardEvent));
    }
  };

  /** Keys in the scope are taken from the page, since the source leaves to it those that work a widget. */
  readonly #keydown = (heard: Event): void => {
    const event = heard as KeyboardEvent;
    const scope = event === this.#event && this.#eventIs === 'open' && this.#scope;
    const element = scope && this.#focused(scope);
    if (!element || event.altKey || event.metaKey || event.ctrlKey || event.isComposing) return;
    const name = nameOfKey(event);
    const command = commandOf(name);
    const job = this.#jobOf(name, scope);
    if (!job) return;
    this.#eventIs = 'taken';
    const isStray =
      event.repeat && (!this.#freshKeys.has(name) || !command || command === 'confirm' || command === 'back');
    const types = name === 'Space' && element.matches(':read-write');
    if (event.defaultPrevented || ((!isStray || types) && command && isNative(element, name, command))) return;
    event.preventDefault();
    if (!isStray) this.#run(job, event.repeat);
    // Whichever navigation has the turn now must not take the same key from the source.
    if (this.#turn() !== scope) event.stopPropagation();
  };

  /** Space clicks on its way up. */
  readonly #keyup = (event: KeyboardEvent): void => {
    const isStray = !this.#freshKeys.delete(nameOfKey(event));
    if (isStray && event.key === ' ' && this.#scope && this.#focused(this.#scope)) event.preventDefault();
  };
}
