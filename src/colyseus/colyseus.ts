// As much of Colyseus's types as the adapter uses, so that it builds with no Colyseus installed. colyseus/types.ts
// checks them against the real ones.

/** One input of Colyseus, whose fields are those of `Fields` in protocol.ts. */
export type RoomInput = Record<string, number>;

/** `schema` and `t` of `@colyseus/schema`. */
export interface SchemaTools {
  schema(fields: never, name?: string): new () => object;
  readonly t: { uint16(): unknown; uint32(): unknown };
}

export interface ServerClient {
  readonly sessionId: string;
  send(type: never, message: never): void;
}

/** A `Room` of `@colyseus/core`. */
export interface ServerRoom {
  readonly maxMessagesPerSecond: number;
  onMessage(type: string, handler: (client: ServerClient, message: unknown) => void): unknown;
}

/** One client's input buffer. What is taken from it is acknowledged with the next patch. */
export interface InputBuffer {
  /** The same object for as long as a socket lasts. */
  readonly latest: RoomInput | undefined;
  readonly size: number;
  next(): unknown;
}

/** `defineInput` is protected, so no public type can ask for it. */
export interface DefinesInput {
  defineInput(
    type: new () => object,
    options: { tickRate?: number; stepMs?: number; bufferMaxSize: number; sanitize(command: RoomInput): void },
  ): { get(sessionId: string): InputBuffer };
}

/** What `room.input()` gives. It numbers the inputs that it sends, from 1 on each socket. */
export interface InputHandle {
  readonly data: unknown;
  readonly mode: string;
  readonly tickRate?: number;
  /** Goes up when the numbers start over. */
  readonly epoch: number;
  readonly sentCount: number;
  readonly lastProcessed: number;
  readonly replayBufferSize: number;
  send(): number;
}

/** A `Room` of `@colyseus/sdk`. */
export interface ClientRoom {
  readonly connection: { readonly isOpen: boolean };
  readonly reconnection: { readonly isReconnecting: boolean };
  input(): InputHandle;
  send(type: never, message: never): void;
  onMessage(type: never, handler: (message: unknown) => void): () => void;
}
