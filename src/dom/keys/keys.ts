import { findControl } from '../../core/controls/catalog.js';
import type { Control } from '../../core/source/control.js';
import type { Page } from '../page.js';
import type { Modifiers } from './modifiers.js';
import { watchWidgets } from './widgets.js';

/** In milliseconds. The two keydowns of one AltGr press are closer than this even on Firefox's coarsest clock. */
const ALT_GRAPH_GAP = 20;

export function watchKeys(page: Page, modifiers: Modifiers, isAway: () => boolean): void {
  const { sink, window, keyboard, apple, windows } = page;
  const belongsToPage = watchWidgets(page);
  const byCode = new Map<string, Control>();
  const named = (name: string): Control => sink.control(keyboard, name);
  const set = (key: Control, value: number, time: number): void => sink.set(keyboard, key.info.name, value, time);
  const leftControl = named('ControlLeft');
  const rightAlt = named('AltRight');
  /** When the left Control that waits went down, by the event's clock and by the loop's. */
  const waiting = { stamp: 0, time: 0 };
  /** The last key whose keydown lost its default. */
  let claimed: Control | undefined;

  function pressLeftControl(): void {
    set(leftControl, 1, waiting.time);
  }

  function controlOf(event: KeyboardEvent): Control | undefined {
    const { code } = event;
    // Autofill and soft keyboards send no code. Nor does right Shift under an IME on Windows.
    if (!code || code === 'Unidentified') return event.key === 'Shift' ? named('ShiftRight') : undefined;
    let control = byCode.get(code);
    if (!control) {
      // Firefox before 118 calls Meta "OS".
      const info = findControl(code.replace(/^OS/, 'Meta'));
      if (info?.device !== 'keyboard') return undefined;
      control = named(info.name);
      byCode.set(code, control);
    }
    return control;
  }

  /** macOS reports CapsLock's light and not its key: a keydown for on, a keyup for off. */
  const isAppleCapsLock = (control: Control): boolean => apple && control.info.name === 'CapsLock';

  /** Input methods keep the keyup of a dead key, and on Windows that of the Japanese mode keys. */
  const getsNoKeyup = ({ key }: KeyboardEvent): boolean =>
    windows ? /kaku$|ana$|^Alphanumeric|^Romaji/.test(key) : key === 'Dead';

  /** Windows sends left Control just before AltGr, so a left Control waits to see what follows it. */
  function dropFakeControl(event: KeyboardEvent): void {
    if (page.deferred !== pressLeftControl || event.timeStamp - waiting.stamp > ALT_GRAPH_GAP) return;
    page.deferred = undefined;
    modifiers.altGraph = true;
  }

  function press(event: KeyboardEvent, control: Control, time: number): void {
    if (isAppleCapsLock(control) || getsNoKeyup(event)) {
      if (!event.repeat) set(control, 1, time);
      set(control, 0, time);
    } else if (windows && control === leftControl) {
      waiting.stamp = event.timeStamp;
      waiting.time = time;
      if (!(modifiers.altGraph && event.repeat)) page.deferred = pressLeftControl;
    } else {
      // A keydown of a held key is auto-repeat whatever `repeat` says, which Chromium on X11 gets wrong both ways.
      // The exception is under Command, where no keyup came between two strokes.
      if (apple && event.metaKey && !event.repeat && !control.info.modifier) set(control, 0, time);
      set(control, 1, time);
    }
  }

  function keydown(event: KeyboardEvent): void {
    const control = controlOf(event);
    // Under X11 a keydown can arrive after the blur, and its keyup never does.
    if (!control || isAway()) return;
    modifiers.altGraph &&= rightAlt.value > 0;
    if (control === rightAlt) dropFakeControl(event);
    const time = page.begin(event);
    modifiers.sync(event, time, control);
    if (belongsToPage(event, control.info.name)) {
      claimed = undefined;
      if (!event.repeat) sink.withhold(keyboard, control.info.name, time);
      return;
    }
    // Ask first: a listener that waits for one press, such as a rebinding, is gone once it has heard it.
    const shortcut = (modifiers.raised > 0 || modifiers.altGraph) && (event.ctrlKey || event.metaKey);
    claimed = page.claim(event, keyboard, control.info.name, shortcut) ? control : undefined;
    press(event, control, time);
  }

  function keyup(event: KeyboardEvent): void {
    const control = controlOf(event);
    if (!control) return;
    const time = page.begin(event);
    // Windows sends only the keyup of PrintScreen.
    const isWholeTap = isAppleCapsLock(control) || (windows && control.info.name === 'PrintScreen');
    if (isWholeTap && !isAway() && !belongsToPage(event, control.info.name)) set(control, 1, time);
    set(control, 0, time);
    modifiers.altGraph &&= rightAlt.value > 0;
    // Reading an event's flags costs more than all the rest, and a keyup needs them only to lower one.
    if (modifiers.raised) modifiers.sync(event, time, control);
    // Windows opens its menus on the keyup of Alt and ContextMenu.
    if (windows && control === claimed) event.preventDefault();
  }

  // A keydown is heard last, because engines such as Phaser ignore one whose default is gone. A keyup is heard
  // first, so that no handler of the page can make a key stick.
  page.on(window, ['keydown'], keydown);
  page.on(window, ['keyup'], keyup, true);
}
