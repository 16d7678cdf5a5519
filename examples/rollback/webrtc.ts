import type { Definitions, Input } from 'tickwise';
import { createPeer, type Peer } from 'tickwise/net';
import type { Simulation } from 'tickwise/replay';

/** Carries one message each way by your own means, such as a WebSocket or a room of your lobby. */
export interface Signalling {
  send(description: RTCSessionDescriptionInit): void;
  receive(): Promise<RTCSessionDescriptionInit>;
}

/** Opens a channel that neither orders nor resends, since a peer does both itself. Seat 0 makes the offer. */
export async function openChannel(seat: number, signalling: Signalling, iceServers: RTCIceServer[] = []) {
  const connection = new RTCPeerConnection({ iceServers });
  const channel = connection.createDataChannel('input', { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
  channel.binaryType = 'arraybuffer';
  const opened = new Promise((resolve, reject) => {
    channel.onopen = resolve;
    connection.onconnectionstatechange = () => {
      if (connection.connectionState === 'failed') reject(new Error('The other player cannot be reached.'));
    };
  });
  const gathered = new Promise((resolve) => {
    connection.onicecandidate = ({ candidate }) => candidate || resolve(undefined);
  });

  if (seat === 1) await connection.setRemoteDescription(await signalling.receive());
  await connection.setLocalDescription();
  await gathered;
  signalling.send((connection.localDescription as RTCSessionDescription).toJSON());
  if (seat === 0) await connection.setRemoteDescription(await signalling.receive());
  await opened;
  return channel;
}

/** When the other page has reloaded, open a new channel and give it to `use`. */
export function playOver<Of extends Definitions, World>(
  first: RTCDataChannel,
  game: Simulation<Of, World>,
  options: { input: Input<Of>; seat: number; data?: unknown },
): Peer<World> & { use(channel: RTCDataChannel): void } {
  const other = 1 - options.seat;
  let current = first;
  const peer = createPeer(game, {
    ...options,
    players: 2,
    send(_, packet) {
      if (current.readyState === 'open') current.send(packet);
    },
  });
  function use(channel: RTCDataChannel): void {
    current = channel;
    channel.onmessage = ({ data }) => peer.receive(other, data);
    channel.onclose = () => channel === current && peer.disconnect(other);
  }
  use(first);
  return Object.assign(peer, { use });
}
