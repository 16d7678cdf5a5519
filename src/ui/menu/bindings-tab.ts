import { html, nothing, type TemplateResult } from 'lit';
import { type Conflict, findConflicts } from '../../bindings/conflicts.js';
import { forgetMappings, isSetUp } from '../../bindings/pads.js';
import {
  canonical,
  currentRows,
  defaultRows,
  type Entry,
  inScheme,
  type Row,
  resetList,
  type Scheme,
  sameRow,
} from '../../bindings/rows.js';
import { onlySideOf } from '../../bindings/wording.js';
import type { Direction } from '../../core/kind.js';
import type { ActionBindings } from '../../core/mapper/index.js';
import type { Device } from '../../core/source/control.js';
import { glyphs } from '../glyphs.js';
import { type Context, canPress, isLocked, labelsFor } from './context.js';
import { guide } from './guide.js';
import { iconButton, resetButton, sections } from './markup.js';
import { lacksOpener } from './opener.js';
import { canSetUp, isUnknown } from './pads.js';
import { rebind, unbind } from './rebind.js';
import { drawRegion, entryLabel } from './regions.js';

const WHOLES: Record<string, string> = { axis: 'Whole axis', stick: 'Whole stick' };

/** The other rows that a control of this one also presses. Another input may have a row of the same name. */
const sharers = (conflicts: readonly Conflict[], row: Row, control: string): Row[] =>
  conflicts.flatMap(({ between }) =>
    between.filter((_, index) => {
      const own = between[1 - index];
      return !own.input && sameRow(own, row) && own.control === control;
    }),
  );

function drawRow(
  context: Context,
  action: ActionBindings,
  row: Row,
  scheme: Scheme,
  conflicts: Conflict[],
): TemplateResult {
  const { input, words } = context;
  const name = words.row(row);
  const labels = labelsFor(context, row);
  const all = currentRows(action).get(row.direction);
  const usable = (bound: readonly Entry[] | undefined): Entry[] =>
    inScheme(bound, scheme).filter(({ control }) => canPress(input, control));
  const entries = usable(all);
  const defaults = inScheme(defaultRows(action).get(row.direction), scheme);
  const isFixed = isLocked(context, row) || scheme === 'touch';
  const locked = isFixed || (scheme === 'keyboard' && context.touchOnly);
  const rivals = entries.flatMap(({ control }) => sharers(conflicts, row, control));
  // Do not warn "Not bound" for a direction whose whole stick is bound, or the other way round.
  const served = [...currentRows(action)].some(
    ([direction, bound]) => (!direction || !row.direction || direction === row.direction) && usable(bound).length,
  );
  const lack = defaults.length && !served ? words.say('Not bound') : '';
  const others = [...new Set(rivals.map(words.row))].join(', ');
  const warning = others ? words.say('Shared with {action}', { action: others }) : lack;

  const whole = row.direction ? '' : (WHOLES[action.slot.definition.type.takes ?? ''] ?? '');

  function chip(entry: Entry): TemplateResult {
    const { control, region } = entry;
    const title = entryLabel(words, entry, labels);
    const shared = sharers(conflicts, row, control).length > 0;
    const label = words.say('{action}: {control}', { action: name, control: title });
    return html`<button
      part="binding" class="binding ${shared ? 'shared' : ''}" title=${title}
      aria-label=${shared ? `${label}. ${warning}` : label} aria-disabled=${locked}
      @click=${() => locked || rebind(context, row, scheme, entry)}
      @unbind=${() => locked || unbind(context, row, entry)}
    >${glyphs(control, labels)}${drawRegion(words, region)}</button>`;
  }

  const reset = (): void => resetList(input, row, scheme);
  const add = iconButton('add', words.say('Add to {action}', { action: name }), () => rebind(context, row, scheme));
  return html`<li part="row" class="line row">
    <span class="name">
      ${name}
      ${whole && html`<small>${words.say(whole)}</small>`}
      ${warning && html`<small class="warning">${warning}</small>`}
    </span>
    <span class="controls">
      ${entries.map(chip)}
      ${isFixed ? html`<small>${words.say('Fixed')}</small>` : locked ? nothing : add}
    </span>
    <span class="end">${canonical(inScheme(all, scheme)) === canonical(defaults) ? nothing : resetButton(context, name, reset)}</span>
  </li>`;
}

