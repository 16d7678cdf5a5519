function editDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (const letter of a) {
    let diagonal = row[0]++;
    for (let column = 1; column <= b.length; column++) {
      const above = row[column];
      row[column] = Math.min(above + 1, row[column - 1] + 1, diagonal + +(letter !== b[column - 1]));
      diagonal = above;
    }
  }
  return row[b.length];
}

const sorted = (word: string): string => [...word].sort().join();
const bare = (word: string): string => word.replace(/^(key|digit|arrow)(?=.)/, '');

/** How much of `typed` is wrong if `name` was meant, where 1 is all of it. */
function wrongness(typed: string, name: string): number {
  // "jmup" and "LeftShift" have the right letters, and "Esc" and "Spacebar" the right word.
  const edits = typed !== name && sorted(typed) === sorted(name) ? 1 : editDistance(typed, name);
  const [short, long] = typed.length < name.length ? [typed, name] : [name, typed];
  const contained = short.length > 2 && (long.startsWith(short) || long.endsWith(short));
  return edits / typed.length / (contained ? 4 : 1);
}

/**
 * The candidate that `word` was most likely meant to be, unless more than a third of it would be wrong. People write
 * "a", "Up" and "Key1" for KeyA, ArrowUp and Digit1.
 */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.slice(0, 40).toLowerCase().replace(/^ $/, 'space').replace('ctrl', 'control');
  let best: string | undefined;
  let least = 0.34;
  for (const candidate of candidates) {
    const name = candidate.toLowerCase();
    const wrong = wrongness(typed, name) / (bare(typed) === bare(name) ? 100 : 1);
    if (wrong < least) {
      least = wrong;
      best = candidate;
    }
  }
  return best;
}
