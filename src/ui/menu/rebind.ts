import { html, type TemplateResult } from 'lit/html.js';
import {
  type BindingRow,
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
import { ask } from './ask.js';
import { glyph } from './markup.js';
import type { OpenMenu } from './open-menu.js';
import { lacks } from './pads.js';
import { entryLabel, labelsOf } from './regions.js';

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
function reserved({ input, options }: OpenMenu): ButtonControl[] {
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
function howToCancel({ input, words, labels, using, pad }: OpenMenu, cancelWith: readonly string[]): string {
  if (using === 'touch') return '';
  if (using !== 'pad') return words.say('To cancel, press Esc or wait.');
  const control = cancelWith.find((name) => deviceOf(name) === 'pad' && !(pad && lacks(input, pad, name)));
  return control
    ? words.say('To cancel, press {control} or wait.', { control: controlLabel(control, labels) })
    : words.say('To cancel, wait.');
}

function askForControl(menu: OpenMenu, row: BindingRow, scheme: Scheme, old?: Entry): Promise<string | undefined> {
  const { input, words, using } = menu;
  const as = row.takes as keyof typeof WANTED;
  const onPad = scheme === 'pad';
  const hasKeys = hasDevice(input, 'keyboard');
  const mouse = manual({ kind: 'mouse' });
  const cancelWith = [...(onPad ? [] : ['PadEast' as const]), ...reserved(menu)];
  const wanted = onPad ? words.say(WANTED[as]) : hasKeys ? words.say('Press a key.') : '';
  const orClick = hasKeys ? 'Or click or scroll here' : 'Click or scroll here';
  return ask(menu, {
    title: words.row(input, row.target),
    text: `${wanted} ${howToCancel(menu, cancelWith)}`.trim(),
    picture: !onPad && hasDevice(input, 'mouse') ? mousePatch(mouse, words.say(orClick)) : undefined,
    // A pad gets no Remove or Cancel button, since each of its presses is captured.
    choices: using === 'pad' ? [] : old ? ['Remove', 'Cancel'] : ['Cancel'],
    time: 10_000,
    pad: using === 'pad' ? menu.pad : undefined,
    listen: (signal) => captureControl(input, { source: mouse, as, scheme, cancelWith, signal }),
  });
}

const RESOLVES = { Swap: 'swap', Replace: 'replace', 'Keep both': 'allow' } as const;

/** What the status line and a conflict's question say of a control in a row. */
const valuesOf = (menu: OpenMenu, row: BindingRow, entry: Entry): Record<string, string> => ({
  action: menu.words.row(menu.input, row.target),
  control: entryLabel(menu, row, entry),
});

async function askToResolve(menu: OpenMenu, row: BindingRow, wanted: Entry, rivals: Use[], old?: Entry) {
  const { input, words } = menu;
  const { action: title, control } = valuesOf(menu, row, wanted);
  const action = [...new Set(rivals.map((rival) => words.row(input, rival)))].join(', ');
  const locked = rivals.some((rival) => menu.isLocked(rival));
  const ways = locked ? [] : waysToResolve(input, row.target, rivals, old);
  const takes = ways.includes('replace');
  // If the control cannot be taken, Cancel goes first, so that a hasty Enter does not choose "Keep both".
  const others = locked ? ['Cancel'] : takes ? ['Replace', 'Keep both', 'Cancel'] : ['Cancel', 'Keep both'];
  const sentence = takes ? '{control} is in use for {action}.' : '{control} is kept for {action}.';
  const answer = await ask(menu, {
    title,
    text: words.say(sentence, { control, action }),
    picture: html`<div class="picture">${glyph(wanted.control, labelsOf(menu, row))}</div>`,
    choices: ways.includes('swap') ? ['Swap', ...others] : others,
  });
  return RESOLVES[answer as keyof typeof RESOLVES];
}

export function unbind(menu: OpenMenu, row: BindingRow, entry: Entry): void {
  unbindControl(menu.input, row.target, entry);
  menu.announce('{control} is removed from {action}.', valuesOf(menu, row, entry));
}

/** If the action's mouse binding has a screen region, a new mouse button gets the same region. */
function withRegion({ defaults }: BindingRow, control: string, old?: Entry): Entry {
  const model = [old, ...defaults].find((entry) => entry?.region && deviceOf(entry.control) === deviceOf(control));
  return model ? { control, region: model.region } : { control };
}

/** Asks for a control to take the place of `old`, or to be added, and then about any conflict. */
export async function rebind(menu: OpenMenu, row: BindingRow, scheme: Scheme, old?: Entry): Promise<void> {
  const { input, options } = menu;
  const control = await askForControl(menu, row, scheme, old);
  if (!control) return menu.announce('Nothing is changed.');
  if (control === 'Remove') return unbind(menu, row, old as Entry);

  const wanted = withRegion(row, control, old);
  const how = { replaces: old, together: options.together };
  const rivals = control === old?.control ? [] : bindControl(input, row.target, wanted, how);
  if (rivals.length) {
    const resolve = await askToResolve(menu, row, wanted, rivals, old);
    if (!resolve) return menu.announce('Nothing is changed.');
    bindControl(input, row.target, wanted, { ...how, resolve });
  }
  menu.announce('{action} is now {control}.', valuesOf(menu, row, wanted));
}
