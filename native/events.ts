import { sdl } from './sdl.js';

/** The members of `SDL_Event` that a source needs. */
export type Event =
  | { type: 'close' | 'focus' | 'blur' }
  | { type: 'key'; scancode: number; down: boolean }
  | { type: 'mouseMove'; x: number; y: number; dx: number; dy: number }
  | { type: 'mouseButton'; x: number; y: number; button: number; down: boolean }
  | { type: 'wheel'; right: number; up: number }
  | { type: 'padAxis'; id: number; axis: number; value: number }
  | { type: 'padButton'; id: number; button: number; down: boolean }
  | { type: 'padAdded' }
  | { type: 'padRemoved'; id: number };

const EVENT_BYTES = 56;
const FOCUS_GAINED = 12;
const FOCUS_LOST = 13;

/** By `SDL_EventType`. The offsets are those of the structs in SDL_events.h. */
const DECODERS: Record<number, (bytes: Buffer) => Event | undefined> = {
  256: () => ({ type: 'close' }),
  512: (bytes) =>
    bytes[12] === FOCUS_GAINED ? { type: 'focus' } : bytes[12] === FOCUS_LOST ? { type: 'blur' } : undefined,
  768: key,
  769: key,
  1024: (bytes) => ({ type: 'mouseMove', ...place(bytes), dx: bytes.readInt32LE(28), dy: bytes.readInt32LE(32) }),
  1025: mouseButton,
  1026: mouseButton,
  1027: (bytes) => ({ type: 'wheel', right: bytes.readInt32LE(16), up: bytes.readInt32LE(20) }),
  1616: (bytes) => ({
    type: 'padAxis',
    id: bytes.readInt32LE(8),
    axis: bytes[12],
    value: bytes.readInt16LE(16) / 32767,
  }),
  1617: padButton,
  1618: padButton,
  1619: () => ({ type: 'padAdded' }),
  1620: (bytes) => ({ type: 'padRemoved', id: bytes.readInt32LE(8) }),
};

function key(bytes: Buffer): Event | undefined {
  const isRepeat = bytes[13];
  return isRepeat ? undefined : { type: 'key', scancode: bytes.readInt32LE(16), down: !!bytes[12] };
}

function place(bytes: Buffer): { x: number; y: number } {
  return { x: bytes.readInt32LE(20), y: bytes.readInt32LE(24) };
}

function mouseButton(bytes: Buffer): Event {
  return { type: 'mouseButton', ...place(bytes), button: bytes[16], down: !!bytes[17] };
}

function padButton(bytes: Buffer): Event {
  return { type: 'padButton', id: bytes.readInt32LE(8), button: bytes[12], down: !!bytes[13] };
}

/**
 * Just before it reports lost focus or an unplugged pad, SDL makes up a release for all that is held. The player has
 * not let go, so a charged shot must not fire: those controls stay down, for the source to cancel.
 */
function isMadeUp(event: Event | undefined, next: Event): boolean {
  if (next.type === 'blur') return event?.type === 'key' && !event.down;
  if (next.type !== 'padRemoved') return false;
  if (event?.type === 'padButton') return event.id === next.id && !event.down;
  return event?.type === 'padAxis' && event.id === next.id;
}

/** Empties SDL's queue. */
export function takeEvents(): Event[] {
  const events: Event[] = [];
  const bytes = Buffer.alloc(EVENT_BYTES);
  while (sdl.pollEvent(bytes)) {
    const event = DECODERS[bytes.readUInt32LE(0)]?.(bytes);
    if (!event) continue;
    while (isMadeUp(events.at(-1), event)) events.pop();
    events.push(event);
  }
  return events;
}
