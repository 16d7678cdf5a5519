import { findControl } from '../../core/controls/catalog.js';
import { PAD_AXES, PAD_BUTTONS } from '../../core/controls/names.js';
import { HAT_CONTROLS, RawAxis } from './raw.js';

/** Turns a pad's numbered buttons and axes into named controls. */
export interface PadLayout {
  /** A button or axis past the last raw name has an empty one. */
  readonly names: readonly string[];
  /** The value of each, as last measured. */
  readonly levels: Float64Array;
  /** How many controls a mapping names. */
  readonly size?: number;
  measure(time: number): void;
}

/** What the browser last reported of a pad. Firefox's pads are live objects, so this is a copy. */
export interface Report {
  readonly buttons: Float64Array;
  readonly axes: Float64Array;
}

/** Firefox on Linux calls flight sticks and radios standard too. Their many axes and buttons give them away. */
export const hasStandardShape = ({ buttons, axes }: Report): boolean => axes.length <= 4 && buttons.length <= 20;

/** The standard layout, or the raw one. What lies past the end of the standard layout is raw too. */
export function layoutByNumber({ buttons, axes }: Report, standard: boolean): PadLayout {
  const rawAxes = Array.from(axes, (value, i) => (standard && PAD_AXES[i] ? undefined : new RawAxis(value)));
  const hatAt = buttons.length + axes.length;
  const names = [
    ...Array.from(buttons, (_, i) => (standard && PAD_BUTTONS[i]) || `PadButton${i}`),
    ...rawAxes.map((raw, i) => (raw ? `PadAxis${i}` : PAD_AXES[i])),
    ...(standard ? [] : HAT_CONTROLS),
  ].map((name) => (findControl(name) ? name : ''));
  const levels = new Float64Array(names.length);

  function measure(time: number): void {
    levels.fill(0).set(buttons);
    for (let i = 0; i < axes.length; i++) {
      const raw = rawAxes[i];
      levels[buttons.length + i] = raw ? raw.measure(axes[i], time) : axes[i];
      for (let way = 0; raw && raw.hat >= 0 && hatAt + way < levels.length; way++) {
        levels[hatAt + way] ||= raw.presses(way);
      }
    }
  }
  return { names, levels, measure };
}
