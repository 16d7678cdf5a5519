import { css, html, render, type TemplateResult } from 'lit';
import { type Localize, say } from '../../bindings/words.js';
import { schemeClassOf, THEME } from '../theme.js';
import { Navigation, type Steering } from './navigation.js';
import { focusVisibly, stopsIn } from './tree.js';
import { announce, choicesOf, choose, isSelect, isTextField, setValue, type TextField } from './widgets.js';

// A pad can neither type nor operate the browser's dropdown for a select. Each gets a small dialog of buttons instead.

export interface PickerOptions {
  /** The characters that the letter picker offers. Default: A to Z, the digits and a few marks. */
  readonly letters?: string;
  readonly localize?: Localize;
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-_.'1234567890";
const DIGITS = '1234567890';

const STYLES = css`
  ${THEME}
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
  draw(): TemplateResult;
  readonly shortcuts?: Steering['shortcuts'];
  closed?(): void;
}

/** What a picker may do to its dialog. */
interface Frame {
  redraw(): void;
  close(): void;
  focusLast(): void;
}

const key = (text: string, click: () => void, primary?: boolean): TemplateResult =>
  html`<button part="button" class="button ${primary ? 'primary' : ''}" @click=${click}>${text}</button>`;

function letterPicker(field: TextField, { letters, localize }: PickerOptions, frame: Frame): Picker {
  const before = field.value;
  const numeric = field.type === 'number' || field.type === 'tel' || field.inputMode === 'numeric';
  const offered = [...(letters ?? (numeric ? DIGITS : LETTERS + (field.type === 'email' ? '@+' : '')))];
  const hasCase = offered.some((letter) => letter !== letter.toLowerCase());
  let small = false;

  function write(text: string): void {
    if (text.length > field.value.length && text.length > field.maxLength && field.maxLength >= 0) return;
    setValue(field, text);
    announce(field, 'input');
    frame.redraw();
    if (field.value.length === field.maxLength) frame.focusLast();
  }
  const erase = (): void => write([...field.value].slice(0, -1).join(''));
  function shift(): void {
    small = !small;
    frame.redraw();
  }
  const cased = (letter: string): string => (small ? letter.toLowerCase() : letter);

  return {
    draw: () => html`<output part="text">${field.type === 'password' ? '•'.repeat(field.value.length) : field.value}</output>
      <div class="letters">${offered.map(cased).map((letter) => key(letter, () => write(field.value + letter)))}</div>
      <div class="actions">
        ${hasCase ? key(say(localize, small ? 'Capitals' : 'Small letters'), shift) : ''}
        ${numeric ? '' : key(say(localize, 'Space'), () => write(`${field.value} `))}
        ${key(say(localize, 'Delete'), erase)}
        ${key(say(localize, 'Done'), frame.close, true)}
      </div>`,
    shortcuts: { PadWest: erase, Backspace: erase, PadNorth: shift, PadStart: frame.close },
    closed: () => field.value === before || announce(field, 'change'),
  };
}

function optionPicker(select: HTMLSelectElement, frame: Frame): Picker {
  function draw(option: HTMLOptionElement): TemplateResult {
    const click = (): void => {
      if (!select.multiple) frame.close();
      choose(select, option);
      frame.redraw();
    };
    return html`<button
      part="button" class="button ${option.selected ? 'primary' : ''}" aria-pressed=${option.selected}
      ?autofocus=${option.selected} @click=${click}
    >${option.label}</button>`;
  }
  return { draw: () => html`<div class="options">${choicesOf(select).map(draw)}</div>` };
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
  const title = titleOf(element) || say(options.localize, isSelect(element) ? 'Choose' : 'Enter text');

  const frame: Frame = {
    redraw() {
      const scheme = schemeClassOf(host);
      render(
        html`<dialog part="dialog" class="root ${scheme}" aria-labelledby="title" @close=${frame.close}>
          <h2 part="title" id="title">${title}</h2>${picker.draw()}
        </dialog>`,
        shadow,
      );
    },
    close() {
      if (!host.isConnected) return;
      navigation.stop();
      dialog.close();
      host.remove();
      focusVisibly(element);
      picker.closed?.();
    },
    focusLast: () => focusVisibly(stopsIn(dialog).at(-1)),
  };
  const picker = isSelect(element) ? optionPicker(element, frame) : letterPicker(element, options, frame);
  // A sheet belongs to one document, and the root may be in a frame.
  const sheet = new (page.defaultView as typeof window).CSSStyleSheet();
  sheet.replaceSync(STYLES.cssText);
  shadow.adoptedStyleSheets = [sheet];
  frame.redraw();
  const dialog = shadow.querySelector('dialog') as HTMLDialogElement;
  dialog.showModal();
  const { hubs, allows } = steering;
  const navigation = new Navigation(dialog, { hubs, allows, shortcuts: picker.shortcuts, onBack: frame.close });
  return frame.close;
}
