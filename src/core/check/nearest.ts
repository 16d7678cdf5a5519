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

/** The candidate that `word` was most likely meant to be. People write "a", "Up" and "Esc" for KeyA, ArrowUp and Escape. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.slice(0, 40).toLowerCase().replace(/^ $/, 'space').replace('ctrl', 'control');
  let best: string | undefined;
  let least = Infinity;
  for (const candidate of candidates) {
    const name = candidate.toLowerCase();
    const distance = Math.min(
      editDistance(typed, name) / (name.startsWith(typed) || typed.startsWith(name) ? 4 : 1),
      editDistance(typed, name.replace(/^(key|digit|arrow)/, '')),
    );
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}
