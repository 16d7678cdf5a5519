import type { Input, Source } from 'tickwise';
import type { Controls } from 'tickwise/bindings';
import { type BrowserSource, fullscreen } from 'tickwise/dom';
import { actionPrompt, navigate } from 'tickwise/ui';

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

/** Gives a card a button for each choice. Being HTML they work by mouse and touch, and `navigate` adds keys and pads. */
export function addChoices(id: string, source: Source, choices: Record<string, () => void>, onBack?: () => void): void {
  const buttons = Object.entries(choices).map(([textContent, onclick], index) =>
    Object.assign(document.createElement('button'), { textContent, onclick, autofocus: index === 0 }),
  );
  find(`#${id}`).append(...buttons);
  navigate(find(`#${id}`), source, { onBack });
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
