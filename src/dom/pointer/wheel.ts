import { pinchOf } from '../../core/source/two-fingers.js';
import { WHEEL_BUTTONS } from '../../core/source/wheel.js';
import type { Modifiers } from '../keys/modifiers.js';
import type { Page } from '../page.js';
import { measureNotches } from './notches.js';
import { point } from './picture.js';

type LegacyWheelEvent = WheelEvent & { readonly wheelDeltaX: number; readonly wheelDeltaY: number };

/** Safari's own event for two fingers. Both numbers count from the start of the gesture. */
type GestureEvent = MouseEvent & { readonly scale: number; readonly rotation: number };
const GESTURES = ['gesturestart', 'gesturechange', 'gestureend'] as never[];

/** The wheel, and a trackpad's scroll and pinch. */
export function watchWheel(page: Page, modifiers: Modifiers): void {
  const { hub, sink, element, mouse } = page;
  const toNotches = measureNotches(page);
  const unseenControl = sink.control(page.keyboard, 'Control');
  /** The last event of a gesture that Safari has begun. */
  let gesture: GestureEvent | undefined;

  /** As with a key, a turn under Control, Command or Alt is the browser's unless the game binds that. */
  function offer(event: Event, name: string): boolean {
    const shortcut = modifiers.startsShortcut();
    page.claim(event, mouse, name, shortcut);
    return !shortcut || modifiers.takesShortcut(sink.control(mouse, name));
  }

  page.on(element, ['wheel'], (event) => {
    // Firefox picks its unit by what is read first. With the deltas first it gives pixels, as the others do.
    const { deltaX, deltaY, wheelDeltaX, wheelDeltaY, ctrlKey } = event as LegacyWheelEvent;
    const time = page.begin(event);
    point(page, mouse, event, time);
    // A trackpad's pinch comes as a wheel under a Control key that nobody pressed, with 100 times its scale's logarithm.
    if (ctrlKey && !modifiers.controlIsDown() && !unseenControl.value) {
      page.claim(event, mouse, 'Pinch');
      if (!gesture) sink.move(mouse, 'Pinch', 0, pinchOf(-deltaY / 100), time);
      return;
    }
    modifiers.sync(event, time);
    const across = toNotches(event, deltaX, wheelDeltaX);
    // macOS turns the wheel sideways under Shift, which a player holds to sprint.
    const turned = page.apple && event.shiftKey && !deltaY;
    const dx = turned ? 0 : across;
    const dy = turned ? across : toNotches(event, deltaY, wheelDeltaY);
    let isTaken = offer(event, 'Wheel');
    if (dx && offer(event, WHEEL_BUTTONS[0][+(dx > 0)])) isTaken = true;
    if (dy && offer(event, WHEEL_BUTTONS[1][+(dy > 0)])) isTaken = true;
    if (isTaken) sink.move(mouse, 'Wheel', dx, dy, time);
  });

  page.on(element, GESTURES, (event: GestureEvent) => {
    const time = page.begin(event);
    const last = event.type === 'gesturechange' && gesture;
    gesture = event.type === 'gestureend' ? undefined : event;
    // iOS sends these for fingers on the screen too, and those are counted by their pointer events.
    if (sink.controls.some(({ info, value }) => value && info.name === 'Touch')) {
      if (page.options().preventDefault !== false && hub.binds((info) => info.twoFingers)) event.preventDefault();
      return;
    }
    if (event.clientX !== undefined) point(page, mouse, event, time);
    page.claim(event, mouse, 'Pinch');
    page.claim(event, mouse, 'Twist');
    if (!last) return;
    sink.move(mouse, 'Pinch', 0, pinchOf(Math.log(event.scale / last.scale)), time);
    sink.move(mouse, 'Twist', event.rotation - last.rotation || 0, 0, time);
  });
}
