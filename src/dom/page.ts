import type { Device } from '../core/source/control.js';
import type { PageSink } from '../core/source/sink.js';
import type { Hub } from '../core/source/source.js';

export interface BrowserOptions {
  /** `false` leaves every browser default alone: scrolling, the context menu, pinch zoom. Default `true`. */
  readonly preventDefault?: boolean;
  /** `'element'` hears keys only while the focus is in the element, which then needs a `tabindex`. Default `'window'`. */
  readonly keys?: 'window' | 'element';
  /** How many times a second connected pads are read between ticks. 0 reads them only on ticks. Default 250. */
  readonly pollRate?: number;
  /** How far a finger must travel to swipe, in CSS pixels. Default 30. */
  readonly swipeDistance?: number;
}

/** What a source keeps for its whole life, attached or not. */
export interface Setup {
  readonly hub: Hub;
  readonly element: HTMLElement;
  readonly options: BrowserOptions;
  readonly keyboard: Device;
  readonly mouse: Device;
  readonly touch: Device;
}

type Events = WindowEventMap & DocumentEventMap;

/** One attachment of a source to its page, shared by the pieces that listen there. */
export interface Page extends Setup {
  readonly sink: PageSink;
  readonly window: Window;
  readonly document: Document;
  readonly apple: boolean;
  readonly windows: boolean;
  /** Runs on detaching. */
  readonly undo: (() => void)[];
  /**
   * Some events can be judged only by what follows, such as a left Control that may be half of AltGr. This runs before
   * the next event or tick.
   */
  deferred: (() => void) | undefined;
  defer(decision: () => void): void;
  /** Makes the deferred decision. */
  settle(): void;
  /** Call this first in each listener. It runs the deferred work, and returns the event's time on the loop's clock. */
  begin(event: Event): number;
  /** Listens until detaching. With `capture` on the window, no handler of the page can hide the event. */
  on<Type extends keyof Events>(
    target: EventTarget,
    types: readonly Type[],
    handler: (event: Events[Type]) => void,
    capture?: boolean,
  ): void;
  /** Calls `preventDefault()` if the control is bound and active, and says whether it did. */
  claim(event: Event, device: Device, control: string, shortcut?: boolean): boolean;
}

export function openPage(setup: Setup): Page {
  const { hub, element, options } = setup;
  const document = element.ownerDocument;
  const window = document.defaultView as Window;
  const platform = window.navigator.platform || window.navigator.userAgent;
  // A frame's clock starts when the frame loads, and the loop may run in another window.
  const clockOffset = window.performance.timeOrigin - performance.timeOrigin || 0;
  let latest: Event | undefined;
  const page: Page = {
    ...setup,
    sink: hub.sink,
    window,
    document,
    apple: /Mac|iP/.test(platform),
    windows: /Win/.test(platform),
    undo: [],
    deferred: undefined,
    defer(decision) {
      page.deferred = decision;
      hub.setIdle(false);
    },
    settle() {
      const { deferred } = page;
      if (!deferred) return;
      page.deferred = undefined;
      deferred();
    },
    begin(event) {
      // Several listeners may get the same event, and work that the first defers must wait until all have had it.
      if (event !== latest) page.settle();
      latest = event;
      // Adding even 0 would allocate a new heap number on every event.
      return clockOffset ? event.timeStamp + clockOffset : event.timeStamp;
    },
    on(target, types, handler, capture = false) {
      for (const type of types) {
        target.addEventListener(type, handler as EventListener, { capture, passive: false });
        page.undo.push(() => target.removeEventListener(type, handler as EventListener, capture));
      }
    },
    claim(event, device, control, shortcut) {
      const claimed = options.preventDefault !== false && hub.claims(hub.sink.control(device, control), shortcut);
      if (claimed) event.preventDefault();
      return claimed;
    },
  };
  return page;
}
