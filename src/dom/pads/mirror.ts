// DS4Windows and Steam Input list one pad twice, under one name or two. Only the way that the two move together shows it.
import { sideAfter } from '../../core/source/press.js';
import type { Layout } from './layout.js';
import type { Connection } from './pad.js';

/** In milliseconds: how far a copy may trail its pad. That is two polls at 60 Hz. */
const LAG = 35;
/** In milliseconds. After a longer wait for a poll, one of the two may have been missed. */
const STALL = 100;
/** A copy has dead zones and curves of its own, so two levels differ only when they are further apart than this. */
const APART = 0.5;

/**
 * Returns what compares two pads on each poll, while their layouts last. When both make one press, the later becomes a
 * copy of the earlier. Once they differ they are two for good, and the copy's press that showed it is made up for.
 */
function comparePads(a: Connection, b: Connection): (time: number) => void {
  const { names } = a.layout;
  const shared = names
    .map((name, inA) => ({ inA, inB: b.layout.names.indexOf(name), gap: 0, since: 0, met: false }))
    // A driver keeps Home and the extra buttons of a standard pad to itself.
    .filter(({ inA, inB }) => names[inA] && inB >= 0 && !(a.pad.standard && inA > 15 && inA < a.buttons.length));
  let copy: Connection | undefined;
  let two = false;
  let polledAt = 0;

  return (time) => {
    for (let i = 0; !two && i < shared.length; i++) {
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
        if (!control.met && (!(lastA || lastB) || time - first.pressedAt < STALL)) copy ??= first === a ? b : a;
        control.met = true;
      }
      const tappedAlone = control.gap && !gap && !sideA && !sideB && !control.met;
      if (tappedAlone) copy?.pressLate(copy === a ? control.inA : control.inB, time);
      two = tappedAlone ? time - polledAt < STALL : !!gap && time - control.since > LAG;
      control.gap = gap;
      control.met &&= !!(sideA || sideB);
    }
    polledAt = time;
    if (!copy) return;
    const original = copy === a ? b : a;
    if (!two) copy.original = original.pad;
    else {
      for (const { inA, inB } of shared) {
        if (!sideAfter(0, original.layout.levels[copy === a ? inB : inA])) copy.pressLate(copy === a ? inA : inB, time);
      }
      copy = undefined;
    }
  };
}

/** Returns what sets each connection's `original`, between measuring and sending. */
export function watchMirrors(slots: readonly (Connection | undefined)[]): (time: number) => void {
  const pairs: { readonly a: Layout; readonly b: Layout; readonly compare: (time: number) => void }[][] = [];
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
