import type { Input, Loop } from 'tickwise';
import type { Controls } from 'tickwise/bindings';
import { type BrowserSource, fullscreen } from 'tickwise/dom';
import { actionPrompt } from 'tickwise/ui';

export function find<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** Safe to call on every frame: it leaves the page alone unless the text is new. */
export function setText(selector: string, text: string | number): void {
  const element = find(selector);
  if (element.textContent !== `${text}`) element.textContent = `${text}`;
}

/** Lays the card with this id over the game, and hides the others. */
export function showCard(id: string | false): void {
  for (const card of document.querySelectorAll('.card')) card.toggleAttribute('hidden', card.id !== id);
}

/** Fills each `data-prompt="action"` with the action's control, which follows the device in use and any rebind. */
export function fillPrompts(input: Input | Controls): void {
  for (const element of document.querySelectorAll<HTMLElement>('[data-prompt]')) {
    element.append(actionPrompt(input, element.dataset.prompt as string));
  }
}

/** A focused slider keeps the arrows from the game, so a drag ends by giving the focus up. */
export function shareKeys(slider: HTMLInputElement): void {
  slider.onpointerup = () => slider.blur();
}

/** On a phone a picture may leave part of the screen empty, and "Tap to start" must work there too. */
export function onTapBeside(act: () => void): void {
  find('.console').onclick = ({ target, currentTarget }) => {
    if (target === currentTarget) act();
  };
}

/** Adds a Fullscreen button to the header. An iPhone has no fullscreen for pages, and gets none. */
export function offerFullscreen(source: BrowserSource): void {
  if (!document.fullscreenEnabled) return;
  find('nav').insertAdjacentHTML('afterbegin', '<button type="button" id="fullscreen">Fullscreen</button>');
  find('#fullscreen').onclick = () => fullscreen(source);
}

/** On a phone the corners belong to the touch controls, so the inspector goes under the text and does not float. */
export const inspectorParent = (): HTMLElement | undefined =>
  matchMedia('(pointer: coarse)').matches ? find('aside') : undefined;

/** `?seed=7` in the address gives the same game every time. */
export function chooseSeed(otherwise: number): number {
  return Number(new URLSearchParams(location.search).get('seed') ?? otherwise) | 0;
}

/**
 * Keeps a loop paused for as long as there is any reason, so closing a menu does not resume it under a replay. Being
 * in another window is one.
 */
export function pauseFor(loop: Pick<Loop, 'pause' | 'resume'>): (reason: string, holds: boolean) => void {
  const reasons = new Set<string>();
  function pause(reason: string, holds: boolean): void {
    if (holds) reasons.add(reason);
    else reasons.delete(reason);
    if (reasons.size) loop.pause();
    else loop.resume();
  }
  addEventListener('blur', () => pause('away', true));
  // A tap does not always bring the focus back.
  for (const type of ['focus', 'pointerup']) addEventListener(type, () => reasons.has('away') && pause('away', false));
  return pause;
}
