import { type Control, WITHHELD } from '../../core/source/hub.js';
import type { Page } from '../page.js';
import { isModifier, type Modifiers } from './modifiers.js';
import { watchWidgets } from './widgets.js';

/** In milliseconds. The two keydowns of one AltGr press are closer than this even on Firefox's coarsest clock. */
const ALT_GRAPH_GAP = 20;

export function watchKeys(page: Page, modifiers: Modifiers, isAway: () => boolean): void {
  const { hub, window, keyboard, apple, windows } = page;
  const belongsToPage = watchWidgets(page);
  const byCode = new Map<string, Control>();
  const named = (name: string): Control => hub.get(keyboard, name);
  const leftControl = named('ControlLeft');
  const rightAlt = named('AltRight');
  /** When the left Control that waits went down, by the event's clock and by the hub's. */
  const waiting = { stamp: 0, time: 0 };
  /** The last key whose keydown lost its default. */
  let claimed: Control | undefined;

  function pressLeftControl(): void {
    hub.time = waiting.time;
    hub.set(leftControl, 1);
  }

  function controlOf(event: KeyboardEvent): Control | undefined {
    const { code } = event;
    // Autofill and soft keyboards send no code. Nor does right Shift under an IME on Windows.
    if (!code || code === 'Unidentified') return event.key === 'Shift' ? named('ShiftRight') : undefined;
    let control = byCode.get(code);
    if (!control) {
      // Firefox before 118 calls Meta "OS".
      control = named(code.replace(/^OS/, 'Meta'));
      byCode.set(code, control);
    }
    return control;
  }

  /** macOS reports CapsLock's light and not its key: a keydown for on, a keyup for off. */
  const isAppleCapsLock = (control: Control): boolean => apple && control.name === 'CapsLock';

  /** Input methods keep the keyup of a dead key, and on Windows that of the Japanese mode keys. */
  const getsNoKeyup = ({ key }: KeyboardEvent): boolean =>
    windows ? /kaku$|ana$|^Alphanumeric|^Romaji/.test(key) : key === 'Dead';

  /** Windows sends left Control just before AltGr, so a left Control waits to see what follows it. */
  function dropFakeControl(event: KeyboardEvent): void {
    if (page.deferred !== pressLeftControl || event.timeStamp - waiting.stamp > ALT_GRAPH_GAP) return;
    page.deferred = undefined;
    modifiers.altGraph = true;
  }

  function press(event: KeyboardEvent, control: Control): void {
    if (isAppleCapsLock(control) || getsNoKeyup(event)) {
      if (!event.repeat) hub.tap(control);
    } else if (windows && control === leftControl) {
      waiting.stamp = event.timeStamp;
      waiting.time = hub.time;
      if (!(modifiers.altGraph && event.repeat)) page.deferred = pressLeftControl;
    } else {
      // A keydown of a held key is auto-repeat whatever `repeat` says, which Chromium on X11 gets wrong both ways.
      // The exception is under Command, where no keyup came between two strokes.
      if (apple && event.metaKey && !event.repeat && !isModifier(control.name)) hub.set(control, 0);
      hub.set(control, 1);
    }
  }

  function keydown(event: KeyboardEvent): void {
    const control = controlOf(event);
    // Under X11 a keydown can arrive after the blur, and its keyup never does.
    if (!control || isAway()) return;
    modifiers.altGraph &&= rightAlt.value > 0;
    if (control === rightAlt) dropFakeControl(event);
    page.begin(event);
    modifiers.sync(event, control);
    if (belongsToPage(event, control.name)) {
      claimed = undefined;
      if (!event.repeat) hub.emit(control, WITHHELD);
      return;
    }
    // Ask first: a listener that waits for one press, such as a rebinding, is gone once it has heard it.
    const shortcut = (modifiers.raised > 0 || modifiers.altGraph) && (event.ctrlKey || event.metaKey);
    claimed = page.claim(event, control, shortcut) ? control : undefined;
    press(event, control);
  }

  function keyup(event: KeyboardEvent): void {
    const control = controlOf(event);
    if (!control) return;
    page.begin(event);
    // Windows sends only the keyup of PrintScreen.
    const isWholeTap = isAppleCapsLock(control) || (windows && control.name === 'PrintScreen');
    if (isWholeTap && !isAway() && !belongsToPage(event, control.name)) hub.set(control, 1);
    hub.set(control, 0);
    modifiers.altGraph &&= rightAlt.value > 0;
    // Reading an event's flags costs more than all the rest, and a keyup needs them only to lower one.
    if (modifiers.raised) modifiers.sync(event, control);
    // Windows opens its menus on the keyup of Alt and ContextMenu.
    if (windows && control === claimed) event.preventDefault();
  }

  // A keydown is heard last, because engines such as Phaser ignore one whose default is gone. A keyup is heard
  // first, so that no handler of the page can make a key stick.
  page.on(window, ['keydown'], keydown);
  page.on(window, ['keyup'], keyup, true);
}
