import { refuse } from '../core/check/rules.js';

/** The keys whose letter depends on the layout. The digit row is left out: AZERTY types "&" with the key marked 1. */
const WRITING_KEY = /^(Key.|Intl.+|Bracket.+|Back(quote|slash)|Comma|Equal|Minus|Period|Quote|Semicolon|Slash)$/;

/**
 * Letters that AZERTY and QWERTZ swap. Learning one teaches its whole group, or two keys would both be labelled "Z".
 */
const SWAPS: readonly Readonly<Record<string, string>>[] = [
  { KeyW: 'z', KeyZ: 'w', KeyA: 'q', KeyQ: 'a' },
  { KeyY: 'z', KeyZ: 'y' },
];

/**
 * Keys are learnt one by one, so letters of another alphabet would stand among US names: "Ц A S В". Keyboards for such
 * alphabets carry Latin letters too, and their layouts are passed over.
 */
const NON_LATIN = /[^\p{Script=Latin}\p{Script=Common}\p{Script=Inherited}]/u;
const LATIN = /\p{Script=Latin}/u;

/** Under Caps Lock a Turkish "İ" would become two characters. */
const lowerCase = (key: string): string => (key === 'İ' ? 'i' : key.toLowerCase());

interface WithLayoutMap {
  readonly keyboard?: { getLayoutMap?(): Promise<Iterable<[string, string]>> };
}

/**
 * Keeps `layout` filled with the letter of each key, for `controlLabel`, and calls `changed` when it learns one.
 * Returns what stops it.
 */
export function watchLayout(layout: Map<string, string>, changed?: () => void): () => void {
  if (typeof layout?.get !== 'function') refuse('layout', layout, 'a Map');
  const stopped = new AbortController();

  /** What `changed` has been called for. Other watchers may fill the same map, and get there first. */
  const told = new Map(layout);
  /**
   * Punctuation typed since the last letter, with each key's earlier label. It is undone if the layout proves
   * non-Latin.
   */
  const unsure = new Map<string, string | undefined>();
  let isLatin = true;

  function learn(keys: Iterable<readonly [string, string | undefined]>): void {
    const news = [...keys].filter(
      ([code, key]) => WRITING_KEY.test(code) && (told.get(code) !== key || layout.get(code) !== key),
    );
    if (!news.length || stopped.signal.aborted) return;
    for (const map of [layout, told]) {
      for (const [code, key] of news) key ? map.set(code, key) : map.delete(code);
    }
    changed?.();
  }

  function learnMap(map: Iterable<[string, string]>): void {
    const keys = [...map];
    if (!keys.some(([, key]) => NON_LATIN.test(key))) learn(keys);
  }

  function onKey(event: KeyboardEvent): void {
    const { code } = event;
    const key = lowerCase(event.key ?? '');
    // Named keys such as "Dead" and "Process" are longer than one letter.
    if ([...key].length !== 1 || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.getModifierState?.('AltGraph')) return;
    if (NON_LATIN.test(key)) {
      isLatin = false;
      learn(unsure);
      unsure.clear();
    } else if (LATIN.test(key)) {
      isLatin = true;
      unsure.clear();
    } else if (!unsure.has(code)) {
      unsure.set(code, told.get(code));
    }
    if (!isLatin) return;
    const swapped = Object.entries(SWAPS.find((swap) => swap[code] === key) ?? {});
    learn([...swapped.filter(([other]) => !told.has(other)), [code, key]]);
  }

  // Only Chromium has the map, and it refuses it to a cross-origin frame. Key events then teach what it would have.
  (navigator as WithLayoutMap).keyboard?.getLayoutMap?.().then(learnMap, () => {});
  window.addEventListener('keydown', onKey, { capture: true, signal: stopped.signal });
  return () => stopped.abort();
}
