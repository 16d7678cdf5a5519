import { findControl } from '../../core/controls/catalog.js';

/** What a key with no code stands for, where its `key` is not the name of a code already. */
const BY_KEY = new Map([
  [' ', 'Space'],
  ['GoBack', 'BrowserBack'],
  // Right Shift has no code under an IME on Windows.
  ['Shift', 'ShiftRight'],
]);

const MODE_KEY = /Mode$|kaku$|ana$|^(Alphanumeric|Romaji|Eisu|Lang)/;

function known(name: string): string | undefined {
  const info = findControl(name);
  return info?.device === 'keyboard' && info.button ? name : undefined;
}

/**
 * The control that a key event is about. A TV remote sends no code, and is known by its `key`. Autofill and soft
 * keyboards send no code either, and a `key` that is missing, "Unidentified" or a letter, which has no position.
 */
export function nameOf(event: KeyboardEvent): string | undefined {
  const { code } = event;
  // Firefox before 118 calls Meta "OS".
  if (code && code !== 'Unidentified') return known(code) ?? known(code.replace('OS', 'Meta'));
  const { key } = event;
  return BY_KEY.get(key) ?? known(key) ?? known(`Digit${key}`);
}

/** Whether the key switches an input method, as Hangul, Hanja, Kana and Eisu do. Its `key` may only say "Process". */
export const isModeKey = (event: KeyboardEvent): boolean => MODE_KEY.test(event.key) || MODE_KEY.test(event.code);
