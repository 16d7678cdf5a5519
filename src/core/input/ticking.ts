import { refuse } from '../check/rules.js';

/** A player's controls pass for an input wherever bindings are read. They never tick, so there is nothing to follow. */
export function refuseControls(target: object, name = 'input'): void {
  if (!('actions' in target)) refuse(name, 'controls', 'an input. Make one with controls.input(actions)');
}
