// The game's own options and scores. Tickwise keeps the bindings.

const KEY = 'comet';
const MOST_SCORES = 3;

export const NO_NAME = 'YOU';

interface Score {
  name: string;
  score: number;
  /** When it was set. It tells this entry from an equal one. */
  id?: number;
}

export const saved = { rockSpeed: 3, shake: 5, rumble: true, scores: [] as Score[] };

/** What is stored may be anything, so each part is taken only if it makes sense. */
function load(): void {
  try {
    const { rockSpeed, shake, rumble, scores } = JSON.parse(localStorage.getItem(KEY) ?? '{}');
    if ([2, 3, 5].includes(rockSpeed)) saved.rockSpeed = rockSpeed;
    if (Number.isFinite(shake) && shake >= 0 && shake <= 10) saved.shake = shake;
    if (typeof rumble === 'boolean') saved.rumble = rumble;
    if (Array.isArray(scores)) {
      saved.scores = best(scores.filter((one) => typeof one?.name === 'string' && Number.isFinite(one.score)));
    }
  } catch {
    // The text is damaged, or the browser forbids storage. The game then starts afresh.
  }
}

const best = (scores: Score[]): Score[] => scores.sort((a, b) => b.score - a.score).slice(0, MOST_SCORES);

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

/** Stores a high score with no name yet, and returns its id. Any other score gives none. */
export function addScore(score: number): number | undefined {
  if (score <= (saved.scores[MOST_SCORES - 1]?.score ?? 0)) return undefined;
  const id = Date.now();
  save({ scores: best([...saved.scores, { name: NO_NAME, score, id }]) });
  return id;
}

export function nameScore(id: number | undefined, name: string): void {
  save({ scores: saved.scores.map((one) => (one.id === id ? { ...one, name: name || NO_NAME } : one)) });
}
