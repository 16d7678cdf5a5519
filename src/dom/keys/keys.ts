import type { Control } from '../../core/source/control.js';
import type { Listener } from '../../core/source/source.js';
import { plays, pressFor } from '../audience.js';
import { originOf, pressEcho } from '../pads/echo.js';
import type { PadSink } from '../pads/pad.js';
import type { Page } from '../page.js';
import { type Strokes, strike, strokesOf } from '../strokes.js';
import type { Modifiers } from './modifiers.js';
import { isModeKey, nameOf } from './names.js';
import { watchWidgets } from './widgets.js';

/** In milliseconds. The two keydowns of one AltGr press are closer than this even on Firefox's coarsest clock. */
const ALT_GRAPH_GAP = 20;

/** Windows opens a menu on the keyup of these. */
const MENU_KEYS = ['AltLeft', 'AltRight', 'F10', 'ContextMenu'];

/** The buttons of a `canvasMenu` stand just after its canvas. */
const HAS_FOCUS = ':is(:focus-within,:has(+tickwise-items:focus-within))';

interface KeyState {
  readonly name: string;
  readonly control: Control;
  /** `isDown` says that its keydown came, to the game or to the page, and its keyup has not. */
  readonly strokes: Strokes;
  /** The window lost the focus meanwhile, so the browser itself may have missed the keyup. */
  missedKeyup: boolean;
  /** Its last keydown lost its default. */
  claimed: boolean;
}

