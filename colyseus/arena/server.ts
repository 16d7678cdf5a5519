import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import express from 'express';
import WebSocket from 'ws';
import { ArenaRoom } from './room.js';

// Colyseus reads WebSocket.OPEN on a reconnect, and Node 20 has no WebSocket.
Object.assign(globalThis, { WebSocket });

/** A process must tell the others its port before it listens, so port 0 has to become a real one first. */
async function checkPort(host: string, port: number): Promise<number> {
  const probe = createServer().listen(port, host);
  await once(probe, 'listening');
  const free = (probe.address() as AddressInfo).port;
  await once(probe.close(), 'close');
  return free;
}

/** Runs one process's share of the rooms, and serves the page. Gives its address. */
export async function serve(host: string, wantedPort: number, redis: string | undefined): Promise<string> {
  const port = await checkPort(host, wantedPort);
  const address = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  const shared = redis && {
    presence: new RedisPresence(redis),
    driver: new RedisDriver(redis),
    publicAddress: address,
  };
  const server = new Server({
    ...shared,
    transport: new WebSocketTransport(),
    greet: false,
    express: (app) => void app.use(express.static(fileURLToPath(new URL('page', import.meta.url)))),
  });
  server.define('arena', ArenaRoom);
  await server.listen(port, host);
  return `http://${address}/`;
}
