import { findControl } from '../controls/catalog.js';
import type { Device } from '../source/control.js';
import { type Bindable, playerOf } from './player.js';

/** The devices that the target listens to, among those that its sources have met. */
export const devicesOf = (target: Bindable): readonly Device[] =>
  target.devices ?? playerOf(target).hubs.flatMap(({ sink }) => sink.devices);

/** Whether the player has this kind of device. A page hides its pads until one is pressed, so it may always have one. */
export const hasDevice = (target: Bindable, kind: Device['kind']): boolean =>
  devicesOf(target).some((device) => device.kind === kind) ||
  (kind === 'pad' && !target.devices && playerOf(target).hubs.some(({ sink }) => 'connections' in sink));

/** Whether the player has what it takes to press this control or chord. A custom one may be on any device. */
export const canPress = (target: Bindable, chord: string): boolean =>
  chord
    .split('+')
    .map(findControl)
    .every((info) => !info || info.custom || hasDevice(target, info.device));
