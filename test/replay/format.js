import { deflateRawSync, gzipSync, inflateRawSync } from 'node:zlib';

// Reads and writes files by docs/recording-format.md, with none of the library's code.

const PREAMBLE = 12;

const crc32 = (bytes) => gzipSync(bytes, { level: 0 }).subarray(-8, -4);

/** Each chunk as `{ type, ticks, body, checksums }`, and where it ends. */
export function takeApart(file) {
  const bytes = Buffer.from(file);
  const chunks = [];
  for (let at = PREAMBLE; at < bytes.length; at = chunks.at(-1).end) {
    const [ticks, , packed, checksums] = [1, 5, 9, 13].map((offset) => bytes.readUInt32LE(at + offset));
    const checksumsAt = at + 17 + packed;
    chunks.push({
      type: String.fromCharCode(bytes[at]),
      ticks,
      body: packed ? inflateRawSync(bytes.subarray(at + 17, checksumsAt)) : Buffer.alloc(0),
      checksums: bytes.subarray(checksumsAt, checksumsAt + 4 * checksums),
      end: checksumsAt + 4 * checksums + 4,
    });
  }
  return chunks;
}

/** Makes a file with true CRCs. A chunk may declare a `size` of its own, and bring its `packed` bytes. */
export function putTogether(chunks) {
  const parts = [Buffer.from('89544b570d0a1a0a03000000', 'hex')];
  for (const chunk of chunks) {
    const { type, ticks = 0, body = Buffer.alloc(0), checksums = Buffer.alloc(0), size = body.length } = chunk;
    const packed = chunk.packed ?? (body.length ? deflateRawSync(body) : body);
    const head = Buffer.alloc(17, type);
    for (const [i, count] of [ticks, size, packed.length, checksums.length / 4].entries()) {
      head.writeUInt32LE(count, 1 + 4 * i);
    }
    const crc = crc32(Buffer.concat([parts.at(-1).subarray(-4), head, packed, checksums]));
    parts.push(head, packed, checksums, crc);
  }
  return Buffer.concat(parts);
}

/** Every tick's row, in hex. */
export function rowsOf(file, rowLength) {
  return takeApart(file).flatMap(({ type, ticks, body }) => {
    if (type !== 'T') return [];
    const row = Buffer.alloc(rowLength);
    const rows = [];
    let at = 0;
    const number = () => (body[at] < 128 ? body[at++] : body[at++] - 128 + 128 * number());
    while (at < body.length) {
      for (let quiet = number(); quiet; quiet--) rows.push(row.toString('hex'));
      for (let place = 0, entry = 1; entry % 2; place++) {
        entry = number();
        place += Math.floor(entry / 2);
        row[place] ^= body[at++];
      }
      rows.push(row.toString('hex'));
    }
    while (rows.length < ticks) rows.push(row.toString('hex'));
    return rows;
  });
}

export function withHeader(file, edit) {
  const [first, ...rest] = takeApart(file);
  const header = JSON.parse(first.body);
  edit(header);
  return putTogether([{ ...first, body: Buffer.from(JSON.stringify(header)) }, ...rest]);
}
