const SIDES = ['Left', 'Right'] as const;
export const DIRECTIONS = ['Up', 'Down', 'Left', 'Right'] as const;

/** Every head followed by every tail. */
const join = <const Head extends string, const Tail extends string>(
  heads: readonly Head[],
  tails: readonly Tail[],
): `${Head}${Tail}`[] => heads.flatMap((head) => tails.map((tail) => `${head}${tail}` as const));

type Split<Text extends string, Found = never> = Text extends `${infer Word} ${infer Rest}`
  ? Split<Rest, Found | Word>
  : Found | Text;
const words = <Text extends string>(text: Text): Split<Text>[] => text.split(' ') as Split<Text>[];

type Below<Limit extends number, Found extends number[] = []> = Found['length'] extends Limit
  ? `${Found[number]}`
  : Below<Limit, [...Found, Found['length']]>;
const below = <Limit extends number>(limit: Limit): Below<Limit>[] =>
  Array.from({ length: limit }, (_, index) => `${index}`) as Below<Limit>[];

type Letter = Split<'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z'>;
const LETTERS = below(26).map((index) => (+index + 10).toString(36).toUpperCase() as Letter);

/** In a chord these stand for the key on either side. */
export const MODIFIERS = words('Control Shift Alt Meta');

/** The values of `KeyboardEvent.code` that browsers send. */
export const KEYS = [
  ...join(['Key'], LETTERS),
  ...join(['Digit', 'Numpad'], below(10)),
  ...join(['F'], below(25).slice(1) as Exclude<Below<25>, '0'>[]),
  ...join(['Arrow'], DIRECTIONS),
  ...join([...MODIFIERS, 'Bracket'], SIDES),
  ...words('Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock NumLock ScrollLock'),
  ...words('Backquote Backslash Comma Equal Minus Period Quote Semicolon Slash IntlBackslash IntlRo IntlYen'),
  ...words('ContextMenu PrintScreen Pause Help Convert NonConvert KanaMode Lang1 Lang2 Lang3 Lang4 Lang5'),
  ...join(['Numpad'], words('Add Subtract Multiply Divide Decimal Enter Equal Comma ParenLeft ParenRight')),
  ...join(['Media'], words('PlayPause Stop TrackNext TrackPrevious')),
  ...join(['AudioVolume'], words('Up Down Mute')),
  ...join(['Browser'], words('Back Forward Home Refresh Search')),
];

/** In the order of `PointerEvent.buttons`. */
export const MOUSE_BUTTONS = join(['Mouse'], words('Left Right Middle Back Forward'));

/** In the order of the standard gamepad mapping. As a button, a stick is its click. */
export const PAD_BUTTONS = join(
  ['Pad'],
  [
    ...words('South East West North LeftBumper RightBumper LeftTrigger RightTrigger Select Start LeftStick RightStick'),
    ...DIRECTIONS,
    'Home',
  ],
);

/** In the order of the standard gamepad mapping. */
export const PAD_AXES = join(['PadLeft', 'PadRight'], ['X', 'Y']);

export const RAW_BUTTONS = join(['PadButton'], below(32));
export const RAW_AXES = join(['PadAxis'], below(16));

/** The control behind `pointer()`. It has a position, and cannot be bound. */
export const POINTER = 'Pointer';

/** These have no events. Binding one asks a page to follow a finger, or the mouse when it is over other elements. */
export const TOUCH_POINTER = 'TouchPointer';
export const PAGE_POINTER = 'PagePointer';

/** The binding for all four swipes. While it is bound, fingers that move together make one swipe, and a pinch none. */
export const HAND_SWIPE = 'Swipe';

export type Key = (typeof KEYS)[number];
export type Modifier = (typeof MODIFIERS)[number];
export type StickControl = 'PadLeftStick' | 'PadRightStick';

/** Controls that are up or down, or somewhere between. */
export type ButtonControl =
  | Key
  | (typeof MOUSE_BUTTONS | typeof PAD_BUTTONS | typeof RAW_BUTTONS)[number]
  | 'Touch'
  | `${'Wheel' | 'Swipe' | 'PadHat' | StickControl}${(typeof DIRECTIONS)[number]}`
  | `${(typeof RAW_AXES)[number]}${'Plus' | 'Minus'}`;

/** Controls that run from -1 to 1. */
export type AxisControl = (typeof PAD_AXES | typeof RAW_AXES)[number];

/** Controls that report how far they moved. */
export type MotionControl = 'MouseMove' | 'Wheel' | 'TouchDrag' | 'TouchPan' | 'Pinch' | 'Twist';

/** A control of a source of your own, such as `'midi:60'`. It can be bound as a button, an axis or a motion. */
export type CustomControl = `${string}:${string}`;
