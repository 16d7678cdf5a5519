export type { Desync, PeerOptions, Resync, SpectatorOptions } from './peer/options.js';
export { createPeer, type Peer } from './peer/peer.js';
export { createSpectator, type Spectator } from './peer/spectator.js';
export { createReceiver, type Receiver } from './receiver.js';
export type { ReceiverOptions } from './receiver-options.js';
export { createSender, type Sender } from './sender.js';
export type { NetStats } from './stats.js';
export type { Receipt } from './wire/packet.js';
