import { keyed } from 'lit/directives/keyed.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Device } from '../../core/source/control.js';

interface Question {
  readonly title: string;
  readonly text: string;
  readonly picture?: unknown;
  /** An answer and its button's text. The first has the focus. */
  readonly choices: readonly (readonly [answer: string, text: string])[];
  /** Waits for an answer that is not one of the choices, such as a captured key. No choice has the focus then. */
  readonly listen?: (signal: AbortSignal) => Promise<string | undefined>;
  /**
   * The timeout in milliseconds. While every press is captured a pad cannot reach Cancel, so waiting is its way out.
   */
  readonly time?: number;
  /** It is given up when one of these drops out. */
  readonly devices?: readonly Device[];
}

interface Asked extends Question {
  answer(choice: string | undefined): void;
}

/** The small dialog over the menu. Each question is a promise, so a dialogue is written as plain async code. */
export class Questions {
  current: Asked | undefined;

  readonly #redraw: () => void;
  #shown: Asked | undefined;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  /** Gives the answer, or `undefined` if the player backs out. */
  ask(question: Question): Promise<string | undefined> {
    this.current?.answer(undefined);
    return new Promise((resolve) => {
      const answered = new AbortController();
      const answer = (choice: string | undefined): void => {
        if (answered.signal.aborted) return;
        answered.abort();
        clearTimeout(timer);
        this.current = undefined;
        this.#redraw();
        resolve(choice || undefined);
      };
      const timer = question.time && setTimeout(() => answer(undefined), question.time);
      this.current = { ...question, answer };
      question.listen?.(answered.signal).then(answer);
      this.#redraw();
    });
  }

  draw(): TemplateResult {
    const asked = this.current;
    const cancel = (event: Event): void => {
      event.preventDefault();
      asked?.answer(undefined);
    };
    const closed = (event: Event): unknown =>
      (event.target as HTMLDialogElement).open || this.#shown?.answer(undefined);
    return html`<dialog
      part="question" class="question" tabindex="-1" aria-labelledby="question" aria-describedby="detail"
      @cancel=${cancel} @close=${closed}
    >${asked ? keyed(asked, drawQuestion(asked)) : nothing}</dialog>`;
  }

  /** Call after each drawing. */
  sync(dialog: HTMLDialogElement): void {
    const asked = this.current;
    if (asked === this.#shown) return;
    this.#shown = asked;
    // Opening it anew makes a screen reader read the new question.
    dialog.close();
    if (!asked) return;
    dialog.showModal();
    if (asked.listen) dialog.focus();
  }
}

function drawQuestion({ title, text, picture, choices, listen, time, answer }: Asked): TemplateResult {
  const choice = ([id, label]: readonly [string, string], index: number): TemplateResult =>
    html`<button
      part="button" class="button ${index || listen ? '' : 'primary'}" @click=${() => answer(id)}
    >${label}</button>`;
  return html`<h3 id="question">${title}</h3>
    <p id="detail">${text}</p>
    ${picture}
    ${choices.length ? html`<div class="line choices">${choices.map(choice)}</div>` : nothing}
    ${time ? html`<div class="timer" .style=${`animation-duration: ${time}ms`}></div>` : nothing}`;
}
