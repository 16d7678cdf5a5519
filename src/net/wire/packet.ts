// Packets are a format that other programs read: docs/packets.md gives it to the byte.

import { readInt } from '../../core/snapshot/bits.js';
import type { OwnBytes } from '../../replay/file/chunk.js';
import { ByteReader, ByteWriter } from './bytes.js';

/** What `receive` did with a packet. */
export type Receipt = { readonly ok: true } | { readonly ok: false; readonly reason: PacketRefusal };

/**
 * - `junk`: it is damaged, or was not meant for this end.
 * - `version`: it is from a release with another packet format.
 * - `fingerprint`: the other end has other actions or another tick rate.
 * - `future`: it follows ticks that this end has not seen, or lies too far ahead.
 * - `stale`: its sender has been replaced, or has left the match.
 * - `full`: the queue has no room. The sender will send it again.
 */
export type PacketRefusal = 'junk' | 'version' | 'fingerprint' | 'future' | 'stale' | 'full';

export const toReceipt = (reason: PacketRefusal | undefined): Receipt =>
  reason ? { ok: false, reason } : { ok: true };

// The first byte is the version in its high four bits, then the hello flag, then the type.
const VERSION = 2;
const HELLO = 8;
export const INPUT = 1;
export const ACK = 2;
/** This type and those above it pass between peers. */
export const PEER = 3;

/** The longest packet. It fits one datagram on any path, with the headers of DTLS or QUIC. */
const LONGEST = 1199;
const SEAL = 4;

/** FNV-1a from `key`, with a shift so that a change in a high bit reaches the low ones. */
function hash(bytes: Uint8Array, length: number, key: number): number {
  let sum = key;
  for (let at = 0; at < length; at++) {
    sum = Math.imul(sum ^ bytes[at], 0x1000193);
    sum ^= sum >>> 15;
  }
  return sum;
}

/** A random session id, which tells a reloaded page from the one before it. Never 0. */
export const newStreamId = (): number => 1 + Math.floor(Math.random() * 0x7ffffffe);

export class PacketWriter extends ByteWriter {
  readonly #key: number;

  constructor(fingerprint: number) {
    super(LONGEST);
    this.#key = fingerprint;
  }

  /** Whether all that was written fits, and `more` bytes too. */
  hasRoom(more: number): boolean {
    return this.length + more + SEAL <= LONGEST;
  }

  /**
   * A hello names its stream and fingerprint. Once the other end knows them, only the seal holds them. Input always names
   * its stream, so that a server that has restarted can tell a healthy packet from a damaged one.
   */
  begin(type: number, stream: number, hello: boolean): void {
    this.length = 0;
    this.byte((VERSION << 4) | (hello ? HELLO : 0) | type);
    if (hello || type === INPUT) this.word(stream);
    if (hello) this.word(this.#key);
  }

  seal(stream: number): OwnBytes {
    this.word(hash(this.buffer, this.length, this.#key) ^ stream);
    return this.buffer.slice(0, this.length);
  }
}

export interface Packet {
  readonly type: number;
  readonly hello: boolean;
  /** The stream that the seal stands for. A damaged packet gives one that nobody knows. */
  readonly stream: number;
  readonly body: ByteReader;
}

/** Starts on an untrusted packet of the `wanted` type, or gives the reason not to. */
export function openPacket(given: unknown, wanted: number, fingerprint: number): Packet | PacketRefusal {
  const bytes = toBytes(given);
  if (!bytes || bytes.length <= SEAL || bytes.length > LONGEST) return 'junk';
  const end = bytes.length - SEAL;
  const body = new ByteReader(bytes, end);
  const first = body.byte();
  const type = first & 7;
  if (Math.min(type, PEER) !== wanted) return 'junk';
  const hello = !!(first & HELLO);
  const isNamed = hello || type === INPUT;
  const named = isNamed ? body.word() : 0;
  const key = hello ? body.word() : fingerprint;
  const stream = hash(bytes, end, key) ^ readInt(bytes, end, SEAL);
  if (isNamed && (body.broken || !named || named !== stream)) return 'junk';
  if (first >> 4 !== VERSION) return isNamed ? 'version' : 'junk';
  return key === fingerprint ? { type, hello, stream, body } : 'fingerprint';
}

/** A socket or a data channel gives an `ArrayBuffer`, and Node a `Buffer`. */
function toBytes(packet: unknown): Uint8Array | undefined {
  if (packet instanceof Uint8Array) return packet;
  // A buffer that was transferred to a Worker has no length, and a view of it would throw.
  if (packet instanceof ArrayBuffer) return packet.byteLength ? new Uint8Array(packet) : undefined;
  if (!ArrayBuffer.isView(packet) || !packet.buffer.byteLength) return undefined;
  return new Uint8Array(packet.buffer, packet.byteOffset, packet.byteLength);
}
