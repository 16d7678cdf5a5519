import { POINTER } from '../../core/controls/names.js';
import { type Control, type Device, MOVED } from '../../core/source/hub.js';
import type { Page } from '../page.js';

/** Moves the device's pointer to the event, in fractions of the element, and returns it. */
export function point({ hub, element }: Page, device: Device, event: MouseEvent): Control {
  const pointer = hub.get(device, POINTER);
  // The box is read each time, because nothing tells of a transform or of a shifted layout.
  const box = element.getBoundingClientRect();
  pointer.x = Math.min(1, Math.max(0, (event.clientX - box.left) / box.width || 0));
  pointer.y = Math.min(1, Math.max(0, (event.clientY - box.top) / box.height || 0));
  hub.emit(pointer, MOVED);
  return pointer;
}

/** Puts a control where another is, for regions to test. */
export function place(control: Control, at: Control): Control {
  control.x = at.x;
  control.y = at.y;
  return control;
}