const notice = (content: unknown): TemplateResult => html`<div part="notice" class="line notice">${content}</div>`;

/** How to open the menu from a pad that has no button for it. */
const wayIn = ({ input, options, words }: Context, pad: Device): string =>
  lacksOpener(input, options.openWith, pad)
    ? words.say('To open this menu, press a button that the game does not use, or hold the bottom and right buttons.')
    : '';

function drawPad(context: Context, pad: Device): TemplateResult {
  const { input, words } = context;
  const isOwn = isSetUp(input, pad.name);
  const known = isOwn ? 'Its buttons are known.' : 'If its buttons are mixed up, set it up.';
  const state = words.say(isUnknown(input, pad) ? 'Its buttons are not known yet.' : known);
  return notice(html`<span class="name">${pad.name}<small>${state} ${wayIn(context, pad)}</small></span>
    <button part="button" class="button" @click=${() => guide(context, pad)}>${words.say(isOwn ? 'Set up again' : 'Set up')}</button>
    ${isOwn ? resetButton(context, pad.name, () => forgetMappings(input, [pad.name])) : nothing}`);
}

type Line = readonly [ActionBindings, Row];

/** A row for each button and each direction, and on a pad one more for a whole stick or axis. */
function rowsOf({ actions }: Context, scheme: Scheme): Line[] {
  return actions.flatMap((action) => {
    const { name, lanes, definition } = action.slot;
    const isBindable = lanes || (definition.type.directions && definition.bindings.length);
    const side = onlySideOf(action);
    const offered = (direction: Direction | undefined): boolean =>
      side ? direction === side : !!direction || scheme === 'pad' || lanes === 1;
    return [...currentRows(action)]
      .filter(([direction, entries]) => {
        const isBound = inScheme(entries, scheme).length > 0;
        return scheme === 'touch' ? isBound : isBindable && (isBound || offered(direction));
      })
      .map(([direction]): Line => [action, { action: name, direction }]);
  });
}

export const touchRows = (context: Context): Line[] => rowsOf(context, 'touch');

/** What the player must know before the rows. */
function adviceFor({ pads, touchOnly }: Context, scheme: Scheme, rows: readonly Line[]): string | false {
  if (scheme === 'touch') return !rows.length && 'The touch controls are fixed.';
  if (scheme === 'pad') return !pads.length && 'Connect a gamepad, and press one of its buttons.';
  return touchOnly && 'To change these, connect a keyboard and use it here.';
}

export function drawBindings(context: Context, scheme: Scheme): unknown {
  const { input, options, words } = context;
  const conflicts = findConflicts(input, { together: options.together }).filter(({ byDefault }) => !byDefault);
  const rows = rowsOf(context, scheme);
  const headed = new Set(rows.map(([{ slot }]) => slot.options.context)).size > 1;
  const lines = rows.map(([action, row]) => {
    const { context: name } = action.slot.options;
    const heading = !headed ? '' : name ? words.name(name) : words.say('General');
    return [heading, drawRow(context, action, row, scheme, conflicts)] as const;
  });
  const advice = adviceFor(context, scheme, rows);
  const pads = scheme === 'pad' ? context.pads.filter(canSetUp) : [];
  const drawPads = (unknown: boolean): TemplateResult[] =>
    pads.filter((pad) => isUnknown(input, pad) === unknown).map((pad) => drawPad(context, pad));
  return [advice ? notice(words.say(advice)) : nothing, drawPads(true), sections(lines), drawPads(false)];
}
