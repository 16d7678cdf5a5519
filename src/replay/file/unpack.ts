import { Inflate, inflateSync, strFromU8 } from 'fflate';
import type { Chunk } from './chunk.js';
import { checkJsonSize, LIMITS, type Limits } from './limits.js';

/** Deflate expands at most about 1000 times, so this bounds how much a zip bomb unpacks before it is noticed. */
const SLICE = 2048;
/** Twice Deflate's largest block of plain bytes. A stream that gives nothing for so long is padding, and slow to read. */
const LONGEST_SILENCE = 131_072;

/** Fills `body`, and gives up as soon as it is full. Returns the part that was filled. */
function inflateInSlices(packed: Uint8Array, body: Uint8Array): Uint8Array {
  let filled = 0;
  let silence = 0;
  const inflate = new Inflate((piece) => {
    body.set(piece.subarray(0, body.length - filled), filled);
    filled += piece.length;
    silence = piece.length ? 0 : silence + SLICE;
    if (silence > LONGEST_SILENCE) throw new Error('its packed bytes are padded');
  });
  for (let at = 0; at < packed.length && filled < body.length; at += SLICE) {
    inflate.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
  return body.subarray(0, filled);
}

export function unpack({ size, packed }: Chunk): Uint8Array {
  // The spare byte shows a body that is too long. Most chunks are one slice, and a stream is slow to set up.
  const out = new Uint8Array(size + 1);
  const body = packed.length > SLICE ? inflateInSlices(packed, out) : inflateSync(packed, { out });
  if (body.length === size) return body;
  throw new Error(`it unpacks to ${body.length > size ? 'more' : 'less'} than the ${size} bytes that it declares`);
}

export function unpackJson(chunk: Chunk, limits: Limits = LIMITS): unknown {
  const body = unpack(chunk);
  checkJsonSize(body, limits);
  return JSON.parse(strFromU8(body));
}
