import { refuse } from '../check/rules.js';

const isBytes = (value: unknown): boolean => ArrayBuffer.isView(value) || Array.isArray(value);

/** Whether two snapshots hold the same bytes. Rollback netcode asks this of a prediction and the real input. */
export function sameSnapshot(a: Uint8Array, b: Uint8Array): boolean {
  if (!isBytes(a) || !isBytes(b)) refuse('snapshot', isBytes(a) ? b : a, 'a Uint8Array');
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
