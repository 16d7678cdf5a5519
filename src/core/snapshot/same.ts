import { refuse } from '../check/rules.js';

/** Whether two snapshots hold the same bytes. Rollback netcode asks this of a prediction and the real input. */
export function sameSnapshot(a: Uint8Array, b: Uint8Array): boolean {
  if (!(a?.length >= 0 && b?.length >= 0)) refuse('snapshot', a?.length >= 0 ? b : a, 'a Uint8Array');
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
