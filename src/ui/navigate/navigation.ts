import { buttonName } from '../../core/controls/catalog.js';
import type { Control, Device } from '../../core/source/control.js';
import { intercept, isCapturing } from '../../core/source/intercept.js';
import type { Hub } from '../../core/source/source.js';
import { plays } from '../../dom/audience.js';
import { keepPolled } from '../../dom/polling.js';
import type { Strokes } from '../../dom/strokes.js';
import { enter, pageOf } from '../page.js';
import { isRawButton, isUnknown, usualName } from '../unknown-pad.js';
import { watchPage } from './changes.js';
import { type Command, commandOf, isWay } from './keys.js';
import { scrollerOf, stepOf, type Toward } from './layout.js';
import { type Job, NavigationEvents } from './page-events.js';
import { isUsable, scopeOf, syncAllFocus } from './stack.js';
import { Strays } from './strays.js';
import { blurInside, focusedIn, focusedInside, focusVisibly, isShown } from './tree.js';

/** In milliseconds, for pads. Keys use the system's own key repeat. */
const REPEAT_DELAY = 400;
const REPEAT_INTERVAL = 80;

const TAB_STEPS = new Map([
  ['PadLeftBumper', -1],
  ['PadRightBumper', 1],
]);

/** What is steered: plain HTML, or the items of a canvas. */
export interface Widgets {
  /** The elements that can have the focus. */
  stops(scope: Element): HTMLElement[];
  /** Moves the focus, or a slider. A `repeat` stops at the end of a list, and a new press wraps around. */
  push(scope: Element, from: HTMLElement, way: Toward, repeat: boolean): void;
  turnTab?(scope: Element, step: number): void;
  /** The element that the game highlights, whether or not it has the page's focus. */
  current?(): HTMLElement | undefined;
  /** Whether a mouse button or a finger is down on an item. */
  holdsPointer?(): boolean;
}

export interface Steering {
  readonly hubs: readonly Hub[];
  readonly widgets: Widgets;
  /** Whether this device may steer. */
  allows(device: Device): boolean;
  onBack?(): void;
  /** More controls, by name, and what each does. */
  readonly shortcuts?: Readonly<Record<string, () => void>>;
  /** Opens what a field or a select needs in place of a click, and returns what closes that. */
  pick?(element: HTMLElement): (() => void) | undefined;
  /** If given, the game gets no press at all, and this is called first for each. */
  onPress?(control: Control): void;
}

/** The `devices` option of a menu limits only its pads. */
export const allowPads =
  (pads: readonly Device[] | undefined) =>
  (device: Device): boolean =>
    device.kind !== 'pad' || (pads?.includes(device) ?? true);

/** `requestClose()`, which Safari has only since 18.4. */
function requestClose(dialog: HTMLDialogElement): void {
  if (dialog.getAttribute('closedby') === 'none') return;
  if (dialog.dispatchEvent(new Event('cancel', { cancelable: true }))) dialog.close();
}

/** A stick pushed slightly diagonally presses two directions. Only the stronger one moves the focus. */
const isWeakerDirection = (axis: Control, held: Control | undefined): boolean =>
  held !== axis && !!held?.info.partOf && !!axis.info.partOf && Math.abs(held.value) >= Math.abs(axis.value);

/** Steers the HTML in `root` by pad and by keys, until `stop`. */
export class Navigation {
  readonly root: Element;
  readonly strays: Strays;

