import { html, nothing, type TemplateResult } from 'lit/html.js';
import {
  type BindingRow,
  listBindings,
  listPadSetUps,
  resetBindings,
  type Scheme,
  setUpPad,
} from '../../bindings/index.js';
import { playerOf } from '../../core/player/player.js';
import type { Device } from '../../core/source/control.js';
import { isUnknown } from '../unknown-pad.js';
import { guide } from './guide.js';
import { glyph, iconButton, line, resetButton, sections, textButton } from './markup.js';
import type { OpenMenu } from './open-menu.js';
import { lacksOpener } from './opener.js';
import { canSetUp } from './pads.js';
import { rebind, unbind } from './rebind.js';
import { drawRegion, entryLabel, labelsOf } from './regions.js';

/** An empty direction that the game has not bound either is shown only when the player asks for it. */
const isFolded = ({ unfolded }: OpenMenu, { target, controls, defaults }: BindingRow): boolean =>
  !!target.direction && !controls.length && !defaults.length && !unfolded.has(target.action);

/** Whether the player can change the action's controls of this scheme now. */
const canChange = (menu: OpenMenu, action: string, scheme: Scheme): boolean =>
  !menu.isLocked({ action }) && scheme !== 'touch' && !(scheme === 'keyboard' && menu.touchOnly);

function drawRow(menu: OpenMenu, row: BindingRow, scheme: Scheme, more: unknown): TemplateResult {
  const { input, words } = menu;
  const { target, takes, controls } = row;
  const name = words.row(input, target);
  const isFixed = menu.isLocked(target) || scheme === 'touch';
  const locked = !canChange(menu, target.action, scheme);
  const others = [...new Set(controls.flatMap(({ sharedWith }) => sharedWith.map((use) => words.row(input, use))))];
  const lack = row.missing ? words.say('Not bound') : '';
  const warning = others.length ? words.say('Shared with {action}', { action: others.join(', ') }) : lack;
  const whole = takes === 'axis' ? words.say('Whole axis') : takes === 'stick' ? words.say('Whole stick') : '';

  function chip({ sharedWith, ...entry }: BindingRow['controls'][number]): TemplateResult {
    const title = entryLabel(menu, row, entry);
    const label = words.say('{action}: {control}', { action: name, control: title });
    return html`<button
      part="binding" class="binding ${sharedWith.length ? 'shared' : ''}" title=${title}
      aria-label=${sharedWith.length ? `${label}. ${warning}` : label} aria-disabled=${locked}
      @click=${() => locked || rebind(menu, row, scheme, entry)}
      @unbind=${() => locked || unbind(menu, row, entry)}
    >${glyph(entry.control, labelsOf(menu, row))}${drawRegion(words, entry.region)}</button>`;
  }

  const add = iconButton('add', words.say('Add to {action}', { action: name }), () => rebind(menu, row, scheme));
  return line(
    [name, whole && html`<small>${whole}</small>`, warning && html`<small class="warning">${warning}</small>`],
    html`${controls.map(chip)}${isFixed ? html`<small>${words.say('Fixed')}</small>` : locked ? nothing : add}${more}`,
    row.changed && resetButton(menu, name, () => resetBindings(input, target, scheme)),
  );
}

/** The rows of one action. Its last one has the button that shows the directions that are folded away. */
function drawAction(menu: OpenMenu, rows: readonly BindingRow[], scheme: Scheme): TemplateResult[] {
  const { words } = menu;
  const { action } = rows[0].target;
  const shown = rows.filter((row) => !isFolded(menu, row));
  const canUnfold = shown.length < rows.length && canChange(menu, action, scheme);
  const label = words.say('Each direction of {action}', { action: words.name(action) });
  const more = canUnfold ? iconButton('more', label, () => menu.unfolded.add(action) && menu.announce('')) : nothing;
  if (!shown.length) return canUnfold ? [line(words.name(action), more)] : [];
  return shown.map((row) => drawRow(menu, row, scheme, row === shown.at(-1) ? more : nothing));
}

const notice = (content: unknown): TemplateResult => html`<div part="notice" class="line notice">${content}</div>`;

function drawPad(menu: OpenMenu, pad: Device): TemplateResult {
  const { input, words, options } = menu;
  const isOwn = listPadSetUps(input).includes(pad.name);
  const known = isOwn ? 'Its buttons are known.' : 'If its buttons are mixed up, set it up.';
  const state = words.say(isUnknown(playerOf(input).hubs, pad) ? 'Its buttons are not known yet.' : known);
  const wayIn = lacksOpener(input, options.openWith, pad)
    ? words.say('To open this menu, press a button that the game does not use, or hold the bottom and right buttons.')
    : '';
  return notice(html`<span class="name">${pad.name}<small>${state} ${wayIn}</small></span>
    ${textButton(words.say(isOwn ? 'Set up again' : 'Set up'), () => guide(menu, pad))}
    ${isOwn ? resetButton(menu, pad.name, () => setUpPad(input, pad.name, undefined)) : nothing}`);
}

/** The rows of each listed action that has any. */
export function rowsOf({ input, actions, options }: OpenMenu, scheme: Scheme): BindingRow[][] {
  const rows = listBindings(input, scheme, { together: options.together });
  return actions.map((name) => rows.filter(({ target }) => target.action === name)).filter(({ length }) => length);
}

export function drawBindings(menu: OpenMenu, scheme: Scheme): unknown {
  const { input, words, touchOnly } = menu;
  const actions = rowsOf(menu, scheme);
  const headed = new Set(actions.map(([row]) => row.context)).size > 1;
  const lines = actions.flatMap((rows) => {
    const heading = !headed ? '' : rows[0].context ? words.name(rows[0].context) : words.say('General');
    return drawAction(menu, rows, scheme).map((drawn) => [heading, drawn] as const);
  });
  const advice = {
    touch: !actions.length && words.say('The touch controls are fixed.'),
    pad: !menu.pads.length && words.say('Connect a gamepad, and press one of its buttons.'),
    keyboard: touchOnly && words.say('To change these, connect a keyboard and use it here.'),
  }[scheme];
  const pads = scheme === 'pad' ? menu.pads.filter(canSetUp) : [];
  const drawPads = (unknown: boolean): TemplateResult[] =>
    pads.filter((pad) => isUnknown(playerOf(input).hubs, pad) === unknown).map((pad) => drawPad(menu, pad));
  return [advice ? notice(advice) : nothing, drawPads(true), sections(lines), drawPads(false)];
}
