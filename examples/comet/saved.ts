// The game's own options and scores. Tickwise keeps the bindings.

const KEY = 'comet';
const MOST_SCORES = 3;

export const saved = { rockSpeed: 3, shake: 5, rumble: true, scores: [] as { name: string; score: number }[] };

function load(): void {
  try {
    Object.assign(saved, JSON.parse(localStorage.getItem(KEY) ?? '{}'));
  } catch {
    // A browser may forbid storage. The game then starts afresh each time.
  }
}

load();
// Otherwise the next save would erase the scores of another tab.
addEventListener('storage', ({ key }) => key === KEY && load());

export function save(changes: Partial<typeof saved>): void {
  Object.assign(saved, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // As above.
  }
}

export const isHighScore = (score: number): boolean => score > (saved.scores[MOST_SCORES - 1]?.score ?? 0);

export function addScore(name: string, score: number): void {
  save({ scores: [...saved.scores, { name, score }].sort((a, b) => b.score - a.score).slice(0, MOST_SCORES) });
}
