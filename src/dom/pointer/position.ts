import type { Device } from '../../core/source/control.js';
import type { Finger } from '../../core/source/sink.js';
import type { Page } from '../page.js';

/** Moves the pointer of a device or a finger to the event, in fractions of the element. */
export function point({ sink, element }: Page, device: Device | Finger, event: MouseEvent, time: number): void {
  // The box is read each time, because nothing tells of a transform or of a shifted layout.
  const box = element.getBoundingClientRect();
  const x = Math.min(1, Math.max(0, (event.clientX - box.left) / box.width || 0));
  const y = Math.min(1, Math.max(0, (event.clientY - box.top) / box.height || 0));
  sink.point(device, x, y, time);
}
