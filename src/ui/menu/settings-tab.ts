import { live } from 'lit/directives/live.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { listSettings, type SettingRow } from '../../bindings/index.js';
import { configure } from '../../core/input/configure.js';
import { inputsOf } from '../../core/player/live.js';
import type { Duration } from '../../core/reader/duration.js';
import type { RepeatOptions } from '../../core/reader/repeat.js';
import type { Context } from './context.js';
import { resetButton, sections } from './markup.js';

/** A switch, or with a range a slider. */
interface Field {
  readonly setting: SettingRow['name'];
  readonly label: string;
  /** For a part of `repeat`. */
  readonly part?: keyof RepeatOptions;
  /** In what the player reads: percent or milliseconds. */
  readonly range?: readonly [min: number, max: number, step: number];
}

const FIELDS: readonly Field[] = [
  { setting: 'deadZone', label: 'Dead zone', range: [0, 90, 5] },
  { setting: 'sensitivity', label: 'Sensitivity', range: [10, 300, 5] },
  { setting: 'invert', label: 'Invert' },
  { setting: 'invertX', label: 'Invert left and right' },
  { setting: 'invertY', label: 'Invert up and down' },
  { setting: 'repeat', part: 'delay', label: 'Repeat delay', range: [0, 600, 1] },
  { setting: 'repeat', part: 'interval', label: 'Repeat interval', range: [0, 200, 1] },
  { setting: 'toggle', label: 'Hold as toggle' },
];

const DEVICES = { keyboard: 'Keyboard', mouse: 'Mouse', touch: 'Touch', pad: 'Gamepad' };

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** One line of the tab. */
interface Offer {
  readonly action: string;
  readonly field: Field;
  readonly row: SettingRow;
}

const offersOf = ({ input, actions, options: { settings = {} } }: Context): Offer[] =>
  actions.flatMap((action) => {
    const chosen = Object.hasOwn(settings, action) ? settings[action] : undefined;
    return listSettings(input, action)
      .filter(({ name, usual }) => chosen?.includes(name) ?? usual)
      .flatMap((row) =>
        FIELDS.filter(({ setting, part }) => setting === row.name && (!part || row.value)).map((field) => ({
          action,
          field,
          row,
        })),
      );
  });

function drawField(context: Context, { action, field, row }: Offer, text: string): TemplateResult {
  const { input, words } = context;
  const { setting, part, range } = field;
  const { value: now, byDefault: original } = row;
  const tickRate = (input as { tickRate?: number }).tickRate ?? inputsOf(input)[0]?.tickRate ?? 60;
  const label = words.say('{action}: {control}', { action: words.name(action), control: words.say(field.label) });
  const devices = row.devices.map((kind) => words.say(DEVICES[kind])).join(', ') || words.say('All devices');
  const id = `devices-${context.actions.indexOf(action)}-${FIELDS.indexOf(field)}`;
  const set = (value: unknown): void => configure(input, action, { [setting]: value });
  const milliseconds = (length: Duration): number =>
    typeof length === 'number' ? length : (length.ticks * 1000) / tickRate;
  // A game's sensitivity may be in radians per pixel, so the player's is a percentage of that.
  const unit = ((setting === 'sensitivity' && (original as number)) || 1) / 100;

  function slider([min, max, step]: NonNullable<Field['range']>): TemplateResult {
    const value = Math.round(part ? milliseconds((now as RepeatOptions)[part]) : (now as number) / unit);
    const shown = words.say(part ? '{value} ms' : '{value}%', { value: `${value}` });
    const slide = (event: Event): void => {
      const to = (event.target as HTMLInputElement).valueAsNumber;
      set(part ? { ...(now as RepeatOptions), [part]: to } : Math.min(1000, +(to * unit).toPrecision(6)));
    };
    return html`<input
        part="slider" type="range" aria-label=${label} aria-describedby=${id} aria-valuetext=${shown}
        min=${min} max=${Math.max(max, value)} step=${step} .value=${live(`${value}`)} @input=${slide}
      /><span class="value" aria-hidden="true">${shown}</span>`;
  }

  const flip = (): void => set(!now === !!original ? undefined : !now);
  const toggle = html`<button
    part="switch" class="switch" role="switch" aria-label=${label} aria-describedby=${id} aria-checked=${!!now}
    @click=${flip}
  ></button>`;
  const changed = part
    ? !same((now as RepeatOptions)[part], (original as RepeatOptions | undefined)?.[part])
    : row.changed;
  function reset(): void {
    const mixed = part && original ? { ...(now as object), [part]: (original as RepeatOptions)[part] } : original;
    const isOriginal = Object.entries(mixed ?? {}).every(([key, value]) =>
      same(value, Reflect.get(original as object, key)),
    );
    set(isOriginal ? undefined : mixed);
  }
  return html`<li part="row" class="line row">
    <span class="name">${text} <small id=${id}>${devices}</small></span>
    <span class="controls">
      ${range ? slider(range) : toggle}
    </span>
    <span class="end">${changed ? resetButton(context, label, reset) : nothing}</span>
  </li>`;
}

export const hasSettings = (context: Context): boolean => offersOf(context).length > 0;

/** A section for each action, and one for all the toggles. */
export function drawSettings(context: Context): unknown {
  const { words } = context;
  const offers = offersOf(context).sort((a, b) => +(a.row.name === 'toggle') - +(b.row.name === 'toggle'));
  return sections(
    offers.map((offer) => {
      const texts = [words.name(offer.action), words.say(offer.field.label)];
      const [heading, text] = offer.row.name === 'toggle' ? texts.reverse() : texts;
      return [heading, drawField(context, offer, text)];
    }),
  );
}
