import type { Button, ButtonControl } from 'tickwise';
import type { Step } from './raw-events.js';

/** What a count of presses cannot show. A check fails unless `holds` was true for `lasting` milliseconds on end. */
interface Condition {
  holds(read: Readonly<Record<string, Button>>, sent: readonly Step[]): boolean;
  readonly lasting?: number;
  readonly otherwise: string;
}

export interface Task {
  readonly device: 'keyboard' | 'mouse' | 'touch screen' | 'gamepad';
  readonly name: string;
  readonly ask: string;
  /** It checks the browser's layout of a pad, so it is left out where the browser claims none. */
  readonly needsLayout?: boolean;
  /** For each action: how often it must be pressed, and its controls. Every action must end released. */
  readonly actions: Readonly<Record<string, readonly [presses: number, ...controls: ButtonControl[]]>>;
  readonly condition?: Condition;
  /** What takes the place of `actions` and `condition` on a pad whose layout the browser does not know. */
  readonly onUnknownPad?: Pick<Task, 'actions' | 'condition'>;
}

const numbered = (count: number, name: (index: number) => string): ButtonControl[] =>
  Array.from({ length: count }, (_, index) => name(index) as ButtonControl);

// On a pad that the browser does not know, any of these may be the control that was asked for.
const RAW_BUTTONS = numbered(32, (index) => `PadButton${index}`);
const RAW_MINUS = numbered(8, (index) => `PadAxis${index}Minus`);
const RAW_PLUS = numbered(8, (index) => `PadAxis${index}Plus`);

const [shortcutKey, ...shortcutControls] = /Mac|iP/.test(navigator.platform)
  ? (['Command', 'MetaLeft', 'MetaRight'] as const)
  : (['Control', 'ControlLeft', 'ControlRight'] as const);

/** In milliseconds. Few people count two seconds exactly. */
const LONG_HOLD = 1500;

const TOGETHER: Condition = {
  holds: (read) => Object.values(read).every(({ down, pressed }) => down || pressed),
  otherwise: 'They were never down together.',
};

const countOf = (sent: readonly Step[], type: RegExp): number =>
  sent.filter(({ event, pointerType }) => pointerType === 'touch' && type.test(`${event}`)).length;

/** The buttons of a pad that were pushed, and the ways that its axes were. A hat rests past the end of its axis. */
function pushesIn(sent: readonly Step[]): Set<string> {
  const changes = sent.filter(({ id }) => id === undefined);
  const pushes = (kind: string) => changes.flatMap((step) => Object.entries(step[kind] ?? {}));
  return new Set([
    ...pushes('buttons').flatMap(([index, value]) => (value > 0.5 ? index : [])),
    ...pushes('axes').flatMap(([index, value]) => (Math.abs(value) > 0.3 && value <= 1 ? `${index} ${value > 0}` : [])),
  ]);
}

