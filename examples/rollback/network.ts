import { find, setText } from '../shared/page.js';

const OUTAGE = 1500;
let cutUntil = 0;

const setting = (id: string): number => find<HTMLInputElement>(`#${id}`).valueAsNumber;

/** A bad network, as the sliders set it. With jitter, packets overtake one another. */
export function travel(arrive: () => void): void {
  if (performance.now() < cutUntil || Math.random() * 100 < setting('loss')) return;
  setTimeout(arrive, setting('delay') + (2 * Math.random() - 1) * setting('jitter'));
}

export function furnishNetwork(): void {
  function show(): void {
    setText('#delay + span', `${setting('delay')} ms`);
    setText('#jitter + span', `±${setting('jitter')} ms`);
    setText('#loss + span', `${setting('loss')}%`);
  }
  find('#network').addEventListener('input', show);
  show();
  find('#cut').addEventListener('click', () => {
    cutUntil = performance.now() + OUTAGE;
  });
}
