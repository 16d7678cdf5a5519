import { Client, CloseCode, type Room } from '@colyseus/sdk';
import type { ArenaState } from './state.js';

export type ArenaRoom = Room<unknown, ArenaState>;

/** What a tab keeps from one page to the next. */
interface Ticket {
  /** Tells the room who is back. Colyseus's token is not enough: it is spent by a reconnect that a reload cuts short. */
  readonly secret: string;
  /** Tells the game who plays. It is public, since it is in the recording. */
  readonly mark: readonly number[];
  roomId?: string;
  token?: string;
}

const randomBytes = (length: number): number[] => [...crypto.getRandomValues(new Uint8Array(length))];
const storageKey = (): string => `arena-online${location.search}`;

/** The ticket is stored only between two pages, since a duplicated tab would copy it and take the seat. */
function takeTicket(): Ticket {
  const stored = sessionStorage.getItem(storageKey());
  sessionStorage.removeItem(storageKey());
  return stored ? JSON.parse(stored) : { secret: randomBytes(16).join(), mark: randomBytes(4) };
}

/** Takes back the seat that this tab had before a reload, or else joins. Resolves when the state has arrived. */
export async function join(watch: boolean): Promise<{ room: ArenaRoom; mark: readonly number[] }> {
  const client = new Client(location.origin);
  const ticket = takeTicket();
  let room: ArenaRoom | undefined;
  addEventListener('pagehide', () => {
    if (room) Object.assign(ticket, { roomId: room.roomId, token: room.reconnectionToken });
    sessionStorage.setItem(storageKey(), JSON.stringify(ticket));
  });

  const { secret, mark, roomId = '', token } = ticket;
  const joinAnew = () => client.joinOrCreate('arena', { watch, secret });
  const joinAgain = () => client.joinById(roomId, { watch, secret }).catch(joinAnew);
  const joined = (await (token ? client.reconnect(token).catch(joinAgain) : joinAnew())) as ArenaRoom;
  room = joined;

  // By default Colyseus gives up on a room that is under 5 s old, and waits up to 5 s between tries.
  Object.assign(joined.reconnection, { minUptime: 0, maxDelay: 1000, maxRetries: 30 });
  await new Promise((resolve) => joined.onStateChange.once(resolve));
  return { room: joined, mark };
}

/** Closes the socket as a bad line would, and stays away for a second. */
export function dropConnection(room: ArenaRoom): void {
  const { reconnection } = room;
  const { minDelay, maxDelay } = reconnection;
  if (!room.connection.isOpen) return;
  Object.assign(reconnection, { minDelay: 1000, maxDelay: 1000 });
  room.onReconnect.once(() => Object.assign(reconnection, { minDelay, maxDelay }));
  room.connection.close(CloseCode.MAY_TRY_RECONNECT);
}