const TASKS: readonly Task[] = [
  { device: 'keyboard', name: 'Taps', ask: 'Tap Space three times, fast.', actions: { Space: [3, 'Space'] } },
  {
    device: 'keyboard',
    name: 'A held key',
    ask: 'Hold the right arrow for two seconds.',
    actions: { Right: [1, 'ArrowRight'] },
    condition: { holds: (read) => read.Right.down, lasting: LONG_HOLD, otherwise: 'It was not held for two seconds.' },
  },
  {
    device: 'keyboard',
    name: 'Both Shift keys',
    ask: 'Hold both Shift keys, then let go of one after the other.',
    actions: { 'Left Shift': [1, 'ShiftLeft'], 'Right Shift': [1, 'ShiftRight'] },
    condition: TOGETHER,
  },
  {
    device: 'keyboard',
    name: `Keys under ${shortcutKey}`,
    ask: `Hold ${shortcutKey}, tap the down arrow twice, then let go.`,
    actions: { [shortcutKey]: [1, ...shortcutControls], Down: [2, 'ArrowDown'] },
    condition: TOGETHER,
  },
  { device: 'keyboard', name: 'Caps Lock', ask: 'Tap Caps Lock twice.', actions: { 'Caps Lock': [2, 'CapsLock'] } },
  {
    device: 'keyboard',
    name: 'Lost focus',
    ask: 'Hold the left arrow, click another window, let go, and come back.',
    actions: { Left: [1, 'ArrowLeft'] },
    condition: { holds: (read) => read.Left.cancelled, otherwise: 'The focus was not lost while it was held.' },
  },
  {
    device: 'mouse',
    name: 'Two buttons',
    ask: 'In this box, hold the left mouse button, click the right one twice, then let go.',
    actions: { Left: [1, 'MouseLeft'], Right: [2, 'MouseRight'] },
    condition: TOGETHER,
  },
  {
    device: 'mouse',
    name: 'The wheel',
    ask: 'Over this box, scroll down five notches of the wheel.',
    actions: { Down: [5, 'WheelDown'], Up: [0, 'WheelUp'] },
  },
  {
    device: 'touch screen',
    name: 'Taps',
    ask: 'Tap this box three times, fast.',
    actions: { Touch: [3, 'Touch'], Mouse: [0, 'MouseLeft'] },
  },
  {
    device: 'touch screen',
    name: 'Two fingers',
    ask: 'Hold two fingers on this box for two seconds.',
    actions: { Touch: [2, 'Touch'] },
    condition: {
      holds: (read, sent) => read.Touch.down && countOf(sent, /down/) - countOf(sent, /up|cancel/) > 1,
      lasting: LONG_HOLD,
      otherwise: 'Two fingers were not down together for two seconds.',
    },
  },
  {
    device: 'touch screen',
    name: 'Swipes',
    ask: 'In this box, swipe right once and then down once.',
    actions: { Right: [1, 'SwipeRight'], Down: [1, 'SwipeDown'] },
  },
  {
    device: 'gamepad',
    name: 'Taps',
    ask: 'Tap the bottom face button five times: A, or Cross.',
    actions: { Bottom: [5, 'PadSouth', ...RAW_BUTTONS] },
  },
  {
    device: 'gamepad',
    name: 'Left and top buttons',
    ask: 'Tap the left face button once, and the top one twice.',
    needsLayout: true,
    actions: { Left: [1, 'PadWest'], Top: [2, 'PadNorth'] },
  },
  {
    device: 'gamepad',
    name: 'The d-pad',
    ask: 'Press left on the d-pad once, and then right once.',
    actions: { Left: [1, 'PadLeft'], Right: [1, 'PadRight'] },
    // Its d-pad may be a hat, two axes or any four buttons, so nothing says which way is which.
    onUnknownPad: {
      actions: {
        'D-pad': [2, 'PadLeft', 'PadRight', 'PadHatLeft', 'PadHatRight', ...RAW_BUTTONS, ...RAW_MINUS, ...RAW_PLUS],
      },
      condition: { holds: (_, sent) => pushesIn(sent).size > 1, otherwise: 'Left and right were the same control.' },
    },
  },
  {
    device: 'gamepad',
    name: 'A trigger',
    ask: 'Pull the right trigger all the way twice, slowly.',
    actions: { Trigger: [2, 'PadRightTrigger', ...RAW_BUTTONS, ...RAW_PLUS, ...RAW_MINUS] },
  },
  {
    device: 'gamepad',
    name: 'A stick',
    ask: 'Push the left stick to the right, and let it spring back.',
    actions: { Right: [1, 'PadLeftStickRight', 'PadAxis0Plus'], Left: [0, 'PadLeftStickLeft', 'PadAxis0Minus'] },
  },
];

/** A page cannot tell whether there is a keyboard or a sleeping pad, so those are asked about. A phone starts with touch. */
export function tasksForThisDevice(): Task[] {
  const has = {
    mouse: matchMedia('(any-pointer: fine)').matches || !navigator.maxTouchPoints,
    touch: navigator.maxTouchPoints > 0,
  };
  const tasks = TASKS.filter(
    ({ device }) => (device !== 'mouse' || has.mouse) && (device !== 'touch screen' || has.touch),
  );
  const isFirst = (task: Task): number => +(!has.mouse && task.device === 'touch screen');
  return tasks.sort((a, b) => isFirst(b) - isFirst(a));
}
