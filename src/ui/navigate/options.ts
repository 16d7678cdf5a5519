import { list, ofType } from '../../core/check/rules.js';
import { type Device, hears } from '../../core/source/control.js';
import { hubOf, type Source } from '../../core/source/source.js';
import type { Steering } from './navigation.js';

/** The options that menus in HTML and in a canvas share. */
export interface SteeringOptions {
  /** Is called for Escape and a pad's right button, unless they close a dialog. With none, the game hears them. */
  onBack?(): void;
  /** The pads that may steer. Default: all. */
  readonly devices?: readonly Device[];
}

export const STEERING_RULES = { onBack: /* @__PURE__ */ ofType('function'), devices: list };

export const steeringOf = (
  source: Source | readonly Source[],
  { onBack, devices }: SteeringOptions,
): Pick<Steering, 'hubs' | 'allows' | 'onBack'> => ({
  hubs: [source].flat().map(hubOf),
  allows: (device) => device.kind !== 'pad' || hears({ devices }, device),
  onBack,
});
