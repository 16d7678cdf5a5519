export type { RoomSeat } from './seat.js';
export { createSeats, type Seats, type SeatsOptions } from './seats.js';
export { createRoomSender, type RoomSender } from './sender.js';
