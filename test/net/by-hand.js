// Packets put together by hand, from docs/packets.md.
import { createReader } from 'tickwise';
import { seal, word } from './seal.js';

export const [INPUT, ACK, PEER] = [0x21, 0x22, 0x23];
export const [QUIET, STEP, SETTINGS, DROPPED, END, SKEW] = [0xf0, 0xf1, 0xf2, 0xf3, 0xf4, 0xf5];
export const HELLO = 8;

export const number = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...number(Math.floor(value / 128))]);
export const quiet = (ticks) => [QUIET, ...number(ticks)];
export const settings = (action, text) => [SETTINGS, action, ...number(text.length), ...Buffer.from(text)];

/** Whole ticks, where the only lane is a button's: its nth edge, in turn a press and a release. */
export const edge = (n) => [0x11, [3, 6, 5, 0][n % 4]];
export const edges = (count, first = 0) => Array.from({ length: count }, (_, n) => edge(first + n)).flat();

/** What seals packets for these actions. Lists in a body are flattened. */
export function packetsFor(actions, options) {
  const { fingerprint } = createReader(actions, options);
  const key = word(Number.parseInt(fingerprint, 16));
  const sealed = (first, stream, ...body) => seal([first, ...body.flat()], fingerprint, stream);
  const hello = (type, stream, ...body) => sealed(type | HELLO, stream, word(stream), key, ...body);
  /** Input after the hello, with a round trip and a skew of 0. */
  const input = (stream, from, ...ticks) => sealed(INPUT, stream, word(stream), 0, 0, number(from), ...ticks);
  return { fingerprint, key, sealed, hello, input };
}

/** What is between a packet's head and its seal. */
export const bodyOf = (packet) => [...packet.subarray(packet[0] & HELLO ? 9 : packet[0] === INPUT ? 5 : 1, -4)];

export const answer = (receipt) => (receipt.ok === true ? 'ok' : receipt.ok === false && receipt.reason);
