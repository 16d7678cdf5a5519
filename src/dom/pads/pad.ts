import { type Control, type Device, hears } from '../../core/source/control.js';
import { sideAfter } from '../../core/source/press.js';
import type { PageSink } from '../../core/source/sink.js';
import type { Hub } from '../../core/source/source.js';
import { pressFor } from '../audience.js';
import { strike, strokesOf } from '../strokes.js';
import { originOf, pressEcho } from './echo.js';
import { hasStandardShape, layoutByNumber, type PadLayout, type Report } from './layout.js';

/** A gamepad. The object stays the same when the pad leaves and returns. */
export interface Pad extends Device {
  readonly kind: 'pad';
  /** Its place in `navigator.getGamepads()`. */
  readonly index: number;
  /** Whether the browser says that it knows its layout. If not, it has only raw controls until `mapPad` gives it one. */
  readonly standard: boolean;
}

/** The sink of a browser source, which also keeps what is known of its pads. */
export interface PadSink extends PageSink {
  /** By `pad.index`. */
  readonly connections: (PadConnection | undefined)[];
  /** Each gives the layout that a mapping makes of a pad, if it fits. The latest is first. */
  readonly mappings: ((connection: PadConnection) => PadLayout | undefined)[];
}

/** The layout that a mapping gives a connected pad. */
export function layoutOf(sink: PageSink, pad: Pad): PadLayout | undefined {
  const { connections, mappings } = sink as PadSink;
  const connection = connections?.[pad.index];
  let layout: PadLayout | undefined;
  for (let i = 0; connection?.pad === pad && i < mappings.length; i++) layout ??= mappings[i](connection);
  return layout;
}

/** A pad from when it appears until it leaves. A poll measures every pad, compares them, and then sends. */
export interface PadConnection extends Report {
  readonly pad: Pad;
  /** The layout that the browser gives it. */
  readonly own: PadLayout;
  layout: PadLayout;
  /** The layout's levels at the poll before this one. */
  before: Float64Array;
  pressedAt: number;
  /**
   * The pad that this one is a copy of: see mirror.ts. An input that listens to both gets presses only from that one.
   */
  original?: Pad;
  measure(gamepad: Gamepad, time: number): void;
  /** Sends what has changed. While the page is `away`, without the focus, it only remembers the values. */
  send(time: number, away: boolean): void;
  /** For a pad that proved to be no copy: sends this control's press to the inputs from which it was held back. */
  pressLate(index: number, time: number): void;
}

export function openConnection(hub: Hub, pad: Pad, first: Gamepad): PadConnection {
  const { sink } = hub;
  const buttons = new Float64Array(first.buttons.length);
  const axes = new Float64Array(first.axes.length);
  const report = { buttons, axes };
  copy(first);
  const own = layoutByNumber(report, pad.standard);
  /** For each control whose press was held back as a duplicate, the pad that it seemed to copy. */
  let keptFrom: (Pad | undefined)[] = [];
  let polledAt = performance.now();

  function copy(gamepad: Gamepad): void {
    // Some pads set `pressed` and leave `value` at 0.
    for (let i = 0; i < buttons.length; i++)
      buttons[i] = gamepad.buttons[i]?.value || +gamepad.buttons[i]?.pressed || 0;
    for (let i = 0; i < axes.length; i++) axes[i] = gamepad.axes[i] || 0;
  }

  function sendOne(index: number, time: number): void {
    const { layout, before, original } = connection;
    const level = layout.levels[index];
    const control = sink.control(pad, layout.names[index]);
    const side = sideAfter(control.side, level);
    // A button that went down while the page had no focus is not a press when the focus returns. Sticks still follow it.
    const wasHeld = !control.value && sideAfter(0, before[index]) === Math.sign(level);
    if (side !== control.side) {
      keptFrom[index] = wasHeld ? undefined : original;
      strokesOf(sink, control).isDown = false;
      if (side) connection.pressedAt = time;
    }
    if (side && side !== control.side && !wasHeld) press(control, level, time, original);
    else (wasHeld ? sink.found : sink.set)(pad, control.info.name, level, time);
  }

  /** A press that a copied pad or a key has made already is sent as held, and is a press only for those who lack that. */
  function press(control: Control, level: number, time: number, original: Pad | undefined): void {
    const strokes = strokesOf(sink, control);
    // The button went down at some time since the last poll.
    const origin = originOf(hub, control, polledAt);
    strike(strokes, time);
    strokes.taken = hub.claims(control);
    (original || origin ? sink.found : sink.set)(pad, control.info.name, level, time);
    if (original) {
      pressFor(hub, control, time, (listener) => !hears(listener, original));
    } else if (origin) {
      pressEcho(hub, control, origin, time);
      // The key was only the pad's doing, so prompts go on showing the pad.
      for (const player of hub.players) player.use?.(pad);
    }
  }

  const connection: PadConnection = {
    ...report,
    pad,
    own,
    layout: own,
    before: own.levels.slice(),
    pressedAt: 0,
    original: undefined,
    measure(gamepad, time) {
      const layout = layoutOf(sink, pad) ?? own;
      if (layout !== connection.layout) {
        // What is held under the old names would never be released under the new.
        sink.cancel(pad, undefined, time);
        layout.measure(time);
        connection.layout = layout;
        connection.before = layout.levels.slice();
        keptFrom = [];
      }
      // Always compare values: on some pads `timestamp` stays at 0.
      copy(gamepad);
      layout.measure(time);
    },
    send(time, away) {
      const { names, levels } = connection.layout;
      for (let i = 0; !away && i < names.length; i++) {
        if (names[i] && sink.control(pad, names[i]).value !== levels[i]) sendOne(i, time);
      }
      connection.before.set(levels);
      polledAt = time;
    },
    pressLate(index, time) {
      const original = keptFrom[index];
      keptFrom[index] = undefined;
      if (!original) return;
      pressFor(hub, sink.control(pad, connection.layout.names[index]), time, (listener) => hears(listener, original));
    },
  };
  // Browsers hide a pad until a button is pressed, so on a standard pad a button that is down now is that press. A
  // flight stick or a wheel may have switches that are always on, and those must not count.
  if (!pad.standard || !hasStandardShape(report)) {
    own.measure(performance.now());
    connection.before.set(own.levels);
  }
  return connection;
}
