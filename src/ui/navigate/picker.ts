import { type TextOptions, wordsFor } from '../../bindings/index.js';
import { addStyles, make } from '../markup.js';
import { schemeClassOf, THEME } from '../theme.js';
import type { Steering } from './navigation.js';
import { steer } from './steer.js';
import { focusVisibly } from './tree.js';
import { announce, choicesOf, choose, isSelect, isTextField, setValue, type TextField } from './widgets.js';

// A pad can neither type nor operate the browser's dropdown for a select. Each gets a small dialog of buttons instead.

export interface PickerOptions {
  /** The characters that the letter picker offers. Default: A to Z, the digits and a few marks. */
  readonly letters?: string;
  readonly localize?: TextOptions['localize'];
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-_.'1234567890";
const DIGITS = '1234567890';

const STYLES = `
  dialog { width: max-content; max-width: calc(100% - 1em); gap: 0.6em; padding: 1em; }
  h2 { font-size: 0.9em; color: var(--muted); overflow-wrap: anywhere; }
  output {
    display: block; width: 0; min-width: 100%; padding: 0.3em 0.5em; border-bottom: 2px solid var(--line);
    font-size: 1.4em; white-space: pre-wrap; overflow-wrap: anywhere;
  }
  output::after { content: '\\200b'; border-inline-end: 2px solid var(--accent); }
  .letters { display: grid; grid-template-columns: repeat(10, minmax(0, 2.75em)); gap: 0.25em; }
  .letters .button { min-width: 0; padding: 0; }
  .actions { display: flex; flex-wrap: wrap; gap: 0.25em; }
  .actions .button { flex: 1; min-width: max-content; }
  .options { display: grid; gap: 0.25em; min-width: 12em; margin: -0.25em; padding: 0.25em; overflow-y: auto; }
  button:focus { outline: 2px solid var(--accent); outline-offset: 1px; }
`;

interface Picker {
  readonly content: readonly Element[];
  readonly shortcuts?: Steering['shortcuts'];
  closed?(): void;
}

const key = (text: string, onclick: () => void, style = 'button'): HTMLElement =>
  Object.assign(make('button', { part: 'button', class: style }, text), { onclick });

function letterPicker(field: TextField, { letters, localize }: PickerOptions, close: () => void): Picker {
  const { say } = wordsFor({ localize });
  const before = field.value;
  const numeric = field.type === 'number' || field.type === 'tel' || field.inputMode === 'numeric';
  const offered = [...(letters ?? (numeric ? DIGITS : LETTERS + (field.type === 'email' ? '@+' : '')))];
  const hasCase = offered.some((letter) => letter !== letter.toLowerCase());
  let small = false;
  const cased = (letter: string): string => (small ? letter.toLowerCase() : letter);
  const output = make('output', { part: 'text' });
  const keys = offered.map((letter) => key(letter, () => write(field.value + cased(letter))));
  const shiftKey = key('', shift);
  const done = key(say('Done'), close, 'button primary');

  function draw(): void {
    output.textContent = field.type === 'password' ? '•'.repeat(field.value.length) : field.value;
    for (const [index, letter] of offered.entries()) keys[index].textContent = cased(letter);
    shiftKey.textContent = say(small ? 'Capitals' : 'Small letters');
  }
  function write(text: string): void {
    if (text.length > field.value.length && text.length > field.maxLength && field.maxLength >= 0) return;
    setValue(field, text);
    announce(field, 'input');
    draw();
    if (field.value.length === field.maxLength) focusVisibly(done);
  }
  const erase = (): void => write([...field.value].slice(0, -1).join(''));
  function shift(): void {
    small = !small;
    draw();
  }

  const actions = [
    ...(hasCase ? [shiftKey] : []),
    ...(numeric ? [] : [key(say('Space'), () => write(`${field.value} `))]),
    key(say('Delete'), erase),
    done,
  ];
  draw();
  return {
    content: [output, make('div', { class: 'letters' }, ...keys), make('div', { class: 'actions' }, ...actions)],
    shortcuts: { PadWest: erase, Backspace: erase, PadNorth: shift, PadStart: close },
    closed: () => field.value === before || announce(field, 'change'),
  };
}

function optionPicker(select: HTMLSelectElement, close: () => void): Picker {
  const choices = choicesOf(select);
  const keys = choices.map((option) =>
    key(option.label, () => {
      if (!select.multiple) close();
      choose(select, option);
      draw();
    }),
  );
  function draw(): void {
    for (const [index, { selected }] of choices.entries()) {
      keys[index].autofocus = keys[index].classList.toggle('primary', selected);
      keys[index].setAttribute('aria-pressed', `${selected}`);
    }
  }
  draw();
  return { content: [make('div', { class: 'options' }, ...keys)] };
}

function titleOf(element: TextField | HTMLSelectElement): string {
  // A label's text includes the options of a select that lies inside it.
  const parts = [...(element.labels?.[0]?.childNodes ?? [])].filter((node) => !node.contains(element));
  const label = parts
    .map((node) => node.textContent)
    .join('')
    .trim();
  return element.getAttribute('aria-label') || label || element.getAttribute('placeholder') || '';
}

/** Opens the picker for an element that needs one, and returns what closes it. */
export function pick(element: HTMLElement, steering: Steering, options: PickerOptions): (() => void) | undefined {
  if (!isSelect(element) && (!isTextField(element) || element.readOnly)) return undefined;
  const page = element.ownerDocument;
  const host = page.body.appendChild(page.createElement('tickwise-picker'));
  const shadow = host.attachShadow({ mode: 'open' });
  const title = titleOf(element) || wordsFor(options).say(isSelect(element) ? 'Choose' : 'Enter text');
  const over = new AbortController();

  function close(): void {
    if (over.signal.aborted) return;
    over.abort();
    dialog.close();
    host.remove();
    focusVisibly(element);
    closed?.();
  }

  const picker = isSelect(element) ? optionPicker(element, close) : letterPicker(element, options, close);
  const { content, shortcuts, closed } = picker;
  const heading = make('h2', { part: 'title', id: 'title' }, title);
  const facts = { part: 'dialog', class: `root ${schemeClassOf(host)}`, 'aria-labelledby': 'title' };
  const dialog = shadow.appendChild(make<HTMLDialogElement>('dialog', facts, heading, ...content));
  addStyles(shadow, THEME + STYLES);
  dialog.onclose = close;
  dialog.showModal();
  steer(dialog, { ...steering, shortcuts, onBack: close }, over.signal);
  return close;
}
