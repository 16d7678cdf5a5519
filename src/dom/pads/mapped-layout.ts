import { type ControlInfo, findControl } from '../../core/controls/catalog.js';
import { RAW_AXES, RAW_BUTTONS } from '../../core/controls/names.js';
import { layoutByNumber, type PadLayout, type Report } from './layout.js';
import type { PadConnection } from './pad.js';
import { HAT_CENTRE } from './raw.js';

/** The raw control behind each standard one. */
type RawControls = Readonly<Record<string, string | undefined>>;

/** A trigger that has read below this is known to rest at -1. */
const FAR_END = -0.5;

const pairsOf = (controls: RawControls): (readonly [to: ControlInfo, from: ControlInfo])[] =>
  Object.entries(controls).flatMap(([to, from]) =>
    from ? [[findControl(to), findControl(from)] as [ControlInfo, ControlInfo]] : [],
  );

const numberIn = (names: readonly string[], { base }: ControlInfo): number => names.indexOf(base);

/** Whether a standard pad has every raw control of a mapping. A hat would be an axis after its two sticks. */
export const hasControls = ({ buttons, axes }: Report, controls: RawControls): boolean =>
  pairsOf(controls).every(([, from]) =>
    from.direction
      ? axes.length > 4
      : numberIn(RAW_BUTTONS, from) < buttons.length && numberIn(RAW_AXES, from) < axes.length,
  );

/**
 * The layout of a pad under a mapping. Controls that it does not name stay raw. The mapping says what each axis is, so
 * the rest position need not be guessed: a trigger or pedal rests at one end, and anything else in the centre.
 */
export function mappedLayout(connection: PadConnection, controls: RawControls): PadLayout {
  const raw = connection.pad.standard ? layoutByNumber(connection, false) : connection.own;
  const pairs = pairsOf(controls);
  const mapped = pairs.map(([to, from]) => ({
    name: to.name,
    at: raw.names.indexOf(from.base),
    axis: numberIn(RAW_AXES, from),
    sign: from.sign,
    least: to.signed ? -1 : 0,
    // Two triggers may share an axis, with a half each.
    isTrigger:
      !!to.analog && !to.signed && !pairs.some(([, other]) => other.base === from.base && other.sign !== from.sign),
    restsAtEnd: false,
  }));
  const names = [
    ...raw.names.map((name, at) => (mapped.some((control) => control.at === at) ? '' : name)),
    ...mapped.map(({ name }) => name),
  ];
  const levels = new Float64Array(names.length);

  function measure(time: number): void {
    raw.measure(time);
    levels.set(raw.levels);
    for (let i = 0; i < mapped.length; i++) {
      const control = mapped[i];
      if (control.at < 0) continue;
      let level = control.axis < 0 ? raw.levels[control.at] : connection.axes[control.axis];
      level = level > HAT_CENTRE ? 0 : level * control.sign;
      // In Chromium a trigger reads 0 until it is first pulled, and that is not half way.
      control.restsAtEnd ||= control.isTrigger && level < FAR_END;
      levels[raw.levels.length + i] = Math.max(control.least, control.restsAtEnd ? (level + 1) / 2 : level);
    }
  }
  return { names, levels, measure, size: mapped.length };
}
