import { windowOf } from '../markup.js';

/** In pixels. */
const GAP = 12;

const boxesOf = (parent: ParentNode): DOMRect[] =>
  [...parent.querySelectorAll('.widget')].map((widget) => widget.getBoundingClientRect());

/** How far `box` must go up (-1) or down (1) to get past `other`. */
function clearance(box: DOMRect, other: DOMRect, way: number): number {
  const meets = box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
  return meets ? (way < 0 ? box.bottom - other.top : other.bottom - box.top) + GAP : 0;
}

/** Moves each group of widgets toward the middle of the screen, until it is clear of those of earlier elements. */
export function spaceOut(roots: readonly ShadowRoot[]): void {
  const taken: DOMRect[] = [];
  for (const root of roots) {
    const groups = [...root.querySelectorAll<HTMLElement>('.side, .corner')];
    for (const group of groups) {
      const way = group.matches('.corner') ? 1 : -1;
      let shift = 0;
      for (let further = 1; further && shift < windowOf(group).innerHeight; shift += further) {
        group.style.translate = shift ? `0 ${shift * way}px` : '';
        const boxes = taken.length ? boxesOf(group) : [];
        further = Math.max(0, ...boxes.flatMap((box) => taken.map((other) => clearance(box, other, way))));
      }
    }
    if (root !== roots.at(-1)) taken.push(...boxesOf(root));
  }
}
