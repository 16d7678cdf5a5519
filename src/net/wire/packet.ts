// Packets are a format that other programs read: docs/packets.md gives it to the byte.

import { readInt, writeInt } from '../../core/snapshot/bits.js';
import type { OwnBytes } from '../../replay/file/chunk.js';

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

export const ACCEPTED: Receipt = { ok: true };
export const refused = (reason: PacketRefusal): Receipt => ({ ok: false, reason });

// The first byte is the version in its high four bits, then the hello flag, then the type.
const VERSION = 2;
const HELLO = 8;
export const INPUT = 1;
export const ACK = 2;
// The rest pass between peers: input within a party, word of a party, a guest's request, and what a host answers.
export const PEER = 3;
export const PARTY = 4;
export const REQUEST = 5;
export const WORLD = 6;
export const FEED = 7;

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

export class PacketWriter {
  /** Set it back to take back what was written since. */
  length = 0;

  readonly #bytes: Uint8Array;
  readonly #key: number;

  constructor(fingerprint: number) {
    this.#key = fingerprint;
    this.#bytes = new Uint8Array(LONGEST);
  }

  /** Whether all that was written fits, and `more` bytes too. A typed array ignores writes past its end. */
  hasRoom(more: number): boolean {
    return this.length + more + SEAL <= this.#bytes.length;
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

  byte(value: number): void {
    this.#bytes[this.length++] = value;
  }

  word(value: number): void {
    writeInt(this.#bytes, this.length, 4, value);
    this.length += 4;
  }

  /** LEB128. */
  number(value: number): void {
    let rest = value;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.byte(rest | 128);
    this.byte(rest);
  }

  /** Zigzag encoding, which keeps small negative numbers short: 0, -1, 1, -2… */
  signed(value: number): void {
    this.number(value < 0 ? -2 * value - 1 : 2 * value);
  }

  bytes(bytes: Uint8Array): void {
    for (const byte of bytes) this.byte(byte);
  }

  /** Its length, and then ASCII. */
  text(text: string): void {
    this.number(text.length);
    for (let i = 0; i < text.length; i++) this.byte(text.charCodeAt(i));
  }

  seal(stream: number): OwnBytes {
    this.word(hash(this.#bytes, this.length, this.#key) ^ stream);
    return this.#bytes.slice(0, this.length);
  }
}

/** Reads an untrusted packet. Past the end it gives zeros and sets `broken`, so a caller checks once, at the end. */
export class PacketReader {
  broken = false;
  hello = false;
  type = 0;
  /** The stream that the seal stands for. A damaged packet gives one that nobody knows. */
  stream = 0;

  #bytes: Uint8Array = new Uint8Array();
  #at = 0;
  #end = 0;
  readonly #key: number;

  constructor(fingerprint: number) {
    this.#key = fingerprint;
  }

  get done(): boolean {
    return this.broken || this.#at >= this.#end;
  }

  /** Starts on a packet, or gives the reason not to. `PEER` stands for every type between peers. */
  open(packet: unknown, type: number): PacketRefusal | undefined {
    const bytes = toBytes(packet);
    if (!bytes || bytes.length <= SEAL || bytes.length > LONGEST) return 'junk';
    this.#bytes = bytes;
    this.#at = 0;
    this.#end = bytes.length - SEAL;
    this.broken = false;
    const first = this.byte();
    this.type = first & 7;
    if (Math.min(this.type, PEER) !== type) return 'junk';
    this.hello = !!(first & HELLO);
    const isNamed = this.hello || type === INPUT;
    const named = isNamed ? this.word() : 0;
    const key = this.hello ? this.word() : this.#key;
    this.stream = hash(bytes, this.#end, key) ^ readInt(bytes, this.#end, SEAL);
    if (isNamed && (this.broken || !named || named !== this.stream)) return 'junk';
    if (first >> 4 !== VERSION) return isNamed ? 'version' : 'junk';
    return key === this.#key ? undefined : 'fingerprint';
  }

  byte(): number {
    if (this.#at < this.#end) return this.#bytes[this.#at++];
    this.broken = true;
    return 0;
  }

  signedByte(): number {
    return (this.byte() << 24) >> 24;
  }

  word(): number {
    return this.byte() | (this.byte() << 8) | (this.byte() << 16) | (this.byte() << 24);
  }

  number(): number {
    for (let value = 0, scale = 1; scale < 2 ** 35; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    this.broken = true;
    return 0;
  }

  signed(): number {
    const value = this.number();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  text(): string {
    let text = '';
    for (const length = this.number(); text.length < length && !this.broken; ) text += String.fromCharCode(this.byte());
    return text;
  }

  /** All up to the seal. It is a view of the packet. */
  rest(): Uint8Array {
    return this.#bytes.subarray(this.#at, this.#end);
  }
}

/** A socket or a data channel gives an `ArrayBuffer`, and Node a `Buffer`. */
function toBytes(packet: unknown): Uint8Array | undefined {
  if (packet instanceof Uint8Array) return packet;
  // A buffer that was transferred to a Worker has no length, and a view of it would throw.
  if (packet instanceof ArrayBuffer) return packet.byteLength ? new Uint8Array(packet) : undefined;
  if (!ArrayBuffer.isView(packet) || !packet.buffer.byteLength) return undefined;
  return new Uint8Array(packet.buffer, packet.byteOffset, packet.byteLength);
}
