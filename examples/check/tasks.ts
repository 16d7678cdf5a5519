import type { ButtonControl } from 'tickwise';

export interface Task {
  readonly device: 'keyboard' | 'mouse' | 'touch screen' | 'gamepad';
  readonly name: string;
  readonly ask: string;
  /** It checks the browser's layout of a pad, so it is left out where the browser claims none. */
  readonly needsLayout?: boolean;
  /** For each action: how often it must be pressed, and its controls. Every action must end released. */
  readonly actions: Readonly<Record<string, readonly [presses: number, ...controls: ButtonControl[]]>>;
}

const numbered = (count: number, name: (index: number) => string): ButtonControl[] =>
  Array.from({ length: count }, (_, index) => name(index) as ButtonControl);

// On a pad that the browser does not know, any of these may be the control that was asked for.
const RAW_BUTTONS = numbered(16, (index) => `PadButton${index}`);
const RAW_MINUS = numbered(8, (index) => `PadAxis${index}Minus`);
const RAW_PLUS = numbered(8, (index) => `PadAxis${index}Plus`);

const [shortcutKey, ...shortcutControls] = /Mac|iP/.test(navigator.platform)
  ? (['Command', 'MetaLeft', 'MetaRight'] as const)
  : (['Control', 'ControlLeft', 'ControlRight'] as const);

const TASKS: readonly Task[] = [
  { device: 'keyboard', name: 'Taps', ask: 'Tap Space three times, fast.', actions: { Space: [3, 'Space'] } },
  {
    device: 'keyboard',
    name: 'A held key',
    ask: 'Hold the right arrow for two seconds.',
    actions: { Right: [1, 'ArrowRight'] },
  },
  {
    device: 'keyboard',
    name: 'Both Shift keys',
    ask: 'Hold both Shift keys, then let go of one after the other.',
    actions: { 'Left Shift': [1, 'ShiftLeft'], 'Right Shift': [1, 'ShiftRight'] },
  },
  {
    device: 'keyboard',
    name: `Keys under ${shortcutKey}`,
    ask: `Hold ${shortcutKey}, tap the down arrow twice, then let go.`,
    actions: { [shortcutKey]: [1, ...shortcutControls], Down: [2, 'ArrowDown'] },
  },
  { device: 'keyboard', name: 'Caps Lock', ask: 'Tap Caps Lock twice.', actions: { 'Caps Lock': [2, 'CapsLock'] } },
  {
    device: 'keyboard',
    name: 'Lost focus',
    ask: 'Hold the left arrow, click another window, let go, and come back.',
    actions: { Left: [1, 'ArrowLeft'] },
  },
  {
    device: 'mouse',
    name: 'Two buttons',
    ask: 'In this box, hold the left mouse button, click the right one twice, then let go.',
    actions: { Left: [1, 'MouseLeft'], Right: [2, 'MouseRight'] },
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
    actions: { Left: [1, 'PadLeft', 'PadHatLeft', ...RAW_MINUS], Right: [1, 'PadRight', 'PadHatRight', ...RAW_PLUS] },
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
