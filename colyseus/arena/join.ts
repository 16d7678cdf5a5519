import { Client, CloseCode, type Room } from '@colyseus/sdk';
import type { ArenaState } from './state.js';

export type ArenaRoom = Room<unknown, ArenaState>;

const TOKEN = 'arena-online-token';

/** Takes back the seat that this tab had before a reload, or else joins. Resolves when the state has arrived. */
export async function join(watch: boolean): Promise<ArenaRoom> {
  const client = new Client(location.origin);
  // The token is stored only between two pages, since a duplicated tab would copy it and take the seat.
  const token = !watch && sessionStorage.getItem(TOKEN);
  sessionStorage.removeItem(TOKEN);
  const joinAnew = () => client.joinOrCreate('arena', { watch });
  const room = (await (token ? client.reconnect(token).catch(joinAnew) : joinAnew())) as ArenaRoom;
  if (!watch) addEventListener('pagehide', () => sessionStorage.setItem(TOKEN, room.reconnectionToken));

  // By default Colyseus gives up on a room that is under 5 s old, and waits up to 5 s between tries.
  Object.assign(room.reconnection, { minUptime: 0, maxDelay: 1000, maxRetries: 30 });
  await new Promise((resolve) => room.onStateChange.once(resolve));
  return room;
}

/** Closes the socket as a bad line would, and stays away for two seconds. */
export function dropConnection(room: ArenaRoom): void {
  const { reconnection } = room;
  const { minDelay, maxDelay } = reconnection;
  if (!room.connection.isOpen) return;
  Object.assign(reconnection, { minDelay: 2000, maxDelay: 2000 });
  room.onReconnect.once(() => Object.assign(reconnection, { minDelay, maxDelay }));
  room.connection.close(CloseCode.MAY_TRY_RECONNECT);
}
