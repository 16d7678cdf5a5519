import { oneOf } from '../check/rules.js';
import type { MotionBinding, MotionSettings, Region } from '../controls/bindings.js';
import { MOTIONS } from '../controls/names.js';
import { expand, region } from '../controls/route.js';
import type { ActionOptions, Definition } from '../definition.js';
import { define, type Kind } from '../kind.js';
import { MOTION_RULES } from '../mapper/analog.js';
import type { Link } from '../mapper/parts.js';
import type { Cell, Frame, Transfer } from '../reader/cell.js';
import { MOTION_PARTS, readInt, writeInt } from '../snapshot/bits.js';
import { MOVED } from '../source/hub.js';

/** How far it moved during this tick: in pixels, or for the wheel in notches. */
export interface Motion {
  readonly x: number;
  readonly y: number;
}

export interface MotionOptions<Context extends string = string> extends MotionSettings, ActionOptions<Context> {}

/** The difference of a total in two snapshots. Totals wrap. */
export const movedBetween = (from: Uint8Array, to: Uint8Array, at: number): number =>
  (readInt(to, at, 4) - readInt(from, at, 4)) | 0;

class MotionCell implements Motion, Cell {
  x = 0;
  y = 0;

  readonly #at: number;

  constructor(at: number) {
    this.#at = at;
  }

  advance(frame: Frame): boolean {
    const from = frame.gap ? frame.now : frame.before;
    this.x = movedBetween(from, frame.now, this.#at) / MOTION_PARTS;
    this.y = movedBetween(from, frame.now, this.#at + 4) / MOTION_PARTS;
    return this.x !== 0 || this.y !== 0;
  }

  transfer(transfer: Transfer): void {
    this.x = transfer((this.x * MOTION_PARTS) | 0) / MOTION_PARTS;
    this.y = transfer((this.y * MOTION_PARTS) | 0) / MOTION_PARTS;
  }
}

/** What a motion on the link is multiplied by, along x (0) or y (1). */
export function gainOf(link: Link, component: number): number {
  const shape = link.route.shape as MotionSettings;
  const own = link.action.slot.options as MotionSettings;
  const inverted = component ? !shape.invertY !== !own.invertY : !shape.invertX !== !own.invertX;
  return (shape.sensitivity ?? 1) * (own.sensitivity ?? 1) * (inverted ? -1 : 1);
}

const MOTION: Kind = {
  name: 'motion',
  lanes: 0,
  size: () => 8,
  tuning: MOTION_RULES,
  routes(binding) {
    const rules = { ...MOTION_RULES, region };
    const shape = expand<MotionSettings & { control: string; region?: Region }>(binding, rules, 'control');
    oneOf(MOTIONS)(shape.control, 'motion control');
    return [{ control: shape.control, held: [], sign: 1, region: shape.region, shape }];
  },
  map({ slot }, tools) {
    const remainder = new Float64Array(2);
    return (change, link) => {
      if (change !== MOVED || !link || !tools.reaches(link)) return;
      const draft = tools.edit(slot);
      for (let i = 0; i < 2; i++) {
        const at = slot.at + 4 * i;
        const exact = remainder[i] + (i ? link.watch.dy : link.watch.dx) * gainOf(link, i) * MOTION_PARTS;
        const whole = Math.round(exact);
        remainder[i] = exact - whole || 0;
        writeInt(draft, at, 4, (readInt(draft, at, 4) + whole) | 0);
      }
    };
  },
  read: (slot) => new MotionCell(slot.at),
};

/** An action that adds up movement: the mouse, the wheel or a dragged finger. */
export function motion<Context extends string = never>(
  bindings: readonly MotionBinding[],
  options?: MotionOptions<Context>,
): Definition<Motion, MotionBinding, MotionSettings, NoInfer<Context>, never> {
  return define(MOTION, bindings, options);
}
