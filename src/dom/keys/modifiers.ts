import { MODIFIERS, type Modifier } from '../../core/controls/names.js';
import type { Route } from '../../core/controls/route.js';
import type { Control } from '../../core/source/control.js';
import { plays } from '../audience.js';
import type { Page } from '../page.js';

const CONTROL = 0;
const SHIFT = 1;
const ALT = 2;
const META = 3;

export interface Modifiers {
  /** AltGr is down, so the Control flag is not to be believed. */
  altGraph: boolean;
  /**
   * A bit for each modifier flag, such as `ctrlKey`, that was seen set. A clear flag releases a key only if it was set
   * before, because AltGr and remapped keys never set theirs.
   */
  raised: number;
  /** Brings the modifier keys in line with an event's flags. `own` is the key that the event is about. */
  sync(event: KeyboardEvent | MouseEvent, time: number, own?: Control): void;
  /**
   * Whether Control, Alt or Meta is down, as of the last `sync`, and the game does not bind it. Shortcuts then go to the
   * browser.
   */
  startsShortcut(): boolean;
  /** Whether a chord, or something that waits for any key, takes this key from the browser's shortcuts. */
  takesShortcut(key: Control): boolean;
  /** Whether a key of this modifier is down, as of the last `sync`, and is itself bound and active. */
  isGameKey(modifier: Modifier): boolean;
  /** Whether a Control key was seen to go down. */
  controlIsDown(): boolean;
}

/** System shortcuts swallow a modifier's keydown or keyup in every browser, but later events carry its true state. */
export function trackModifiers(page: Page): Modifiers {
  const { hub, sink, keyboard } = page;
  // Each modifier has a left key, a right key and a side-less one. The last stands for a key whose keydown was missed,
  // so that only the event's flag shows it. Only chords can bind it.
  const families = MODIFIERS.map((name) => ['Left', 'Right', ''].map((side) => sink.control(keyboard, name + side)));

  // On macOS and iOS no browser sends the keyup of a key lifted under Command.
  function cancelUnderCommand(time: number): void {
    for (const { value, device, info } of sink.controls) {
      if (value && device === keyboard && !info.modifier) sink.cancel(keyboard, info.name, time);
    }
  }

  /** Whether the game binds this modifier and it is down. A key whose keydown was missed could be on either side. */
  function isBoundAndDown(family: number): boolean {
    const keys = families[family];
    for (let side = 0; side < 2; side++) {
      const key = keys[side];
      if (key.value + keys[2].value && (hub.claims(key) || hub.players.some((one) => plays(one, key)))) return true;
    }
    return false;
  }

  /** AltGr is down. It types a character, and starts no shortcut. */
  let isTyping = false;
  const isRaised = (family: number): boolean => !!((modifiers.raised >> family) & 1);
  const isForBrowser = (family: number): boolean => isRaised(family) && !isBoundAndDown(family);

  function isHeldChord({ held }: Route): boolean {
    const parts = held.map(({ modifier }) => MODIFIERS.indexOf(modifier as Modifier)).filter((family) => family >= 0);
    return parts.some((family) => family !== SHIFT) && parts.every(isRaised);
  }

  const modifiers: Modifiers = {
    altGraph: false,
    raised: 0,
    controlIsDown: () => families[CONTROL][0].value + families[CONTROL][1].value > 0,
    startsShortcut: () => (!isTyping && (isForBrowser(CONTROL) || isForBrowser(ALT))) || isForBrowser(META),
    takesShortcut: (key) => hub.claims(key, true) || hub.players.some((one) => plays(one, key, isHeldChord)),
    isGameKey: (modifier) => isBoundAndDown(MODIFIERS.indexOf(modifier)),
    sync(event, time, own) {
      const flags =
        +(event.ctrlKey && !modifiers.altGraph) | (+event.shiftKey << 1) | (+event.altKey << 2) | (+event.metaKey << 3);
      // AltGr shows as Alt, or as Control and Alt. Firefox gives a Mac's Option as AltGraph too.
      isTyping = !!(flags & 4) && (modifiers.altGraph || (!page.apple && event.getModifierState('AltGraph')));
      for (let i = 0; (flags | modifiers.raised) >> i; i++) {
        const left = families[i][0];
        const right = families[i][1];
        const unseen = families[i][2];
        const mine = own === left || own === right;
        const seen = left.value + right.value;
        // A key's own keyup wins over its flag, which macOS may leave on for Meta.
        if ((flags >> i) & 1 && !(mine && !seen && event.type === 'keyup')) {
          modifiers.raised |= 1 << i;
          sink.set(keyboard, unseen.info.name, +!(mine || seen), time);
        } else if (isRaised(i)) {
          // X11 drops the flag on one key's keyup while its twin is still down. Windows sends one keyup for both Shifts.
          if (mine && seen && !(page.windows && i === SHIFT)) continue;
          modifiers.raised ^= 1 << i;
          for (let key = 0; key < 3; key++) sink.set(keyboard, families[i][key].info.name, 0, time);
          if (page.apple && i === META) cancelUnderCommand(time);
        }
      }
    },
  };
  return modifiers;
}
