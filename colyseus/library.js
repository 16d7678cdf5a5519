// Colyseus for the tests and the benchmark, which live outside this package and cannot import it by name.
import WebSocket from 'ws';

// Node 20 has no WebSocket, and with that of Node 22 the client stops retrying after a reset connection.
globalThis.WebSocket = WebSocket;

export const { Client } = await import('@colyseus/sdk');
export const { Predict } = await import('@colyseus/sdk/predict');
export { matchMaker, Room, Server } from '@colyseus/core';
export { schema, t } from '@colyseus/schema';
export { WebSocketTransport } from '@colyseus/ws-transport';
