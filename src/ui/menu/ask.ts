import { html, nothing, render } from 'lit/html.js';
import { playerOf } from '../../core/player/player.js';
import type { Device } from '../../core/source/control.js';
import { listenTo, swallow, until } from '../events.js';
import { make } from '../markup.js';
import { dropSecondClick } from '../second-click.js';
import { textButton } from './markup.js';
import type { OpenMenu } from './open-menu.js';

interface Question {
  readonly title: string;
  readonly text: string;
  readonly picture?: unknown;
  /** The English text of each button, which is also its answer. The first has the focus. */
  readonly choices: readonly string[];
  /** Waits for an answer that is not one of the choices, such as a captured key. No choice has the focus then. */
  readonly listen?: (signal: AbortSignal) => Promise<string | undefined>;
  /** The timeout in milliseconds. While every press is captured a pad cannot reach Cancel, so waiting is its way out. */
  readonly time?: number;
  /** It is given up when this drops out. */
  readonly pad?: Device;
}

/**
 * Opens a small dialog over the menu. Gives the answer, or `undefined` if the player backs out, so a dialogue is written
 * as plain async code.
 */
export function ask(menu: OpenMenu, question: Question): Promise<string | undefined> {
  const { title, text, picture, choices, listen, time, pad } = question;
  const facts = { part: 'question', tabindex: '-1', 'aria-labelledby': 'question', 'aria-describedby': 'detail' };
  const dialog = make<HTMLDialogElement>('dialog', { class: 'question', ...facts });
  const over = new AbortController();
  const { signal } = over;
  menu.dismiss?.();

  return new Promise((resolve) => {
    function answer(choice?: string): void {
      if (signal.aborted) return;
      // This comes first, so that a question that follows is open before a navigation looks at the page again.
      resolve(choice === 'Cancel' ? undefined : choice);
      over.abort();
      clearTimeout(timer);
      dialog.close();
      dialog.remove();
      menu.dismiss = undefined;
      menu.redraw();
    }
    const dismiss = (): void => answer();
    const timer = time && setTimeout(dismiss, time);
    menu.dismiss = dialog.onclose = dismiss;
    for (const hub of playerOf(menu.input).hubs) {
      until(signal, hub.listen({ plugged: (device) => device !== pad || device.connected || dismiss() }));
    }
    // The Enter that opened "Press a key" may still be down, and its key repeat must not be captured.
    if (listen) listenTo(dialog, 'keydown', (event: KeyboardEvent) => event.repeat && swallow(event));
    // Skip stays where it is from one question to the next, and can be clicked as fast as the player likes.
    dialog.onpointerdown = (event) => dropSecondClick(event, (isOther) => signal.aborted && isOther);

    const buttons = choices.map((choice, at) =>
      textButton(menu.words.say(choice), () => answer(choice), !at && !listen),
    );
    const content = html`<h3 id="question">${title}</h3>
      <p id="detail">${text}</p>
      ${picture}
      ${buttons.length ? html`<div class="line choices">${buttons}</div>` : nothing}
      ${time ? html`<div class="timer" .style=${`animation-duration: ${time}ms`}></div>` : nothing}`;
    render(content, dialog);
    menu.box.appendChild(dialog).showModal();
    if (listen) dialog.focus();
    listen?.(signal).then(answer);
  });
}
