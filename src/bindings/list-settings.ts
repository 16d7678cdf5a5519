import { DEVICE_KINDS } from '../core/controls/catalog.js';
import type { Definitions, NameOf } from '../core/definition.js';
import { actionOf } from '../core/player/actions.js';
import { hasDevice } from '../core/player/devices.js';
import type { Bindable } from '../core/player/player.js';
import type { Device } from '../core/source/control.js';
import { getSettings } from './edit.js';

const ANALOG = ['deadZone', 'sensitivity', 'invert', 'invertX', 'invertY'] as const;

/** A setting that a player may change, by `configure`. */
export interface SettingRow {
  readonly name: (typeof ANALOG)[number] | 'repeat' | 'toggle';
  readonly value: unknown;
  /** What the game's definition gives, if anything. */
  readonly byDefault: unknown;
  readonly changed: boolean;
  /** For an analog setting, the player's kinds of device that it has an effect on. Keys have no dead zone. */
  readonly devices: readonly Device['kind'][];
  /** Whether to offer it: an analog one that has an effect, a repeat that the game has, a toggle of a held button. */
  readonly usual: boolean;
}

/** The settings of an action, for a menu. */
export function listSettings<Of extends Definitions>(input: Bindable<Of>, action: NameOf<Of>): SettingRow[] {
  const { definition, routes, added, changes } = actionOf(input, action);
  const { options } = definition;
  const values = getSettings(input, action) as Record<string, unknown>;
  const analog = routes.filter(({ lane, shape }) => lane === undefined && shape);
  const kinds = analog.map(({ control }) => control.device).filter((kind) => hasDevice(input, kind));
  if (added.some(({ shape }) => shape)) kinds.push('touch');
  const affected = DEVICE_KINDS.filter((kind) => kinds.includes(kind));
  // A toggle that an earlier visit turned on can always be turned off.
  const isHeld = options.toggle !== undefined || options.hold !== undefined || !!values.toggle;

  return [...ANALOG, 'repeat' as const, 'toggle' as const]
    .filter((name) => name in values)
    .map((name) => ({
      name,
      value: values[name],
      byDefault: options[name],
      changed: name in changes,
      devices: name === 'repeat' || name === 'toggle' ? [] : affected,
      usual: name === 'toggle' ? isHeld : name === 'repeat' ? !!options.repeat : affected.length > 0,
    }));
}
