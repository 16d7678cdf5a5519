import { html, nothing, type TemplateResult } from 'lit';
import { type Conflict, findConflicts } from '../../bindings/conflicts.js';
import { controlLabel } from '../../bindings/labels.js';
import {
  canonical,
  currentRows,
  defaultRows,
  type Entry,
  inScheme,
  type Row,
  SCHEMES,
  type Scheme,
  sameRow,
  writeRow,
} from '../../bindings/rows.js';
import type { Direction } from '../../core/kind.js';
import type { ActionBindings } from '../../core/mapper/index.js';
import type { Device } from '../../core/source/control.js';
import { glyphs } from '../glyphs.js';
import { onlySideOf } from '../wording.js';
import { type Context, isLocked, labelsFor } from './context.js';
import { guide, isUnknown, needsMapping } from './guide.js';
import { iconButton, resetButton, sections } from './markup.js';
import { rebind, unbind } from './rebind.js';

const WHOLES: Record<string, string> = { axis: 'Whole axis', stick: 'Whole stick' };

/** The other rows that a control of this one also presses. */
const sharers = (conflicts: readonly Conflict[], row: Row, control: string): Row[] =>
  conflicts.flatMap(({ between }) =>
    between.filter((_, index) => sameRow(between[1 - index], row) && between[1 - index].control === control),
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
  const entries = inScheme(all, scheme);
  const defaults = inScheme(defaultRows(action).get(row.direction), scheme);
  const locked = isLocked(context, row.action);
  const rivals = entries.flatMap(({ control }) => sharers(conflicts, row, control));
  // A whole stick serves its directions, and they serve it.
  const served = [...currentRows(action)].some(
    ([direction, bound]) =>
      (!direction || !row.direction || direction === row.direction) && inScheme(bound, scheme).length,
  );
  const lack = defaults.length && !served ? words.say('Not bound') : '';
  const others = [...new Set(rivals.map(words.row))].join(', ');
  const warning = others ? words.say('Shared with {action}', { action: others }) : lack;

  const whole = row.direction ? '' : (WHOLES[action.slot.definition.type.takes ?? ''] ?? '');

  function chip({ control }: Entry): TemplateResult {
    const shared = sharers(conflicts, row, control).length > 0;
    const label = words.say('{action}: {control}', { action: name, control: controlLabel(control, labels) });
    return html`<button
      part="binding" class="binding ${shared ? 'shared' : ''}" title=${controlLabel(control, labels)}
      aria-label=${shared ? `${label}. ${warning}` : label} aria-disabled=${locked}
      @click=${() => locked || rebind(context, row, scheme, control)}
      @unbind=${() => locked || unbind(context, row, control)}
    >${glyphs(control, labels)}</button>`;
  }

  const reset = (): void =>
    writeRow(
      input,
      row,
      SCHEMES.flatMap((one) => (one === scheme ? defaults : inScheme(all, one))),
    );
  const add = iconButton('add', words.say('Add to {action}', { action: name }), () => rebind(context, row, scheme));
  return html`<li part="row" class="line row">
    <span class="name">
      ${name}
      ${whole && html`<small>${words.say(whole)}</small>`}
      ${warning && html`<small class="warning">${warning}</small>`}
    </span>
    <span class="controls">
      ${entries.map(chip)}
      ${locked ? html`<small>${words.say('Fixed')}</small>` : add}
    </span>
    <span class="end">${canonical(entries) === canonical(defaults) ? nothing : resetButton(context, name, reset)}</span>
  </li>`;
}

function drawPad(context: Context, pad: Device): TemplateResult {
  const { input, words } = context;
  const [state, offer] = isUnknown(input, pad)
    ? ['Its buttons are not known yet.', 'Set up']
    : ['Its buttons are known.', 'Set up again'];
  return html`<div part="notice" class="line notice">
    <span class="name">${pad.name}<small>${words.say(state)}</small></span>
    <button part="button" class="button" @click=${() => guide(context, pad)}>${words.say(offer)}</button>
  </div>`;
}

/** A row for each button and each direction, and on a pad one more for a whole stick or axis. */
export function drawBindings(context: Context, scheme: Scheme, pads: readonly Device[]): unknown {
  const { input, options, words } = context;
  const conflicts = findConflicts(input, { together: options.together }).filter(({ byDefault }) => !byDefault);
  const actions = context.actions.filter(({ slot }) => slot.lanes);
  const headed = new Set(actions.map(({ slot }) => slot.options.context)).size > 1;
  const lines = actions.flatMap((action) => {
    const { name, options } = action.slot;
    const heading = !headed ? '' : options.context ? words.name(options.context) : words.say('General');
    const side = onlySideOf(action);
    const offered = (direction: Direction | undefined): boolean =>
      side ? direction === side : !!direction || scheme === 'pad' || action.slot.lanes === 1;
    return [...currentRows(action)]
      .filter(([direction, entries]) => offered(direction) || inScheme(entries, scheme).length)
      .map(
        ([direction]) => [heading, drawRow(context, action, { action: name, direction }, scheme, conflicts)] as const,
      );
  });
  return [scheme === 'pad' ? pads.filter(needsMapping).map((pad) => drawPad(context, pad)) : [], sections(lines)];
}
