import { live } from 'lit/directives/live.js';
import { html, type TemplateResult } from 'lit/html.js';
import { listSettings, type SettingRow } from '../../bindings/index.js';
import { configure } from '../../core/input/configure.js';
import { inputsOf } from '../../core/player/live.js';
import type { RepeatOptions } from '../../core/reader/repeat.js';
import { line, resetButton, sections } from './markup.js';
import type { OpenMenu } from './open-menu.js';

/** A switch, or with a range a slider. */
interface Field {
  readonly name: SettingRow['name'];
  readonly label: string;
  /** For a part of `repeat`. */
  readonly part?: keyof RepeatOptions;
  /** In what the player reads: percent or milliseconds. */
  readonly range?: readonly [min: number, max: number, step: number];
}

const FIELDS: readonly Field[] = [
  { name: 'deadZone', label: 'Dead zone', range: [0, 90, 5] },
  { name: 'sensitivity', label: 'Sensitivity', range: [10, 300, 5] },
  { name: 'invert', label: 'Invert' },
  { name: 'invertX', label: 'Invert left and right' },
  { name: 'invertY', label: 'Invert up and down' },
  { name: 'repeat', part: 'delay', label: 'Repeat delay', range: [0, 600, 1] },
  { name: 'repeat', part: 'interval', label: 'Repeat interval', range: [0, 200, 1] },
  { name: 'toggle', label: 'Hold as toggle' },
];

const DEVICES = { keyboard: 'Keyboard', mouse: 'Mouse', touch: 'Touch', pad: 'Gamepad' };

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** One line of the tab. */
type Offer = Field & SettingRow & { readonly action: string };

export function offersOf({ input, actions, options: { settings = {} } }: OpenMenu): Offer[] {
  return actions.flatMap((action) => {
    const chosen = Object.hasOwn(settings, action) ? settings[action] : undefined;
    const rows = listSettings(input, action).filter(({ name, usual }) => chosen?.includes(name) ?? usual);
    return FIELDS.flatMap((field) => {
      const row = rows.find(({ name, value }) => name === field.name && (!field.part || value));
      return row ? { ...field, ...row, action } : [];
    });
  });
}

function drawOffer(menu: OpenMenu, offer: Offer, text: string, id: string): TemplateResult {
  const { input, words } = menu;
  const { action, name, part, range, value, byDefault } = offer;
  const label = words.say('{action}: {control}', { action: words.name(action), control: words.say(offer.label) });
  const devices = offer.devices.map((kind) => words.say(DEVICES[kind])).join(', ') || words.say('All devices');
  const set = (to: unknown): void => configure(input, action, { [name]: to });
  const [repeat, ownRepeat] = [value as RepeatOptions, byDefault as RepeatOptions | undefined];

  function slider([min, max, step]: NonNullable<Field['range']>): TemplateResult {
    const tickRate = (input as { tickRate?: number }).tickRate ?? inputsOf(input)[0]?.tickRate ?? 60;
    // A game's sensitivity may be in radians per pixel, so the player's is a percentage of that.
    const unit = ((name === 'sensitivity' && (byDefault as number)) || 1) / 100;
    const amount = part ? repeat[part] : (value as number) / unit;
    const at = Math.round(typeof amount === 'number' ? amount : (amount.ticks * 1000) / tickRate);
    const shown = words.say(part ? '{value} ms' : '{value}%', { value: `${at}` });
    function slide(event: Event): void {
      const to = (event.target as HTMLInputElement).valueAsNumber;
      set(part ? { ...repeat, [part]: to } : Math.min(1000, +(to * unit).toPrecision(6)));
    }
    return html`<input
        part="slider" type="range" aria-label=${label} aria-describedby=${id} aria-valuetext=${shown}
        min=${min} max=${Math.max(max, at)} step=${step} .value=${live(`${at}`)} @input=${slide}
      /><span class="value" aria-hidden="true">${shown}</span>`;
  }

  const toggle = html`<button
    part="switch" class="switch" role="switch" aria-label=${label} aria-describedby=${id} aria-checked=${!!value}
    @click=${() => set(!value === !!byDefault ? undefined : !value)}
  ></button>`;
  /** The other part of a repeat stays as the player has set it. */
  function reset(): void {
    const rest = part && ownRepeat && { ...ownRepeat, ...repeat, [part]: ownRepeat[part] };
    set(same(rest, ownRepeat) ? undefined : rest);
  }
  const changed = part ? !same(repeat[part], ownRepeat?.[part]) : offer.changed;
  const title = html`${text} <small id=${id}>${devices}</small>`;
  return line(title, range ? slider(range) : toggle, changed && resetButton(menu, label, reset));
}

/** A section for each action, and one for all the toggles. */
export function drawSettings(menu: OpenMenu): unknown {
  const { words } = menu;
  const offers = offersOf(menu).sort((a, b) => +(a.name === 'toggle') - +(b.name === 'toggle'));
  return sections(
    offers.map((offer, index) => {
      const texts = [words.name(offer.action), words.say(offer.label)];
      const [heading, text] = offer.name === 'toggle' ? texts.reverse() : texts;
      return [heading, drawOffer(menu, offer, text, `devices-${index}`)];
    }),
  );
}
