export { createReceiver, type Receiver, type ReceiverOptions } from './receiver.js';
export { createSender, type Sender } from './sender.js';
export type { NetStats } from './stats.js';
export type { Receipt } from './wire/packet.js';