export function watchKeys(page: Page, modifiers: Modifiers, isAway: () => boolean): void {
  const { hub, sink, window, keyboard, apple, windows } = page;
  const belongsToPage = watchWidgets(page);
  const keys = new Map<string, KeyState>();
  const set = (key: KeyState, value: number, time: number): void => sink.set(keyboard, key.name, value, time);
  const leftControl = named('ControlLeft');
  const rightAlt = named('AltRight');
  /** When the left Control that waits went down, by the event's clock and by the loop's. */
  const waiting = { stamp: 0, time: 0, isRepeat: false };
  let lastDown = leftControl;

  const isOutside = (): boolean => page.options().keys === 'element' && !page.element.matches(HAS_FOCUS);
  const hearsOutside = (listener: Listener): boolean => page.optionsOf(listener).keys !== 'element';
  const isPlayedOutside = (key: Control): boolean => hub.players.some((one) => hearsOutside(one) && plays(one, key));

  function named(name: string): KeyState {
    const control = sink.control(keyboard, name);
    // The catalog's own string, which compares by identity.
    if (!keys.has(name))
      keys.set(name, {
        name: control.info.name,
        control,
        strokes: strokesOf(sink, control),
        missedKeyup: false,
        claimed: false,
      });
    return keys.get(name) as KeyState;
  }

  function keyOf(event: KeyboardEvent): KeyState | undefined {
    // Nearly every code is the name of a key that has been seen, which takes one lookup.
    const seen = keys.get(event.code);
    if (seen) return seen;
    const name = nameOf(event);
    return name ? named(name) : undefined;
  }

  /** Auto-repeat of a key that went down unseen, as in a text field, holds the key and presses nothing. */
  function hold(key: KeyState, time: number, isRepeat: boolean): void {
    (isRepeat ? sink.found : sink.set)(keyboard, key.name, 1, time);
  }

  function holdLeftControl(): void {
    hold(leftControl, waiting.time, waiting.isRepeat);
  }

  /** Chromium flags a new press as a repeat when it is the twin of a held modifier, and on X11 after a missed keyup. */
  function repeats(event: KeyboardEvent, key: KeyState): boolean {
    const { info, value } = lastDown.control;
    const isTwin = value && key !== lastDown && info.modifier && info.modifier === key.control.info.modifier;
    return event.repeat && !isTwin && (apple || windows || !key.missedKeyup);
  }

  /** macOS reports CapsLock's light and not its key: a keydown for on, a keyup for off. */
  const isAppleCapsLock = (key: KeyState): boolean => apple && key.name === 'CapsLock';

  /** Input methods keep the keyup of a dead key outside Windows, and that of a mode key on Windows and macOS. */
  const getsNoKeyup = (event: KeyboardEvent): boolean =>
    (!windows && event.key === 'Dead') || ((windows || apple) && isModeKey(event));

  /** Windows sends left Control just before AltGr, so a left Control waits to see what follows it. */
  function dropFakeControl(event: KeyboardEvent): void {
    if (page.deferred !== holdLeftControl || event.timeStamp - waiting.stamp > ALT_GRAPH_GAP) return;
    page.deferred = undefined;
    modifiers.altGraph = true;
  }

  function press(event: KeyboardEvent, key: KeyState, time: number): void {
    const isRepeat = repeats(event, key);
    if (isAppleCapsLock(key) || getsNoKeyup(event)) {
      if (!event.repeat) set(key, 1, time);
      set(key, 0, time);
    } else if (windows && key === leftControl) {
      waiting.stamp = event.timeStamp;
      waiting.time = time;
      waiting.isRepeat = isRepeat;
      if (!(modifiers.altGraph && isRepeat)) page.defer(holdLeftControl);
    } else {
      // A keydown of a held key is auto-repeat whatever `repeat` says, which Chromium on X11 gets wrong both ways.
      // The exceptions may have had no keyup between two strokes: a key under Command, and a mode key.
      const { value, info } = key.control;
      if (value && !isRepeat && ((apple && event.metaKey && !info.modifier) || isModeKey(event))) set(key, 0, time);
      hold(key, time, isRepeat);
    }
  }

  function keydown(event: KeyboardEvent): void {
    const key = keyOf(event);
    // Under X11 a keydown can arrive after the blur, and its keyup never does.
    if (!key || isAway()) return;
    modifiers.altGraph &&= rightAlt.control.value > 0;
    if (key === rightAlt) {
      dropFakeControl(event);
      // WebKit has no flag for AltGr.
      modifiers.altGraph ||= !apple && event.key === 'AltGraph';
    }
    const time = page.begin(event);
    modifiers.sync(event, time, key.control);
    const { control, strokes } = key;
    const mayEcho = !strokes.isDown && (sink as PadSink).connections.length > 0;
    // The pad's own report may not have been read yet.
    if (mayEcho) hub.poll();
    const origin = mayEcho && originOf(hub, control, time);
    strike(strokes, time);
    // A key that was held before Control went down is still the game's.
    const shortcut = !control.info.modifier && modifiers.startsShortcut() && !(control.value && event.repeat);
    const isGames = !belongsToPage(event, key.name) && (!shortcut || modifiers.takesShortcut(control));
    const onlySome = isGames && isOutside();
    const isHeard = onlySome ? isPlayedOutside(control) : isGames;
    // Ask first: a listener that waits for one press, such as a rebinding, is gone once it has heard it.
    key.claimed = isHeard && page.claim(event, keyboard, key.name);
    strokes.taken ||= key.claimed;
    if (!isHeard) {
      if (!event.repeat && !control.value) sink.withhold(keyboard, key.name, time);
    } else if (onlySome) {
      // Some inputs keep to the element. The others get the press by hand, and all get its release.
      if (!control.value) pressFor(hub, Object.assign(control, { value: 1, side: 1 }), time, hearsOutside);
    } else if (origin) {
      hold(key, time, true);
      pressEcho(hub, control, origin, time);
    } else {
      press(event, key, time);
    }
    key.missedKeyup = false;
    lastDown = key;
  }

  function keyup(event: KeyboardEvent): void {
    const key = keyOf(event);
    if (!key) return;
    const time = page.begin(event);
    // Windows sends only the keyup of PrintScreen.
    const isWholeTap = isAppleCapsLock(key) || (windows && key.name === 'PrintScreen');
    if (isWholeTap && !isAway() && !isOutside() && !belongsToPage(event, key.name)) set(key, 1, time);
    set(key, 0, time);
    key.strokes.isDown = key.missedKeyup = false;
    modifiers.altGraph &&= rightAlt.control.value > 0;
    // Reading an event's flags costs more than all the rest, and a keyup needs them only to lower one.
    if (modifiers.raised) modifiers.sync(event, time, key.control);
  }

  function keepMenuShut(event: KeyboardEvent): void {
    const key = keyOf(event);
    if (!key?.claimed) return;
    key.claimed = false;
    if (MENU_KEYS.includes(key.name)) event.preventDefault();
  }

  // Defaults are taken last, because engines such as Phaser ignore a keydown or keyup whose default is gone. A release
  // is heard first, so that no handler of the page can make a key stick.
  page.on(window, ['keydown'], keydown);
  page.on(window, ['keyup'], keyup, true);
  if (windows) page.on(window, ['keyup'], keepMenuShut);
  page.on(window, ['blur'], () => {
    // When the focus goes to a frame of this page, the browser still sees every keyup.
    for (const key of keys.values()) {
      key.missedKeyup ||= key.strokes.isDown && !page.document.hasFocus();
      key.strokes.isDown = false;
    }
  });
}
