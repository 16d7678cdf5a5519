import { refuseFile } from './refusal.js';

const MIB = 2 ** 20;

/** The most that a recording may have of each. docs/recording-format.md lists them. */
export const LIMITS = {
  ticks: 100_000_000,
  players: 16,
  actions: 1024,
  chunks: 200_000,
  bytes: 2000 * MIB,
  'bytes when unpacked': 4096 * MIB,
  'bytes in one chunk': 16 * MIB,
  'bytes of JSON': 64 * MIB,
  'bytes in a snapshot': 65_536,
  'characters that describe its actions': 262_144,
};

export type Limited = keyof typeof LIMITS;

export function checkLimit(name: Limited, count: number): void {
  if (count > LIMITS[name]) refuseFile('limit', `it has more than ${LIMITS[name].toLocaleString('en')} ${name}`);
}
