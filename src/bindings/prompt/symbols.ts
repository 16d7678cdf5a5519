import { findControl } from '../../core/controls/catalog.js';
import { controlLabel, familyOf, type LabelOptions } from '../labels.js';
import type { Figure, PathFigure } from './shapes.js';

// Every picture is 24 units square. One that points is drawn pointing up, and turned.

/** What stands for one control: a picture, or a cap with text or a picture on it. */
export interface ControlSymbol {
  readonly cap?: 'key' | 'round' | 'trigger';
  readonly content: string | readonly Figure[];
}

/** Stands for the whole d-pad, which is no control. */
export const WHOLE_DPAD = 'PadDirections';

const TURNS: Record<string, number> = { Up: 0, Right: 90, Down: 180, Left: 270 };

const circle = (radius: number, y = 12): string =>
  `M${12 - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
const solid = (path: string, way = 'Up'): PathFigure => ({ path, fill: true, turn: TURNS[way] });
const letter = (text: string, size: number): Figure => ({ text, size, x: 12, y: 12 });

const MARKS: Record<string, string> = {
  South: 'M8 8l8 8m0-8l-8 8',
  East: circle(5),
  West: 'M7.7 7.7h8.6v8.6h-8.6z',
  North: 'M12 6.3l5.2 9h-10.4z',
};
const POSITIONS: Record<string, string> = { North: 'Up', East: 'Right', South: 'Down', West: 'Left' };
const COLOURS: Record<string, Record<string, string>> = {
  xbox: { South: '#7fdc62', East: '#ff8178', West: '#72b7ff', North: '#ffd84d' },
  playstation: { South: '#9dbcff', East: '#ff8d8d', West: '#f5a3e0', North: '#5fe0bd' },
};

function faceButton(position: string, options: LabelOptions): Figure[] {
  const family = familyOf(options.pad);
  if (family === 'generic') {
    const path = circle(3.6, 5);
    return Object.entries(TURNS).map(([way, turn]) =>
      way === POSITIONS[position] ? solid(path, way) : { path, turn },
    );
  }
  const mark =
    family === 'playstation'
      ? { path: MARKS[position], lineWidth: 1.8 }
      : letter(controlLabel(`Pad${position}`, { pad: family }), 13);
  return [
    { path: circle(11), fill: '#23262f', colour: '#8b91a1', lineWidth: 1 },
    { ...mark, colour: COLOURS[family]?.[position] ?? '#fff' },
  ];
}

const dpad = (way: string): Figure[] => [
  { path: 'M8.5 1.5h7v7h7v7h-7v7h-7v-7h-7v-7h7z' },
  ...(way ? [solid('M8.5 1.5h7v6.5l-3.5 3l-3.5-3z', way)] : []),
];

function stick(side: string, way: string): Figure[] {
  const ways = { X: ['Left', 'Right'], Y: ['Up', 'Down'] }[way] ?? [way];
  const rim = way ? ways.map((one) => solid('M12 0.7l2.6 2.3h-5.2z', one)) : [{ path: circle(11), opacity: 0.55 }];
  return [...rim, { path: circle(way ? 6.5 : 7.5) }, letter(side, 9)];
}

const MOUSE_MARKS: Record<string, PathFigure> = {
  MouseLeft: { path: 'M12 1.5a7 7 0 0 0-7 7v3h7z', fill: true },
  MouseRight: { path: 'M12 1.5a7 7 0 0 1 7 7v3h-7z', fill: true },
  MouseMove: { path: 'M12 1.5v10M5 11.5h14' },
};
const WHEEL_TIPS: Record<string, string> = {
  Up: 'M9.5 17.7l2.5-2.5l2.5 2.5',
  Down: 'M9.5 15.3l2.5 2.5l2.5-2.5',
  Left: 'M13.2 14l-2.5 2.5l2.5 2.5',
  Right: 'M10.8 14l2.5 2.5l-2.5 2.5',
};

const mouse = (part: string, way: string): Figure[] => [
  { path: 'M5 8.5a7 7 0 0 1 14 0v7a7 7 0 0 1-14 0z' },
  MOUSE_MARKS[part] ?? solid('M11 6a1 1 0 0 1 2 0v3.5a1 1 0 0 1-2 0z'),
  ...(way ? [{ path: WHEEL_TIPS[way] }] : []),
];

function pictureOf(control: string, options: LabelOptions): Figure[] | undefined {
  const position = Object.keys(POSITIONS).find((place) => control === `Pad${place}`);
  if (position) return faceButton(position, options);
  const info = findControl(control);
  const way = info?.direction ?? '';
  if (control === WHOLE_DPAD || control === `Pad${way}`) return dpad(way);
  const whole = info?.partOf ?? (info?.stick && !options.click && control);
  if (whole) return stick(whole === 'PadLeftStick' ? 'L' : 'R', info?.signed ? control.slice(-1) : way);
  const onMouse = control in MOUSE_MARKS || ['MouseMiddle', 'Wheel', `Wheel${way}`].includes(control);
  return onMouse ? mouse(control, way) : undefined;
}

export function symbolOf(control: string, options: LabelOptions): ControlSymbol {
  const picture = pictureOf(control, options);
  if (picture) return { content: picture };
  const { device = 'keyboard', direction, axis, signed } = findControl(control) ?? {};
  if (device === 'keyboard' && direction) {
    return { cap: 'key', content: [{ path: 'M12 16.5v-9m-4 4l4-4l4 4', lineWidth: 1.6, turn: TURNS[direction] }] };
  }
  const cap = axis && !signed ? 'trigger' : device === 'pad' || device === 'touch' ? 'round' : 'key';
  return { cap, content: controlLabel(control, options) };
}