  readonly #steering: Steering;
  readonly #page: Document;
  readonly #events: NavigationEvents;
  readonly #stops: (() => void)[];
  /** The scope as of the last `syncFocus`, and what last had the focus in it. */
  #scope: Element | undefined;
  #last: HTMLElement | undefined;
  #wasHidden = false;
  /** Nothing in it has the focus, until the player steers again. */
  #resting = false;
  #closePicker: (() => void) | undefined;
  #held: { readonly name: string; readonly control: Control; readonly side: number } | undefined;
  #repeatTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(root: Element, steering: Steering) {
    this.root = root;
    this.#steering = steering;
    this.strays = new Strays(steering.hubs);
    this.#page = root.ownerDocument;
    this.#events = new NavigationEvents(this);
    this.#stops = [
      intercept(steering.hubs, { claims: false, wants: this.#wants, press: this.#press }),
      keepPolled(steering.hubs),
      enter(pageOf(root).layers, this, true),
      watchPage(root, () => this.syncFocus()),
      () => clearTimeout(this.#repeatTimer),
    ];
    this.syncFocus();
  }

  readonly stop = (): void => {
    if (!this.#stops.length) return;
    this.#closePicker?.();
    this.#events.stop();
    for (const stop of this.#stops.splice(0)) stop();
    // A button that kept the focus would take Space and Enter from the game.
    blurInside(this.root);
    syncAllFocus(this.root);
  };

  /** The element to navigate in, if this navigation is the active one. None is while a capture waits for a key. */
  activeScope(): Element | undefined {
    return this.#steering.hubs.some(isCapturing) ? undefined : scopeOf(this);
  }

  /** As `activeScope`, and moves the focus into the scope if that is new or its focused element has gone. */
  syncFocus(): Element | undefined {
    if (!focusedInside(this.root)) blurInside(this.root);
    const scope = this.activeScope();
    const isNew = scope !== this.#scope;
    if (isNew) this.#changeScope(scope);
    // A screen that was hidden starts afresh. One that was only covered goes on where it was.
    if (!scope) this.#wasHidden ||= !isUsable(this.root);
    const isGone = !this.#last || !isShown(this.#last) || this.#last.matches(':disabled');
    // The player may be typing elsewhere on the page.
    const mayTake = isNew || (isGone && !focusedIn(this.#page)?.matches(':read-write'));
    this.#resting &&= !focusedInside(this.root);
    if (scope && mayTake && !this.#resting && !focusedInside(scope)) this.#entry(scope)?.focus();
    this.#last = (scope && focusedInside(this.root)) || this.#last;
    if (scope) this.#wasHidden = false;
    return scope;
  }

  #changeScope(scope: Element | undefined): void {
    const { widgets, onPress } = this.#steering;
    this.#scope = scope;
    this.#held = undefined;
    this.#events.freshKeys.clear();
    // The player may have clicked a button that opened a dialog, and closed that by pointer too. The button must then
    // give up the focus, or the next Space would press it again. Canvas menus and the controls menu keep theirs.
    const isUncovered = scope === this.root && !!this.#last && !this.#wasHidden;
    this.#resting = isUncovered && this.#events.byPointer && !widgets.current && !onPress;
    if (this.#resting) blurInside(this.root);
    if (scope) this.strays.shown(pageOf(this.root).menuUsedAt);
  }

  allows(device: Device): boolean {
    return this.#steering.allows(device);
  }

  took(strokes: Strokes | undefined): void {
    if (strokes) strokes.taken = true;
    if (this.#scope === this.root) this.#events.byPointer = false;
    pageOf(this.root).menuUsedAt = performance.now();
  }

  stops(scope: Element): HTMLElement[] {
    return this.#steering.widgets.stops(scope);
  }

  #entry(scope: Element): HTMLElement | undefined {
    const stops = this.stops(scope);
    const [last, first] = [stops.find((stop) => stop === this.#last), stops.find((stop) => stop.autofocus)];
    return this.#steering.widgets.current?.() ?? (this.#wasHidden ? (first ?? last) : (last ?? first)) ?? stops[0];
  }

  /** What the control would do now. If that is nothing, the game gets the press. */
  jobOf(name: string, scope: Element): Job | undefined {
    const { shortcuts = {}, onBack, widgets } = this.#steering;
    const command = commandOf(name);
    const tabStep = TAB_STEPS.get(name);
    if (Object.hasOwn(shortcuts, name)) return shortcuts[name];
    if (tabStep && scope.querySelector('[role=tab]')) return () => widgets.turnTab?.(scope, tabStep);
    if (command === 'back') {
      const closes = scope.matches('dialog') && (scope !== this.root || !onBack);
      return closes ? () => requestClose(scope as HTMLDialogElement) : onBack && (() => onBack());
    }
    const hasWork = command && (focusedInside(scope) || this.stops(scope).length || scrollerOf(scope) === scope);
    return hasWork ? (repeat) => this.#work(scope, command, repeat) : undefined;
  }

  /** A pad with no known layout is offered the set-up of a controls menu. With no such menu, it steers as most pads do. */
  #jobOfControl(name: string, control: Control, scope: Element): Job | undefined {
    const { hubs, onPress } = this.#steering;
    const isGamesKey = (): boolean => hubs.some(({ players }) => players.some((player) => plays(player, control)));
    if (this.#resting && /^(Space|Enter)$/.test(name) && isGamesKey()) return undefined;
    if (!control.info.raw || onPress || !isUnknown(hubs, control.device)) return this.jobOf(name, scope);
    const setUp =
      isRawButton(control) &&
      pageOf(this.root)
        .menus.map((menu) => menu.setUpFor(control))
        .find(Boolean);
    return setUp || this.jobOf(usualName(name), scope);
  }

  #work(scope: Element, command: Exclude<Command, 'back'>, repeat: boolean): void {
    const element = (scope === this.root && this.#steering.widgets.current?.()) || focusedInside(scope);
    if (!element) {
      // The player cannot see where the focus is, so the first press only shows that.
      const entry = this.#entry(scope);
      focusVisibly(entry);
      if (!entry && command !== 'confirm') scope.scrollBy(0, (stepOf(command) * scope.clientHeight) / 4);
    } else if (command === 'confirm') {
      this.#closePicker = this.#steering.pick?.(element);
      if (!this.#closePicker) element.click();
    } else {
      this.#steering.widgets.push(scope, element, command, repeat);
    }
  }

  /** An error in a callback must not let the press through to the game, nor break the tick that polled the pad. */
  run(job: Job, repeat: boolean): void {
    try {
      job(repeat);
    } catch (error) {
      reportError(error);
    }
    syncAllFocus(this.root);
  }

  readonly #wants = (control: Control): boolean => {
    const { widgets, onPress } = this.#steering;
    const inFlight = this.#events.eventFor(control);
    if (inFlight?.taken) return true;
    if (widgets.holdsPointer?.() && /mouse|touch/.test(control.device.kind)) return true;
    if (!this.allows(control.device)) return false;
    if (onPress) return true;
    const scope = control.value && !control.info.motion && (!inFlight || inFlight.scope) && this.activeScope();
    return !!scope && !!this.#jobOfControl(buttonName(control.info, control.value), control, scope);
  };

  readonly #press = (name: string, control: Control): void => {
    this.#steering.onPress?.(control);
    const inFlight = this.#events.eventFor(control);
    const scope = (!inFlight || (inFlight.scope && !inFlight.taken)) && this.syncFocus();
    const job = scope && this.#jobOfControl(name, control, scope);
    if (this.#held?.control.side !== this.#held?.side) this.#held = undefined;
    if (!job || isWeakerDirection(control, this.#held?.control)) return;
    inFlight?.event.preventDefault();
    const strokes = this.strays.strokesOf(control);
    const command = commandOf(usualName(name));
    this.took(strokes);
    if (command === 'confirm' && this.strays.isLeftOver(strokes)) return;
    this.#held = !inFlight && isWay(command) ? { name, control, side: control.side } : undefined;
    this.#repeatAfter(REPEAT_DELAY);
    this.run(job, false);
  };

  #repeatAfter(delay: number): void {
    clearTimeout(this.#repeatTimer);
    if (!this.#held) return;
    this.#repeatTimer = setTimeout(() => {
      const scope = this.syncFocus();
      const held = this.#held;
      const job =
        scope && held && held.control.side === held.side && this.#jobOfControl(held.name, held.control, scope);
      if (!job) return;
      this.#repeatAfter(REPEAT_INTERVAL);
      this.run(job, true);
    }, delay);
  }
}
