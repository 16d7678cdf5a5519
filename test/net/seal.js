// The seal of docs/packets.md, for tests that forge packets.

function hash(bytes, fingerprint) {
  let sum = Number.parseInt(fingerprint, 16);
  for (const byte of bytes) {
    sum = Math.imul(sum ^ byte, 0x01000193);
    sum ^= sum >>> 15;
  }
  return sum;
}

export const word = (value) => [0, 8, 16, 24].map((shift) => (value >>> shift) & 255);

export const seal = (body, fingerprint, stream) =>
  Uint8Array.from([...body, ...word(hash(body, fingerprint) ^ stream)]);

export const streamOf = (packet, fingerprint) =>
  hash(packet.subarray(0, -4), fingerprint) ^ new DataView(packet.slice(-4).buffer).getInt32(0, true);
