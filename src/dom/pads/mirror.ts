// DS4Windows and Steam Input list one physical pad twice, so every press would count twice. The two may have any names,
// so the only way to find the copy is to see that both move together.
import { sideAfter } from '../../core/source/press.js';
import type { PadLayout } from './layout.js';
import type { PadConnection } from './pad.js';

/** In milliseconds: how far a copy may trail its pad. That is two polls at 60 Hz. */
const LAG = 35;
/** In milliseconds. With a longer gap between polls, a tap may have been seen on one pad and missed on its copy. */
const STALL = 100;
/** A copy has dead zones and curves of its own, so two levels differ only when they are further apart than this. */
const APART = 0.5;

/**
 * Returns what compares two pads on each poll. When both make the same press, the later one is marked as a copy. Once
 * they differ they count as two real pads for good, and a press that was held back from the supposed copy is sent late.
 */
function comparePads(a: PadConnection, b: PadConnection): (time: number) => void {
  const { names } = a.layout;
  const shared = names
    .map((name, inA) => ({ inA, inB: b.layout.names.indexOf(name), gap: 0, since: 0, bothPressed: false }))
    // A driver keeps Home and the extra buttons of a standard pad to itself.
    .filter(({ inA, inB }) => names[inA] && inB >= 0 && !(a.pad.standard && inA > 15 && inA < a.buttons.length));
  let copy: PadConnection | undefined;
  let distinct = false;
  let polledAt = 0;

  return (time) => {
    for (let i = 0; !distinct && i < shared.length; i++) {
      const control = shared[i];
      const levelA = a.layout.levels[control.inA];
      const levelB = b.layout.levels[control.inB];
      const sideA = sideAfter(0, levelA);
      const sideB = sideAfter(0, levelB);
      const lastA = sideAfter(0, a.before[control.inA]);
      const lastB = sideAfter(0, b.before[control.inB]);
      const gap = Math.abs(levelA - levelB) > APART ? Math.sign(levelA - levelB) : 0;
      if (gap !== control.gap) control.since = time;

      // A short tap may be over on one pad by the time that it shows on the other.
      if ((sideA && (sideA === sideB || sideA === lastB)) || (sideB && sideB === lastA)) {
        const first = lastB && !lastA ? b : a;
        // A pad that appears with a button down is no copy of one that has long been holding it.
        if (!control.bothPressed && (!(lastA || lastB) || time - first.pressedAt < STALL)) copy ??= first === a ? b : a;
        control.bothPressed = true;
      }
      const tappedAlone = control.gap && !gap && !sideA && !sideB && !control.bothPressed;
      if (tappedAlone) copy?.pressLate(copy === a ? control.inA : control.inB, time);
      distinct = tappedAlone ? time - polledAt < STALL : !!gap && time - control.since > LAG;
      control.gap = gap;
      control.bothPressed &&= !!(sideA || sideB);
    }
    polledAt = time;
    if (!copy) return;
    const original = copy === a ? b : a;
    if (!distinct) copy.original = original.pad;
    else {
      for (const { inA, inB } of shared) {
        if (!sideAfter(0, original.layout.levels[copy === a ? inB : inA])) copy.pressLate(copy === a ? inA : inB, time);
      }
      copy = undefined;
    }
  };
}

/** Returns what sets each connection's `original`, between measuring and sending. */
export function watchMirrors(slots: readonly (PadConnection | undefined)[]): (time: number) => void {
  const pairs: { readonly a: PadLayout; readonly b: PadLayout; readonly compare: (time: number) => void }[][] = [];
  return (time) => {
    for (let i = 0; i < slots.length; i++) {
      const b = slots[i];
      if (!b) continue;
      b.original = undefined;
      pairs[i] ??= [];
      for (let j = 0; j < i; j++) {
        const a = slots[j];
        if (!a) continue;
        // Each connection has layouts of its own, so a new pad starts afresh, as does a new mapping.
        if (pairs[i][j]?.a !== a.layout || pairs[i][j].b !== b.layout) {
          pairs[i][j] = { a: a.layout, b: b.layout, compare: comparePads(a, b) };
        }
        pairs[i][j].compare(time);
      }
    }
  };
}
