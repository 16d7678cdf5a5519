import { html, type TemplateResult } from 'lit';
import { capture } from '../../bindings/capture.js';
import { bindControl, canSwap, substitute, type Use } from '../../bindings/conflicts.js';
import { controlLabel } from '../../bindings/labels.js';
import { actionOf, allActions, canonical, type Row, type Scheme } from '../../bindings/rows.js';
import type { ButtonControl } from '../../core/controls/names.js';
import { mapperOf } from '../../core/mapper/index.js';
import { type ManualSource, manual } from '../../core/source/manual.js';
import { hubOf } from '../../core/source/source.js';
import { glyphs } from '../glyphs.js';
import { type Context, isLocked, labelsFor } from './context.js';

/** In the order of `MouseEvent.button`. */
const MOUSE_BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight', 'MouseBack', 'MouseForward'] as const;

/** The menu covers the game's element, so its source cannot hear the mouse. This patch stands in for it. */
function mousePatch(mouse: ManualSource, text: string): TemplateResult {
  let armed = false;
  const arm = (event: PointerEvent): void => {
    armed = event.pointerType === 'mouse';
  };
  // On the way up, so that no part of the click falls on the menu beneath.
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
  const defaults = canonical(allActions(input).map(({ slot }) => slot.definition.bindings));
  return ['Escape', ...options.openWith.filter((control) => !defaults.includes(`"${control}"`))];
}

const WANTED = {
  button: 'Press a button on the gamepad.',
  axis: 'Move a stick or pull a trigger.',
  stick: 'Move a stick.',
};

function askForControl(context: Context, row: Row, scheme: Scheme, old?: string): Promise<string | undefined> {
  const { input, words } = context;
  const { takes } = actionOf(input, row.action).slot.definition.type;
  const as = row.direction ? 'button' : (takes as keyof typeof WANTED);
  const onPad = scheme === 'pad';
  const mouse = manual({ kind: 'mouse' });
  const hubs = [...mapperOf(input).hubs, hubOf(mouse)];
  const devices = input.devices && [...input.devices, ...mouse.devices];
  const cancelWith = [...reserved(context), ...(onPad ? [] : ['PadEast' as const])];
  return context.questions.ask({
    title: words.row(row),
    text: `${words.say(onPad ? WANTED[as] : 'Press a key.')} ${words.say('To cancel, press Esc or wait.')}`,
    picture: onPad ? undefined : mousePatch(mouse, words.say('Or click or scroll here')),
    choices: [...(old ? [['remove', words.say('Remove')] as const] : []), ['', words.say('Cancel')]],
    time: 10_000,
    listen: (signal) => capture(hubs, devices, { as, scheme, cancelWith, signal }),
  });
}

function askToResolve(
  context: Context,
  row: Row,
  control: string,
  rivals: Use[],
  old?: string,
): Promise<string | undefined> {
  const { input, words } = context;
  const labels = labelsFor(context, row);
  const values = { control: controlLabel(control, labels), action: rivals.map(words.row).join(', ') };
  const locked = rivals.some((rival) => isLocked(context, rival.action));
  const swaps = old !== control && rivals.every((rival) => canSwap(input, row, old, rival));
  const choices = [
    ...(swaps ? [['swap', words.say('Swap')] as const] : []),
    ['replace', words.say('Replace')] as const,
    ['allow', words.say('Keep both')] as const,
  ];
  return context.questions.ask({
    title: words.row(row),
    text: words.say(locked ? '{control} is kept for {action}.' : '{control} is in use for {action}.', values),
    picture: html`<div class="picture">${glyphs(control, labels)}</div>`,
    choices: [...(locked ? [] : choices), ['', words.say('Cancel')]],
  });
}

function report(context: Context, sentence: string, row: Row, control: string): void {
  const { words } = context;
  const label = controlLabel(control, labelsFor(context, row));
  context.announce(words.say(sentence, { action: words.row(row), control: label }));
}

export function unbind(context: Context, row: Row, control: string): void {
  substitute(context.input, row, control);
  report(context, '{control} is removed from {action}.', row, control);
}

/** Asks for a control to take the place of `old`, or to be added, and then about any conflict. */
export async function rebind(context: Context, row: Row, scheme: Scheme, old?: string): Promise<void> {
  const { input, options } = context;
  const control = await askForControl(context, row, scheme, old);
  if (!control) return context.announce(context.words.say('Nothing is changed.'));
  if (control === 'remove') return unbind(context, row, old as string);

  const how = { replaces: old, together: options.together };
  const rivals = control === old ? [] : bindControl(input, row, control, how);
  if (rivals.length) {
    const resolve = await askToResolve(context, row, control, rivals, old);
    if (!resolve) return context.announce(context.words.say('Nothing is changed.'));
    bindControl(input, row, control, { ...how, resolve: resolve as 'swap' | 'replace' | 'allow' });
  }
  report(context, '{action} is now {control}.', row, control);
}
