import { ARROWS, configure, createInput, createWriter, cursor, drag, manual, motion } from 'tickwise';

const actions = {
  grab: drag(['MouseLeft', 'Shift+Touch'], { context: 'play' }),
  hand: cursor(['PadLeftStick', ARROWS], { speed: 1, context: 'play' }),
  hover: cursor(),
  zoom: motion(['Pinch', 'Twist', 'TouchPan']),
};
const input = createInput(actions, { source: manual(), contexts: ['play'] });
const { grab, hand } = input.actions;
export const read: [number, boolean, boolean] = [grab.startX + hand.directionY, grab.consume(), hand.over];
configure(input, 'hand', { aspect: 2, deadZone: 0.1 });
input.rebind('hover', ['PadRightStick']);

const writer = createWriter(actions);
writer.write({ grab: 'tap', hand: { x: 0.5, over: false } });
writer.write({ grab: { startX: 0, x: 2, down: 'cancel' }, hand: { directionX: 1 } });

// @ts-expect-error: a pinch is no button
drag(['Pinch']);
// @ts-expect-error: a key is no stick
cursor(['KeyW']);
// @ts-expect-error: a drag has no speed
configure(input, 'grab', { speed: 1 });
// @ts-expect-error: a cursor is not pressed
writer.write({ hand: true });
// @ts-expect-error: a cursor has no start
writer.write({ hand: { startX: 0 } });
