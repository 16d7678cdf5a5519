/** Whether two snapshots hold the same bytes. Rollback netcode asks this of a prediction and the real input. */
export function sameSnapshot(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
