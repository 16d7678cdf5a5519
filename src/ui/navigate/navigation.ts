import type { Control, Device } from '../../core/source/control.js';
import { isCapturing } from '../../core/source/intercept.js';
import type { Hub } from '../../core/source/source.js';
import { throwLater } from '../../core/throw-later.js';
import type { Strokes } from '../../dom/strokes.js';
import { type Layer, pageOf } from '../page.js';
import { type Command, commandOf } from './keys.js';
import { scrollerOf, stepOf } from './layout.js';
import { nextStop, type Widgets } from './move.js';
import { isUsable, scopeOf, syncAllFocus } from './stack.js';
import { Strays } from './strays.js';
import { blurInside, focusedIn, focusedInside, isShown } from './tree.js';
import { adjust } from './widgets.js';

const TAB_STEPS = new Map([
  ['PadLeftBumper', -1],
  ['PadRightBumper', 1],
]);

export interface Steering extends Widgets {
  readonly hubs: readonly Hub[];
  /** Whether this device may steer. */
  allows(device: Device): boolean;
  onBack?(): void;
  /** More controls, by name, and what each does. */
  readonly shortcuts?: Readonly<Record<string, () => void>>;
  /** Opens what a field or a select needs in place of a click, and says whether it did. */
  pick?(element: HTMLElement): boolean;
  /** If given, the game gets no press at all, and this is called first for each. */
  onPress?(control: Control): void;
  /** The element that the game highlights, whether or not it has the page's focus. */
  current?(): HTMLElement | undefined;
  /** Whether a mouse button or a finger is down on an item that the game draws. */
  holdsPointer?(): boolean;
}

/** What a press does in a menu. */
export type Job = (repeat: boolean) => void;

/** `requestClose()`, which Safari has only since 18.4. */
function requestClose(dialog: HTMLDialogElement): void {
  if (dialog.getAttribute('closedby') === 'none') return;
  if (dialog.dispatchEvent(new Event('cancel', { cancelable: true }))) dialog.close();
}

/** Where the focus of one menu is, and what each control does there. */
export class Navigation implements Layer {
  readonly root: Element;
  readonly steering: Steering;
  readonly strays: Strays;
  /** The keys and buttons that were pressed since it became active. One that was held before must not repeat in it. */
  readonly fresh = new Set<string>();
  /** Nothing in it has the focus, until the player steers again. */
  resting = false;
  /** The player has used a pointer since they last worked this screen by a key or a pad. */
  byPointer = false;

  /** The scope as of the last `syncFocus`, and what last had the focus in it. */
  #scope: Element | undefined;
  #last: HTMLElement | undefined;
  #wasHidden = false;

  constructor(root: Element, steering: Steering) {
    this.root = root;
    this.steering = steering;
    this.strays = new Strays(steering.hubs);
  }

  /** The element to navigate in, if this navigation is the active one. None is while a capture waits for a key. */
  activeScope(): Element | undefined {
    return this.steering.hubs.some(isCapturing) ? undefined : scopeOf(this);
  }

  /** As `activeScope`, and moves the focus into the scope if that is new or its focused element has gone. */
  syncFocus(): Element | undefined {
    if (!focusedInside(this.root)) blurInside(this.root);
    const scope = this.activeScope();
    const isNew = scope !== this.#scope;
    if (isNew) this.#changeScope(scope);
    this.resting &&= !focusedInside(this.root);
    if (scope) {
      const isGone = !this.#last || !isShown(this.#last) || this.#last.matches(':disabled');
      // The player may be typing elsewhere on the page.
      const mayTake = isNew || (isGone && !focusedIn(scope.ownerDocument)?.matches(':read-write'));
      if (mayTake && !this.resting && !focusedInside(scope)) this.#entry(scope)?.focus();
      this.#last = focusedInside(this.root) ?? this.#last;
    }
    // A screen that was hidden starts afresh. One that was only covered goes on where it was.
    this.#wasHidden = !scope && (this.#wasHidden || !isUsable(this.root));
    return scope;
  }

  #changeScope(scope: Element | undefined): void {
    this.#scope = scope;
    this.fresh.clear();
    // The player may have clicked a button that opened a dialog, and closed that by pointer too. The button must then
    // give up the focus, or the next Space would press it again. Canvas menus and the controls menu keep theirs.
    const isUncovered = scope === this.root && !!this.#last && !this.#wasHidden;
    this.resting = isUncovered && this.byPointer && !this.steering.current && !this.steering.onPress;
    if (this.resting) blurInside(this.root);
    if (scope) this.strays.shown(pageOf(scope).menuUsedAt);
  }

  #entry(scope: Element): HTMLElement | undefined {
    const stops = this.steering.stops(scope);
    const [last, first] = [stops.find((stop) => stop === this.#last), stops.find((stop) => stop.autofocus)];
    return this.steering.current?.() ?? (this.#wasHidden ? (first ?? last) : (last ?? first)) ?? stops[0];
  }

  /** What the control would do now. If that is nothing, the game gets the press. */
  jobOf(name: string, scope: Element): Job | undefined {
    const { shortcuts = {}, onBack, stops, turnTab } = this.steering;
    const command = commandOf(name);
    const tabStep = TAB_STEPS.get(name);
    if (Object.hasOwn(shortcuts, name)) return shortcuts[name];
    if (tabStep && scope.querySelector('[role=tab]')) return () => turnTab?.(scope, tabStep);
    if (command === 'back') {
      const closes = scope.matches('dialog') && (scope !== this.root || !onBack);
      return closes ? () => requestClose(scope as HTMLDialogElement) : onBack && (() => onBack());
    }
    const hasWork = command && (focusedInside(scope) || stops(scope).length || scrollerOf(scope) === scope);
    return hasWork ? (repeat) => this.#work(scope, command, repeat) : undefined;
  }

  #work(scope: Element, command: Exclude<Command, 'back'>, repeat: boolean): void {
    const { steering } = this;
    const element = (scope === this.root && steering.current?.()) || focusedInside(scope);
    if (!element) {
      // The player cannot see where the focus is, so the first press only shows that.
      const entry = this.#entry(scope);
      steering.focus(entry);
      if (!entry && command !== 'confirm') scope.scrollBy(0, (stepOf(command) * scope.clientHeight) / 4);
    } else if (command === 'confirm') {
      if (!steering.pick?.(element)) element.click();
    } else if (!adjust(element, command, repeat)) {
      steering.focus(nextStop(steering, scope, element, command, repeat));
    }
  }

  /** Notes that a key or a pad's button has worked the menu. */
  took(strokes: Strokes | undefined): void {
    if (strokes) strokes.taken = true;
    if (this.#scope === this.root) this.byPointer = false;
    pageOf(this.root).menuUsedAt = performance.now();
  }

  /** An error in a callback must not let the press through to the game, nor break the tick that polled the pad. */
  run(job: Job, repeat = false): void {
    try {
      job(repeat);
    } catch (error) {
      throwLater(error);
    }
    syncAllFocus(this.root);
  }
}
