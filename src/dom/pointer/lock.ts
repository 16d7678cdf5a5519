import { TickwiseError } from '../../core/check/error.js';
import { flag, ofType, shape } from '../../core/check/rules.js';
import type { Change, Control } from '../../core/source/control.js';
import { type BrowserSource, browserHubOf } from '../browser.js';
import { openPage } from '../page.js';

export interface PointerLockOptions {
  /** Asks for movement without the system's acceleration, where the browser has it. Default `true`. */
  readonly raw?: boolean;
  /** A left click on the element takes the lock. Default `true`; with `false`, call `request()` yourself. */
  readonly onClick?: boolean;
  /** The lock began or ended. */
  onChange?(locked: boolean): void;
  /** The browser said no, as Chromium does for a moment after Escape. The error's `code` is `'pointer-lock'`. */
  onRefused?(error: TickwiseError): void;
}

export interface PointerLock {
  readonly locked: boolean;
  /** The lock is held, and the browser accepted the request for raw movement. */
  readonly raw: boolean;
  /** Call it from a click or a key. Resolves to whether the lock was given, and never rejects. */
  request(): Promise<boolean>;
  exit(): void;
  /** Ends the lock and stops listening. */
  dispose(): void;
}

/** Locks the pointer to the source's element on a click. That click, and moves while it is free, do not reach the game. */
export function pointerLock(source: BrowserSource, options: PointerLockOptions = {}): PointerLock {
  const callback = ofType('function');
  shape({ raw: flag, onClick: flag, onChange: callback, onRefused: callback })(options, 'pointer lock options');
  const hub = browserHubOf(source);
  const { element } = source;
  const page = openPage({ ...source, hub, options: {} });
  const { document } = page;
  // Seen from the document, an element in a shadow root looks like its host.
  const isLocked = (): boolean => (element.getRootNode() as ShadowRoot).pointerLockElement === element;
  let wasLocked = isLocked();
  let raw = false;
  let disposed = false;
  let pending: Promise<boolean> | undefined;
  /** Ends the attempt of a browser that answers only by event. */
  let answer: ((error?: Error) => void) | undefined;

  function attempt(unadjusted: boolean): Promise<void> {
    raw = false;
    // A browser that has no raw movement never reads the option.
    const rawMovement = {
      get unadjustedMovement() {
        raw = true;
        return true;
      },
    };
    // Chromium before 92 and Safari before 18.4 return no promise.
    return (
      element.requestPointerLock(unadjusted ? rawMovement : undefined) ??
      new Promise((resolve, reject) => {
        answer = (error) => (error ? reject(error) : resolve());
      })
    );
  }

  async function acquire(): Promise<boolean> {
    try {
      await attempt(options.raw !== false).catch((error) => {
        // Chromium on Linux refuses the whole request when it cannot give raw movement.
        if (error?.name !== 'NotSupportedError' || disposed) throw error;
        return attempt(false);
      });
      if (disposed) lock.exit();
      return !disposed;
    } catch (error) {
      const message = `The browser refused to lock the pointer: ${(error as Error)?.message}`;
      if (!disposed) options.onRefused?.(new TickwiseError('pointer-lock', message, error));
      return false;
    }
  }

  page.on(document, ['pointerlockerror'], () => answer?.(new Error('it gave no reason.')));
  function noticeChange(): void {
    if (wasLocked === isLocked()) return;
    wasLocked = !wasLocked;
    if (wasLocked) answer?.();
    options.onChange?.(wasLocked);
  }
  // Chromium can send the first moves under a new lock before it tells of the lock, and the game must know by then.
  page.on(page.window, ['pointerlockchange', 'pointermove', 'pointerdown'], noticeChange, true);

  const leftButton = hub.sink.control(source.mouse, 'MouseLeft');
  const movement = hub.sink.control(source.mouse, 'MouseMove');
  function keepFromGame(control: Control, change: Change): boolean {
    if (control === movement) return !isLocked();
    if (control !== leftButton || change !== 'pressed' || options.onClick === false || isLocked()) return false;
    lock.request();
    return true;
  }
  // iOS has no pointer lock, and there the mouse must go on reaching the game.
  if ('requestPointerLock' in element) page.undo.push(hub.listen({ hear: keepFromGame }, true));

  const lock: PointerLock = {
    get locked() {
      return isLocked();
    },
    get raw() {
      return raw && isLocked();
    },
    request() {
      if (disposed || isLocked()) return Promise.resolve(!disposed);
      pending ??= acquire().finally(() => {
        pending = undefined;
      });
      return pending;
    },
    exit() {
      if (isLocked()) document.exitPointerLock();
    },
    dispose() {
      if (disposed) return;
      disposed = true;
      for (const undo of page.undo) undo();
      answer?.();
      lock.exit();
    },
  };
  return lock;
}
