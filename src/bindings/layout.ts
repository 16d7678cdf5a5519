import { refuse } from '../core/check/rules.js';

/** The keys whose letter depends on the layout. The digit row is left out: AZERTY types "&" with the key marked 1. */
const WRITING_KEY = /^(Key.|Intl.+|Bracket.+|Back(quote|slash)|Comma|Equal|Minus|Period|Quote|Semicolon|Slash)$/;

/** Letters that trade places. Knowing one of a group is knowing all, and saves showing two keys as "Z". */
const TRADES: readonly Readonly<Record<string, string>>[] = [
  { KeyW: 'z', KeyZ: 'w', KeyA: 'q', KeyQ: 'a' },
  { KeyY: 'z', KeyZ: 'y' },
];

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

  function learn(keys: Iterable<[string, string]>): void {
    const news = [...keys].filter(([code, key]) => WRITING_KEY.test(code) && layout.get(code) !== key);
    if (!news.length || stopped.signal.aborted) return;
    for (const [code, key] of news) layout.set(code, key);
    changed?.();
  }

  function onKey(event: KeyboardEvent): void {
    const key = event.key?.toLowerCase() ?? '';
    // Named keys such as "Dead" and "Process" are longer than one letter.
    if ([...key].length !== 1 || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.getModifierState?.('AltGraph')) return;
    const traded = Object.entries(TRADES.find((trade) => trade[event.code] === key) ?? {});
    learn([...traded.filter(([code]) => !layout.has(code)), [event.code, key]]);
  }

  // Only Chromium has the map, and it refuses it to a cross-origin frame. Key events then teach what it would have.
  (navigator as WithLayoutMap).keyboard?.getLayoutMap?.().then(learn, () => {});
  window.addEventListener('keydown', onKey, { capture: true, signal: stopped.signal });
  return () => stopped.abort();
}
