import { html, type TemplateResult } from 'lit/html.js';
import {
  type BindingRow,
  type BindOptions,
  bindControl,
  captureControl,
  controlLabel,
  type Entry,
  type Scheme,
  type Use,
  unbindControl,
  waysToResolve,
} from '../../bindings/index.js';
import { findControl } from '../../core/controls/catalog.js';
import type { ButtonControl } from '../../core/controls/names.js';
import { allActions } from '../../core/player/actions.js';
import { hasDevice } from '../../core/player/devices.js';
import { type ManualSource, manual } from '../../core/source/manual.js';
import type { Context } from './context.js';
import { glyph } from './markup.js';
import { lacks } from './pads.js';
import { entryLabel } from './regions.js';

/** In the order of `MouseEvent.button`. */
const MOUSE_BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight', 'MouseBack', 'MouseForward'] as const;

/**
 * The menu covers the game's element, so the source gets no mouse events. This area captures clicks and the wheel
 * instead.
 */
function mousePatch(mouse: ManualSource, text: string): TemplateResult {
  let armed = false;
  const arm = (event: PointerEvent): void => {
    armed = event.pointerType === 'mouse';
  };
  // Capture on mouseup. On mousedown the dialog would close, and the rest of the click would hit the menu beneath.
  const click = (event: MouseEvent): void => {
    if (armed && MOUSE_BUTTONS[event.button]) mouse.press(MOUSE_BUTTONS[event.button]);
  };
  const turn = (event: WheelEvent): void => {
    event.preventDefault();
    if (event.deltaY) mouse.press(event.deltaY < 0 ? 'WheelUp' : 'WheelDown');
  };
  return html`<div part="mouse" class="mouse" @pointerdown=${arm} @mouseup=${click} @wheel=${turn}>${text}</div>`;
}

/** What opens the menu cannot be given to an action, unless the game itself has done so. */
function reserved({ input, options }: Context): ButtonControl[] {
  const defaults = JSON.stringify(allActions(input).map(({ definition }) => definition.bindings));
  return ['Escape', 'BrowserBack', ...options.openWith.filter((control) => !defaults.includes(`"${control}"`))];
}

const deviceOf = (chord: string): string | undefined => findControl(chord.split('+').at(-1) as string)?.device;

const WANTED = {
  button: 'Press a button on the gamepad.',
  axis: 'Move a stick or pull a trigger.',
  stick: 'Move a stick.',
};

/** Says how to back out, in terms of what the player has in hand. */
function howToCancel({ input, words, labels, using, pad }: Context, cancelWith: readonly string[]): string {
  if (using === 'touch') return '';
  if (using !== 'pad') return words.say('To cancel, press Esc or wait.');
  const control = cancelWith.find((name) => deviceOf(name) === 'pad' && !(pad && lacks(input, pad, name)));
  return control
    ? words.say('To cancel, press {control} or wait.', { control: controlLabel(control, labels) })
    : words.say('To cancel, wait.');
}

function askForControl(context: Context, row: BindingRow, scheme: Scheme, old?: Entry): Promise<string | undefined> {
  const { input, words, using } = context;
  const as = row.takes as keyof typeof WANTED;
  const onPad = scheme === 'pad';
  const hasKeys = hasDevice(input, 'keyboard');
  const mouse = manual({ kind: 'mouse' });
  const cancelWith = [...(onPad ? [] : ['PadEast' as const]), ...reserved(context)];
  const wanted = onPad ? words.say(WANTED[as]) : hasKeys ? words.say('Press a key.') : '';
  const patch = (): TemplateResult =>
    mousePatch(mouse, words.say(hasKeys ? 'Or click or scroll here' : 'Click or scroll here'));
  const buttons = [...(old ? [['remove', words.say('Remove')] as const] : []), ['', words.say('Cancel')] as const];
  return context.questions.ask({
    title: words.row(input, row.target),
    text: `${wanted} ${howToCancel(context, cancelWith)}`.trim(),
    picture: !onPad && hasDevice(input, 'mouse') ? patch() : undefined,
    // A pad gets no Remove or Cancel button, since each of its presses is captured.
    choices: using === 'pad' ? [] : buttons,
    time: 10_000,
    devices: using === 'pad' && context.pad ? [context.pad] : [],
    listen: (signal) => captureControl(input, { source: mouse, as, scheme, cancelWith, signal }),
  });
}

function askToResolve(
  context: Context,
  row: BindingRow,
  wanted: Entry,
  rivals: Use[],
  old?: Entry,
): Promise<string | undefined> {
  const { input, words } = context;
  const action = [...new Set(rivals.map((rival) => words.row(input, rival)))].join(', ');
  const values = { control: entryLabel(context, row, wanted), action };
  const locked = rivals.some(context.isLocked);
  const ways = locked ? [] : waysToResolve(input, row.target, rivals, old);
  const takes = ways.includes('replace');
  const offered = [
    [ways.includes('swap'), 'swap', 'Swap'],
    [takes, 'replace', 'Replace'],
    // If the control cannot be taken, Cancel goes first, so that a hasty Enter does not choose "Keep both".
    [!takes, '', 'Cancel'],
    [!locked, 'allow', 'Keep both'],
    [takes, '', 'Cancel'],
  ] as const;
  return context.questions.ask({
    title: words.row(input, row.target),
    text: words.say(takes ? '{control} is in use for {action}.' : '{control} is kept for {action}.', values),
    picture: html`<div class="picture">${glyph(wanted.control, { ...context.labels, click: row.takes === 'button' })}</div>`,
    choices: offered.filter(([shown]) => shown).map(([, answer, text]) => [answer, words.say(text)]),
  });
}

function report(context: Context, sentence: string, row: BindingRow, entry: Entry): void {
  const { input, words } = context;
  const control = entryLabel(context, row, entry);
  context.announce(words.say(sentence, { action: words.row(input, row.target), control }));
}

export function unbind(context: Context, row: BindingRow, entry: Entry): void {
  unbindControl(context.input, row.target, entry);
  report(context, '{control} is removed from {action}.', row, entry);
}

/** If the action's mouse binding has a screen region, a new mouse button gets the same region. */
function withRegion({ defaults }: BindingRow, control: string, old?: Entry): Entry {
  const model = [old, ...defaults].find((entry) => entry?.region && deviceOf(entry.control) === deviceOf(control));
  return model ? { control, region: model.region } : { control };
}

/** Asks for a control to take the place of `old`, or to be added, and then about any conflict. */
export async function rebind(context: Context, row: BindingRow, scheme: Scheme, old?: Entry): Promise<void> {
  const { input, options } = context;
  const unchanged = (): void => context.announce(context.words.say('Nothing is changed.'));
  const control = await askForControl(context, row, scheme, old);
  if (!control) return unchanged();
  if (control === 'remove') return unbind(context, row, old as Entry);

  const wanted = withRegion(row, control, old);
  const how = { replaces: old, together: options.together };
  const rivals = control === old?.control ? [] : bindControl(input, row.target, wanted, how);
  if (rivals.length) {
    const resolve = await askToResolve(context, row, wanted, rivals, old);
    if (!resolve) return unchanged();
    bindControl(input, row.target, wanted, { ...how, resolve: resolve as BindOptions['resolve'] });
  }
  report(context, '{action} is now {control}.', row, wanted);
}
