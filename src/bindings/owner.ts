import type { Definitions } from '../core/definition.js';
import type { Input } from '../core/input/input.js';
import { mapperOf } from '../core/mapper/index.js';
import type { Readable } from '../core/reader/reader.js';
import type { Controls } from './controls.js';

/** What has bindings: an input, or one player's controls. */
export type Bindable<Of extends Definitions = Definitions> = Input<Of> | Controls<Of>;

/** Controls have all that an input has for its bindings, settings, devices and contexts. They only cannot tick. */
export function asInput<Of extends Definitions>(target: Bindable<Of>): Input {
  mapperOf(target);
  return target as unknown as Input;
}

/** The controls that made each input. */
export const OWNERS = /* @__PURE__ */ new WeakMap<object, Input>();

/** The controls that an input belongs to, or else the input itself. */
export const ownerOf = (input: Readable): Input => OWNERS.get(input) ?? (input as Input);

/** The inputs that a press can reach: those of the controls, or the input itself. */
export const inputsOf = (target: Readable): readonly Input[] =>
  (target as Partial<Controls>).inputs ?? [target as Input];

/** For each input or controls, an object for each storage key that `keepBindings` keeps it under. */
export const KEPT_UNDER = /* @__PURE__ */ new WeakMap<Input, object[]>();

/** The keys under which the player's changes are stored. */
export function keysOf(input: Input): object[] {
  const owner = ownerOf(input);
  return [owner, ...inputsOf(owner)].flatMap((one) => KEPT_UNDER.get(one) ?? []);
}

const LAYOUTS = /* @__PURE__ */ new WeakMap<Input, Map<string, string>>();

/** The keyboard layout as learnt so far, shared by all of a player's prompts and menus. */
export function layoutOf(input: Input): Map<string, string> {
  const layout = LAYOUTS.get(ownerOf(input)) ?? new Map();
  LAYOUTS.set(ownerOf(input), layout);
  return layout;
}
