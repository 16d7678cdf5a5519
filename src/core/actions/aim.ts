import type { Checked, StickBinding } from '../controls/bindings.js';
import { PAGE_POINTER } from '../controls/names.js';
import { routeTo } from '../controls/route.js';
import type { Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import { readInt, writeInt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import {
  CURSOR,
  type Cursor,
  type CursorOptions,
  type CursorSettings,
  CursorState,
  type CursorValue,
} from './cursor.js';
import { pointingOf } from './pointing.js';

/** A cursor that gives angles, in radians clockwise from the right, as `Math.atan2` does on a canvas. */
export interface Aim extends Cursor {
  /** The angle from the centre of the element, or the one in which the stick points. */
  readonly angle: number;
  /** The same from another point, such as the hero, given in fractions of the element. */
  angleFrom(x: number, y: number): number;
}

/** After a cursor's bytes: x and y, which may be off the element, and the element's width over its height. */
const OWN = 9;
const PLACE_PARTS = 4096;
const ASPECT_PARTS = 1024;

/** `Math.atan2` differs between JavaScript engines in its last digits, which would end a replay on another world. */
function angleOf(x: number, y: number): number {
  const isSteep = Math.abs(y) > Math.abs(x);
  const slope = Math.abs(isSteep ? x / y : y / x) || 0;
  // Euler's series for the arctangent gains a bit with each term.
  const ratio = (slope * slope) / (1 + slope * slope);
  let angle = 0;
  for (let n = 1, term = slope / (1 + slope * slope); term > 1e-16; term *= (ratio * 2 * n) / (2 * n++ + 1))
    angle += term;
  if (isSteep) angle = Math.PI / 2 - angle;
  if (x < 0) angle = Math.PI - angle;
  return y < 0 ? -angle : angle;
}

class AimState extends CursorState implements Aim {
  angle = 0;

  #placeX = 0;
  #placeY = 0;
  #aspect = 0;

  angleFrom(x: number, y: number): number {
    if (this.steered) return angleOf(this.directionX, this.directionY);
    const across = (this.#placeX / PLACE_PARTS - x) * this.#aspect;
    return this.#aspect && angleOf(across / ASPECT_PARTS, this.#placeY / PLACE_PARTS - y);
  }

  override show(snapshot: Uint8Array, slot: Slot): void {
    super.show(snapshot, slot);
    this.#placeX = readInt(snapshot, slot.at + OWN, 2);
    this.#placeY = readInt(snapshot, slot.at + OWN + 2, 2);
    this.#aspect = readInt(snapshot, slot.at + OWN + 4, 2) & 0xffff;
    this.angle = this.angleFrom(0.5, 0.5);
  }
}

function writeAim(snapshot: Uint8Array, { at, options }: Slot, place: CursorValue, measured: number): void {
  for (let i = 0; i < 2; i++) {
    const fraction = i ? place.y : place.x;
    if (fraction === undefined) continue;
    writeInt(snapshot, at + OWN + 2 * i, 2, Math.round(Math.min(7.99, Math.max(-8, fraction)) * PLACE_PARTS));
  }
  const aspect = (options.aspect as number | undefined) ?? (measured || 1);
  writeInt(snapshot, at + OWN + 4, 2, Math.round(Math.min(63, aspect) * ASPECT_PARTS) || 1);
}

const { map, encoding, builtIn, levels } = CURSOR as Required<Kind>;

export const AIM: Kind = {
  ...CURSOR,
  name: 'aim',
  size: () => OWN + 6,
  builtIn: [...builtIn, routeTo(PAGE_POINTER)],
  map(action, tools) {
    const { slot } = action;
    const pointing = pointingOf(tools);
    pointing.followers.push({ show: (shown) => writeAim(tools.edit(slot), slot, shown, pointing.aspect) });
    return map(action, tools);
  },
  encoding: {
    ...encoding,
    write(snapshot, slot, value: CursorValue = {}, remainder) {
      encoding.write(snapshot, slot, value as never, remainder);
      writeAim(snapshot, slot, value, 1);
    },
  },
  read: () => new AimState(),
  levels: [...levels, 'angle'],
};

/** A `cursor` for aiming: it gives true angles on any shape of element, and follows the mouse over the whole page. */
export function aim<const Bindings extends readonly StickBinding[], Context extends string = never>(
  bindings?: Bindings & Checked<Bindings>,
  options?: CursorOptions<Context>,
): Definition<Aim, StickBinding, CursorSettings, NoInfer<Context>, never> {
  return define(AIM, bindings ?? [], options);
}
