import { findControl } from '../core/controls/catalog.js';
import { WASD } from '../core/controls/presets.js';
import type { Definitions, NameOf } from '../core/definition.js';
import type { Direction } from '../core/kind.js';
import { actionOf } from '../core/player/actions.js';
import type { Bindable } from '../core/player/player.js';
import { type Entry, split } from './entries.js';

/** The way that a control points, as the left arrow, A and the d-pad's left do. The wheel says nothing of the screen. */
function wayOf({ control }: Entry): string | undefined {
  const { device, direction } = findControl(control) ?? {};
  if (device === 'mouse') return undefined;
  return direction?.toLowerCase() ?? Object.entries(WASD).find(([, [key]]) => key === control)?.[0];
}

/**
 * The directions of an action that a player can press, each with the way that it goes on the screen. "Negative" means
 * nothing to a player, so the side of an axis that is on the left arrow by default is `'left'`. An axis that the game
 * binds on one side only has just that side, and is a button to the player.
 */
export function waysOf<Of extends Definitions>(input: Bindable<Of>, action: NameOf<Of>): Map<Direction, Direction> {
  const { type, bindings } = actionOf(input, action).definition;
  const isAxis = type.shape === 'axis';
  const rows = [...split(type, bindings)];
  const bound = rows.filter(([, entries]) => entries.length);
  const offered = isAxis && bound.length === 1 && bound[0][0] ? bound : rows;
  return new Map(
    offered.flatMap(([direction, entries]) =>
      direction ? [[direction, ((isAxis && entries.map(wayOf).find(Boolean)) || direction) as Direction]] : [],
    ),
  );
}
