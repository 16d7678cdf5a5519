import { html, nothing } from 'lit/html.js';
import { type BindingRow, controlLabel, type Entry, type LabelOptions, type Words } from '../../bindings/index.js';
import type { Region } from '../../core/controls/bindings.js';
import type { OpenMenu } from './open-menu.js';

const PLACES = new Map([
  ['0,0,50,100', 'left half'],
  ['50,0,50,100', 'right half'],
  ['0,0,100,50', 'top half'],
  ['0,50,100,50', 'bottom half'],
  ['0,0,50,50', 'top left'],
  ['50,0,50,50', 'top right'],
  ['0,50,50,50', 'bottom left'],
  ['50,50,50,50', 'bottom right'],
]);

const percent = (fraction: number): number => Math.round(fraction * 100);

function placeOf(words: Words, region: Region): string {
  const [x, y, width, height] = region;
  const known = PLACES.get(region.map(percent).join());
  const span = (english: string, from: number, size: number): string[] =>
    size < 1 ? [words.say(english, { from: `${percent(from)}`, to: `${percent(from + size)}` })] : [];
  return known
    ? words.say(known)
    : [...span('{from}–{to}% across', x, width), ...span('{from}–{to}% down', y, height)].join(', ');
}

export const labelsOf = ({ labels }: OpenMenu, { takes }: BindingRow): LabelOptions => ({
  ...labels,
  click: takes === 'button',
});

/** A control's label, and the part of the screen in which it counts. */
export function entryLabel(menu: OpenMenu, row: BindingRow, { control, region }: Entry): string {
  const { words } = menu;
  const label = controlLabel(control, labelsOf(menu, row));
  const place = region && placeOf(words, region);
  return place ? words.say('{control}, {place}', { control: label, place }) : label;
}

/** A small screen with the region filled in, and its name. */
export function drawRegion(words: Words, region: Region | undefined): unknown {
  if (!region) return nothing;
  const [left, top, width, height] = region.map((fraction) => `${percent(fraction)}%`);
  return html`<span part="region" class="region"><span .style=${`left: ${left}; top: ${top}; width: ${width}; height: ${height}`}></span></span>
    <small>${placeOf(words, region)}</small>`;
}
