import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { getSettings } from '../../bindings/edit.js';
import { inputsOf } from '../../bindings/owner.js';
import { actionOf, canonical } from '../../bindings/rows.js';
import { DEVICE_KINDS } from '../../core/controls/catalog.js';
import type { Route } from '../../core/controls/route.js';
import { configure } from '../../core/input/configure.js';
import type { Input } from '../../core/input/input.js';
import type { ActionBindings, BoundAction } from '../../core/mapper/index.js';
import type { Duration } from '../../core/reader/duration.js';
import type { RepeatOptions } from '../../core/reader/repeat.js';
import type { Device } from '../../core/source/control.js';
import { type Context, hasDevice, SETTINGS, type Setting } from './context.js';
import { resetButton, sections } from './markup.js';
import { suitsToggle } from './toggles.js';

/** A switch, or with a range a slider. */
interface Field {
  readonly setting: Setting;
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

const isAnalog = (setting: Setting): boolean => setting !== 'repeat' && setting !== 'toggle';

/** The player's kinds of device that a setting has an effect on: keys have no dead zone. */
function devicesFor(input: Input, { slot, routes }: ActionBindings, setting: Setting): Device['kind'][] {
  // On-screen controls add their routes to the inputs, and not to the controls.
  const added = inputsOf(input).flatMap((one) =>
    Object.hasOwn(one.definitions, slot.name) ? (actionOf(one, slot.name) as BoundAction).added : [],
  );
  const isAffected = ({ lane }: Route): boolean => !isAnalog(setting) || lane === undefined;
  const kinds = routes.filter(isAffected).map(({ control }) => control.device);
  if (added.some(isAffected)) kinds.push('touch');
  return DEVICE_KINDS.filter((kind) => kinds.includes(kind) && hasDevice(input, kind));
}

/** Whether to offer a setting by default: only if it has an effect. A toggle that is on can always be turned off. */
function isUsual({ input }: Context, action: ActionBindings, setting: Setting): boolean {
  const { options, definition } = action.slot;
  if (setting === 'repeat') return !!definition.options.repeat;
  if (setting === 'toggle') return !!(options.toggle || definition.options.toggle) || suitsToggle(input, action);
  return devicesFor(input, action, setting).length > 0;
}

function fieldsOf(context: Context, action: ActionBindings): Field[] {
  const { input, options } = context;
  const { name } = action.slot;
  const has = getSettings(input, name) as Record<string, unknown>;
  const chosen = Object.hasOwn(options.settings ?? {}, name) ? options.settings?.[name] : undefined;
  const offered = chosen ?? SETTINGS.filter((setting) => setting in has && isUsual(context, action, setting));
  return FIELDS.filter(({ setting, part }) => offered.includes(setting) && (part ? has[setting] : setting in has));
}

function drawField(context: Context, action: ActionBindings, field: Field, text: string): TemplateResult {
  const { slot } = action;
  const { input, words } = context;
  const { setting, part, range } = field;
  const now = (getSettings(input, slot.name) as Record<string, unknown>)[setting];
  const original = slot.definition.options[setting];
  const label = words.say('{action}: {control}', { action: words.name(slot.name), control: words.say(field.label) });
  const kinds = isAnalog(setting) ? devicesFor(input, action, setting) : [];
  const devices = kinds.map((kind) => words.say(DEVICES[kind])).join(', ') || words.say('All devices');
  const id = `devices-${context.actions.indexOf(action)}-${FIELDS.indexOf(field)}`;
  const set = (value: unknown): void => configure(input, slot.name, { [setting]: value });
  const milliseconds = (length: Duration): number =>
    typeof length === 'number' ? length : (length.ticks * 1000) / input.tickRate;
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
    ? canonical((now as RepeatOptions)[part]) !== canonical((original as RepeatOptions | undefined)?.[part])
    : setting in slot.changes;
  function reset(): void {
    const mixed = part && original ? { ...(now as object), [part]: (original as RepeatOptions)[part] } : original;
    set(canonical(mixed) === canonical(original) ? undefined : mixed);
  }
  return html`<li part="row" class="line row">
    <span class="name">${text} <small id=${id}>${devices}</small></span>
    <span class="controls">
      ${range ? slider(range) : toggle}
    </span>
    <span class="end">${changed ? resetButton(context, label, reset) : nothing}</span>
  </li>`;
}

export const hasSettings = (context: Context): boolean =>
  context.actions.some((action) => fieldsOf(context, action).length);

/** A section for each action, and one for all the toggles. */
export function drawSettings(context: Context): unknown {
  const { words } = context;
  const fields = context.actions.flatMap((action) => fieldsOf(context, action).map((field) => ({ action, field })));
  fields.sort((a, b) => +(a.field.setting === 'toggle') - +(b.field.setting === 'toggle'));
  return sections(
    fields.map(({ action, field }) => {
      const texts = [words.name(action.slot.name), words.say(field.label)];
      const [heading, text] = field.setting === 'toggle' ? texts.reverse() : texts;
      return [heading, drawField(context, action, field, text)];
    }),
  );
}
