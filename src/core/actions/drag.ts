import { oneOf, type Rule, range, shape } from '../check/rules.js';
import type { ButtonBinding, Checked } from '../controls/bindings.js';
import { POINTER_ROUTES } from '../controls/route.js';
import type { Definition } from '../definition.js';
import { type Dice, define, type Kind } from '../kind.js';
import type { Transfer } from '../reader/action-state.js';
import { DOWN, FAR_EDGE, type LaneValue, PRESS_FLIP, readInt, readLane, stepLane, writeInt } from '../snapshot/bits.js';
import type { Slot } from '../snapshot/slot.js';
import { ABORT, PRESS } from '../toolkit.js';
import { BUTTON, type Button, type ButtonOptions, type ButtonSettings, ButtonState } from './button.js';
import { isPinch } from './pinch.js';
import { type Place, pointingOf } from './pointing.js';

/** A button that has a place, in fractions of the element. Off the element they are below 0 or above 1. */
export interface Drag extends Button {
  /** Where it was pressed. */
  readonly startX: number;
  readonly startY: number;
  /** Where it is, or where it was released. */
  readonly x: number;
  readonly y: number;
}

/** One tick of a drag, for a writer. */
export interface DragValue {
  /** Default `true`. */
  readonly down?: LaneValue;
  /** Default: where it was. */
  readonly x?: number;
  readonly y?: number;
  /** They count on the tick of the press. Default: `x` and `y`. */
  readonly startX?: number;
  readonly startY?: number;
}

/** The places are the slot's last bytes: where it began, and then where it is. */
const startAt = (slot: Slot): number => slot.at + slot.size - 16;
const endAt = (slot: Slot): number => slot.at + slot.size - 8;

/** How many widths or heights of the element fit in the stored number. */
const FARTHEST = 65_535;

class DragState extends ButtonState implements Drag {
  startX = 0;
  startY = 0;
  x = 0;
  y = 0;

  override show(snapshot: Uint8Array, slot: Slot): void {
    super.show(snapshot, slot);
    // With no player it keeps its position.
    if (!snapshot[0]) return;
    this.startX = readInt(snapshot, startAt(slot), 4) / FAR_EDGE;
    this.startY = readInt(snapshot, startAt(slot) + 4, 4) / FAR_EDGE;
    this.x = readInt(snapshot, endAt(slot), 4) / FAR_EDGE;
    this.y = readInt(snapshot, endAt(slot) + 4, 4) / FAR_EDGE;
  }

  override transfer(transfer: Transfer): void {
    super.transfer(transfer);
    this.startX = transfer((this.startX * FAR_EDGE) | 0) / FAR_EDGE;
    this.startY = transfer((this.startY * FAR_EDGE) | 0) / FAR_EDGE;
    this.x = transfer((this.x * FAR_EDGE) | 0) / FAR_EDGE;
    this.y = transfer((this.y * FAR_EDGE) | 0) / FAR_EDGE;
  }
}

function writePlace(snapshot: Uint8Array, at: number, place: Readonly<Partial<Place>>): void {
  for (let i = 0; i < 2; i++) {
    const fraction = i ? place.y : place.x;
    if (fraction === undefined) continue;
    writeInt(snapshot, at + 4 * i, 4, Math.round(Math.min(FARTHEST, Math.max(-FARTHEST, fraction)) * FAR_EDGE) | 0);
  }
}

function valueRule(): Rule {
  const down = oneOf([true, false, 'tap', 'cancel']);
  const fraction = range(-FARTHEST, FARTHEST);
  const long = shape({ down, x: fraction, y: fraction, startX: fraction, startY: fraction });
  return (value, name) => (typeof value === 'object' ? long : down)(value, name);
}

function write(snapshot: Uint8Array, slot: Slot, value: LaneValue | DragValue = false): void {
  const given = typeof value === 'object' ? value : { down: value };
  const before = readLane(snapshot, slot.nibble);
  stepLane(snapshot, slot.nibble, given.down ?? true);
  writePlace(snapshot, endAt(slot), given);
  if (!((before ^ readLane(snapshot, slot.nibble)) & PRESS_FLIP)) return;
  snapshot.copyWithin(startAt(slot), endAt(slot), endAt(slot) + 8);
  writePlace(snapshot, startAt(slot), { x: given.startX, y: given.startY });
}

function invent({ choose, random }: Dice): LaneValue | DragValue {
  const on = (): number => choose([0, 1, random(), random(), random(), random()]);
  const near = (): number => choose([on(), on(), on(), 3 * random() - 1]);
  const places = { startX: on(), startY: on(), x: near(), y: near() };
  return choose<LaneValue | DragValue>([places, places, places, places, { x: on(), y: on() }, 'tap', 'cancel']);
}

export const DRAG: Kind = {
  ...BUTTON,
  name: 'drag',
  size: (options) => BUTTON.size(options) + 16,
  builtIn: POINTER_ROUTES,
  exclusive: true,
  map(action, tools) {
    const { slot } = action;
    const [lane] = action.lanes;
    const pointing = pointingOf(tools);
    lane.gates.push({
      passed(edge) {
        if (!edge.control) return;
        if (edge.type === PRESS) writePlace(tools.edit(slot), startAt(slot), edge);
        writePlace(tools.edit(slot), endAt(slot), edge);
      },
    });
    pointing.followers.push({
      show() {
        // With several drags in one slow frame, the finger that is down now belongs to a later drag than this tick
        // shows.
        for (let i = 0; !lane.waiting && i < action.links.length; i++) {
          const { holding, state } = action.links[i];
          if (!holding || !(readLane(tools.edit(slot), slot.nibble) & DOWN)) continue;
          writePlace(tools.edit(slot), endAt(slot), pointing.placeOf(state.control));
        }
      },
    });
    return { hear: (link, change) => isPinch(change, tools) && tools.router.letGo(link, ABORT, link.state.last) };
  },
  encoding: { rule: valueRule, write, invent },
  read: () => new DragState(),
  levels: ['down', 'startX', 'startY', 'x', 'y'],
};

/**
 * A button that knows where it was pressed, and where it is or was released. It stays with the finger or button that
 * began it, and no other presses it meanwhile.
 */
export function drag<const Bindings extends readonly ButtonBinding[], Context extends string = never>(
  bindings: Bindings & Checked<Bindings>,
  options?: ButtonOptions<Context>,
): Definition<Drag, ButtonBinding, ButtonSettings, NoInfer<Context>, never> {
  return define(DRAG, bindings, options);
}
