import type { PlayerCore } from '../core/player/player.js';
import type { Device } from '../core/source/control.js';
import type { PageSink } from '../core/source/sink.js';
import type { Hub, Listener } from '../core/source/source.js';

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

type PageEvents = WindowEventMap & DocumentEventMap;

/** One attachment of a source to its page, shared by the pieces that listen there. */
export interface Page extends Omit<Setup, 'options'> {
  readonly sink: PageSink;
  readonly window: Window;
  readonly document: Document;
  readonly apple: boolean;
  readonly windows: boolean;
  /** Options that serve all the players, who may each have given `browser` their own. */
  options(): BrowserOptions;
  /** The options of the source that a player was made with. Any other listener goes by `options`. */
  optionsOf(listener: Listener): BrowserOptions;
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
  on<Type extends keyof PageEvents>(
    target: EventTarget,
    types: readonly Type[],
    handler: (event: PageEvents[Type]) => void,
    capture?: boolean,
  ): void;
  /** Calls `preventDefault()` if the control is bound and active, and says whether it did. */
  claim(event: Event, device: Device, control: string, shortcut?: boolean): boolean;
}

export function openPage(setup: Setup): Page {
  const { hub, element } = setup;
  const document = element.ownerDocument;
  const window = document.defaultView as Window;
  const platform = window.navigator.platform || window.navigator.userAgent;
  // A frame's clock starts when the frame loads, and the loop may run in another window.
  const clockOffset = window.performance.timeOrigin - performance.timeOrigin || 0;
  let latest: Event | undefined;
  let { options } = setup;
  let players: Hub['players'] | undefined;

  /** Every keydown asks, so it allocates nothing. */
  function statedBy(listener: Listener): BrowserOptions | undefined {
    const sources = (listener as PlayerCore).sources as readonly Partial<Setup>[] | undefined;
    for (let i = 0; sources && i < sources.length; i++) if (sources[i].element === element) return sources[i].options;
    return undefined;
  }

  const mayPrevent = (listener: Listener): boolean => page.optionsOf(listener).preventDefault !== false;

  const page: Page = {
    ...setup,
    options() {
      if (players !== hub.players && hub.players.length) {
        players = hub.players;
        const all = players.map((player) => statedBy(player) ?? {});
        options = {
          ...Object.assign({}, ...all),
          preventDefault: all.some((one) => one.preventDefault !== false),
          keys: all.some((one) => one.keys === 'element') ? 'element' : 'window',
          pollRate: Math.max(...all.map((one) => one.pollRate ?? 250)),
        };
      }
      return options;
    },
    optionsOf: (listener) => statedBy(listener) ?? page.options(),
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
      page.deferred = undefined;
      deferred?.();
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
    claim(event, device, name, shortcut) {
      const isClaimed = hub.claims(hub.sink.control(device, name), shortcut, mayPrevent);
      if (isClaimed) event.preventDefault();
      return isClaimed;
    },
  };
  return page;
}
