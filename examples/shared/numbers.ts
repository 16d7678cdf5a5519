export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** Moves `value` toward `goal` by at most `step`. */
export const approach = (value: number, goal: number, step: number): number => clamp(goal, value - step, value + step);

/** What lies `alpha` of the way from the last tick to this one. */
export const mix = (before: number, now: number, alpha: number): number => before + (now - before) * alpha;
