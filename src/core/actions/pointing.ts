import { POINTER } from '../controls/names.js';
import type { Control, Writable } from '../source/control.js';
import type { ControlState, Edge, Gate, MapperTools, PointerHooks, QueuedEvent } from '../toolkit.js';
import { PRESS, RELEASE } from '../toolkit.js';

/** A mouse must go this far, in fractions of the element, to take the pointer from a stick. Less is a bumped desk. */
const TAKE_OVER = 0.01;

/** In fractions of the element, and not clamped. */
export interface Place {
  x: number;
  y: number;
}

interface Sighting extends Place {
  /** A mouse, pen or finger is there, or a stick has the pointer. It may still be beyond the element's edge. */
  present: boolean;
}

/** An action that shows a place. */
interface Follower {
  /** Ends a tick. `shown` is the place of the tick's last click, touch or release, or else where the pointer is. */
  show(shown: Readonly<Sighting>): void;
}

/** Makes one pointer for an input, out of its mice, pens and fingers and the sticks that steer a `cursor()`. */
interface Pointing extends Sighting, PointerHooks {
  /** A stick moved it last. */
  readonly steered: boolean;
  /** The input has a `cursor()`. */
  steerable: boolean;
  /** The element's width over its height, or 0 until a source has said. */
  readonly aspect: number;
  readonly followers: Follower[];
  /** Where the pointer is that goes with a control: that of its own finger or mouse, if it has one. */
  placeOf(control: Control): Readonly<Place>;
  /** Gives the pointer to a stick, which then writes `x` and `y`. */
  steer(): void;
}

function createPointing({ precedence, actions, tickLength }: MapperTools): Pointing {
  /** By the finger or device that they belong to. */
  const pointers = new Map<object, ControlState>();
  const touches: ControlState[] = [];
  /** The finger or device that moved the pointer last. */
  let leader: object | undefined;
  /** The mouse, or whatever else points and is no finger. */
  let mouse: ControlState | undefined;
  /** What this tick shows. Followers always get this one object, since reading two shapes would box their numbers. */
  const shown: Sighting = { x: 0, y: 0, present: false };
  let clicked = false;
  /** When this tick's click was made. It is a field, because storing a fraction in a variable allocates. */
  const click = { time: 0 };
  /** The control whose press this tick shows. */
  let pressedBy: Control | undefined;
  /** Where the pointer was when a stick took over. */
  const parked: Place = { x: 0, y: 0 };

  const hasOwnPlace = ({ info, port }: Control): boolean =>
    info.device === 'mouse' || info.device === 'touch' || (!!info.custom && pointers.has(port));

  /** Whether that finger is down, or with none given any. */
  function isTouching(port?: object): boolean {
    for (let i = 0; i < touches.length; i++) {
      const { control, last } = touches[i];
      if (last.side && (port ?? control.port) === control.port && precedence.owns(touches[i])) return true;
    }
    return false;
  }

  function moveTo(place: Readonly<Place>): void {
    pointing.x = place.x;
    pointing.y = place.y;
    pointing.steered = false;
    pointing.present = pointing.behind = true;
  }

  function follow(event: QueuedEvent): void {
    const { state, change } = event;
    const { port, device } = state.control;
    pointers.set(port, state);
    pointing.aspect = event.dx || pointing.aspect;
    if (port === device) mouse = state;
    if (change === 'cancelled') {
      if (port === leader && !pointing.steered) pointing.present = false;
      return;
    }
    // The pointer stays with a finger until that one lifts.
    if (leader && leader !== port && isTouching(leader)) return;
    const bumped = leader === port && Math.abs(event.x - parked.x) + Math.abs(event.y - parked.y) < TAKE_OVER;
    if (pointing.steered && bumped) return;
    leader = port;
    moveTo(event);
    pointing.present = event.value > 0;
  }

  /** A swipe or a wheel notch is no click. A key or a pad's button is one only while a stick steers the cursor. */
  const isClick = ({ control, type, lane }: Edge): boolean =>
    (type === PRESS || type === RELEASE) &&
    !!control &&
    !control.info.instant &&
    (hasOwnPlace(control) || (pointing.steered && lane.slot.shape === 'button'));

  const pinsClicks: Gate = {
    // A tick shows one place, so the clicks that a slow frame has brought together must not all take it.
    holds: (edge) =>
      clicked && isClick(edge) && edge.time - click.time > tickLength && (edge.x !== shown.x || edge.y !== shown.y),
    passed(edge) {
      // Two thumbs take turns, so one often lifts on the tick on which the other lands.
      if (!isClick(edge) || (edge.type === RELEASE && pressedBy && pressedBy !== edge.control)) return;
      if (edge.type === PRESS) pressedBy = edge.control;
      shown.x = edge.x;
      shown.y = edge.y;
      shown.present = clicked = true;
      click.time = edge.time;
    },
  };
  if (actions.some(({ slot }) => slot.shape === 'pointer')) {
    for (const lane of actions.flatMap((action) => action.lanes)) lane.gates.push(pinsClicks);
  }

  const pointing: Writable<Pointing> = {
    x: 0,
    y: 0,
    present: false,
    steered: false,
    steerable: false,
    aspect: 0,
    behind: false,
    followers: [],
    placeOf: (control) =>
      pointing.steerable && !hasOwnPlace(control)
        ? pointing
        : ((pointers.get(control.port) ?? mouse)?.last ?? pointing),
    steer() {
      if (!pointing.steered) {
        parked.x = pointing.x;
        parked.y = pointing.y;
      }
      pointing.steered = pointing.present = true;
    },
    hear(event) {
      const { state } = event;
      const { control } = state;
      const isTouch = control.info.name === 'Touch';
      if (isTouch && !touches.includes(state)) touches.push(state);
      if (!precedence.owns(state)) return;
      if (control.info.name === POINTER) {
        pointing.behind = true;
        follow(event);
      } else if (hasOwnPlace(control)) {
        if (event.change === 'pressed' && pointing.steered && !control.info.instant) moveTo(event);
        if (isTouch && control.port === leader && !pointing.steered) pointing.present = isTouching();
      } else {
        // A key or a pad's button has no position of its own, so it gets the pointer's. Its source cannot supply that,
        // since it knows nothing of a stick's cursor or of other sources.
        const place = pointing.placeOf(control);
        event.x = place.x;
        event.y = place.y;
      }
    },
    endTick() {
      if (!clicked) {
        shown.x = pointing.x;
        shown.y = pointing.y;
        shown.present = pointing.present;
      }
      for (let i = 0; i < pointing.followers.length; i++) pointing.followers[i].show(shown);
      pointing.behind = clicked;
      clicked = false;
      pressedBy = undefined;
    },
  };
  return pointing;
}

/** The actions of one input share it, and an input with none of them has none. */
export function pointingOf(tools: MapperTools): Pointing {
  tools.pointing ??= createPointing(tools);
  return tools.pointing as Pointing;
}
