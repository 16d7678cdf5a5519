import { wordsFor } from '../../bindings/index.js';
import type { ButtonControl } from '../../core/controls/names.js';
import type { Definitions } from '../../core/definition.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { type Control, type Device, hears } from '../../core/source/control.js';
import { intercept } from '../../core/source/intercept.js';
import { create, type ElementKind, type InputElement, type Shell, type View } from '../element.js';
import { listenTo, make, swallow } from '../markup.js';
import { commandOf } from '../navigate/keys.js';
import { topModal } from '../navigate/tree.js';
import { isUnderPointer, overFullscreen } from '../over-fullscreen.js';
import { enter, pageOf } from '../page.js';
import { schemeClassOf, THEME } from '../theme.js';
import type { Dialog } from './dialog.js';
import { asksForGuide, type Opening, watchOpeners } from './opener.js';
import { locks, type MenuOptions, menuRules } from './options.js';

/** `<tickwise-menu>`: a button, and the dialog in which a player changes the controls. It fires `open` and `close`. */
export interface ControlsMenu extends InputElement<Bindable | readonly Bindable[]> {
  actions: MenuOptions['actions'];
  locked: MenuOptions['locked'];
  together: MenuOptions['together'];
  settings: MenuOptions['settings'];
  openWith: readonly ButtonControl[];
  button: boolean;
  readonly open: boolean;
  /** Opens the dialog. With a list of players, it shows `player`, or else the first. */
  show(player?: Bindable): void;
  close(): void;
}

interface MenuView extends View {
  isOpen(): boolean;
  show(opening: Opening): void;
  close(): void;
}

const STYLES = `
  :host { display: inline-block; }
  :host([hidden]), [hidden] { display: none; }
  [popover] { inset: calc(env(safe-area-inset-top) + 0.5em + var(--place) * 3em) 0 auto; margin: 0 auto; opacity: 0.8; }
  button:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
`;

/** The menu may lie inside the game's element. A click in it is not for the game, nor for the browser's Back. */
function keepFromPage(event: MouseEvent): void {
  if (event.type === 'contextmenu' || (event.type === 'mouseup' && event.button > 2)) swallow(event);
  event.stopPropagation();
}

function follow(element: ControlsMenu, { root }: Shell): MenuView {
  const followed = element.input ?? [];
  const inputs = (): readonly Bindable[] => [followed].flat();
  const { menus } = pageOf(element);
  const listening = new AbortController();
  const { signal } = listening;
  const opener = make('button', { part: 'opener', class: 'button', 'aria-haspopup': 'dialog' });
  const frame = root.appendChild(make('div', {}, opener));
  let loaded: typeof Dialog | undefined;
  /** The dialog, or what stands for it while its code is on the way. */
  let dialog: (Partial<Dialog> & Pick<Dialog, 'end'>) | undefined;
  /** The kind of pointer that last pressed the button. Not every browser's click has `pointerType`. */
  let pointer: Device['kind'] | undefined;

  const host = { element, frame, inputs, close };

  /** The menu is open from now on, so the game gets no press while it loads, and Back gives up. */
  function load(opening: Opening): Pick<Dialog, 'end'> {
    const hubs = [...new Set(inputs().flatMap((input) => playerOf(input).hubs))];
    const wants = ({ device }: Control): boolean => inputs().some((input) => hears(input, device));
    const waiting = {
      end: intercept(hubs, { claims: true, wants, press: (name) => commandOf(name) === 'back' && close() }),
    };
    import('./dialog.js')
      .then((module) => {
        loaded = module.Dialog;
        if (dialog !== waiting) return;
        waiting.end();
        dialog = new loaded(host, opening);
      })
      .catch((error) => {
        if (dialog === waiting) close();
        reportError(error);
      });
    return waiting;
  }

  function show(opening: Opening): void {
    if (dialog || signal.aborted || !inputs().length) return;
    element.ownerDocument.exitPointerLock?.();
    dialog = loaded ? new loaded(host, opening) : load(opening);
    for (const player of new Set(inputs().map(playerOf))) for (const one of player.observers) one.menuOpened?.();
    element.dispatchEvent(new Event('open'));
  }

  function close(): void {
    if (!dialog) return;
    const closing = dialog;
    dialog = undefined;
    closing.end();
    // A button that kept the focus would take Space and Enter from the game.
    (root.activeElement as HTMLElement | null)?.blur();
    element.dispatchEvent(new Event('close'));
  }

  function notePointer(event: PointerEvent): void {
    pointer = event.pointerType === 'mouse' ? 'mouse' : 'touch';
  }

  /** A dialog of the page's own is open, or another player's menu. */
  const isCovered = (): boolean => !!topModal(element.ownerDocument) || menus.some((menu) => menu.element.open);
  const isOnOpener = (event: PointerEvent): boolean => isUnderPointer(opener, event);
  function released(event: PointerEvent): void {
    notePointer(event);
    if (isOnOpener(event)) show({ by: pointer });
  }
  const liftOverFullscreen = overFullscreen(element, { layer: opener, takes: isOnOpener, released }, signal);

  listenTo(frame, 'pointerdown mouseup click contextmenu', keepFromPage, signal, false);
  listenTo(opener, 'pointerdown', notePointer, signal);
  // A click that a key or a pad made has a `detail` of 0.
  opener.onclick = ({ detail, isTrusted }) => show({ by: detail ? pointer : isTrusted ? 'keyboard' : undefined });

  function setUpFor(control: Control): (() => void) | undefined {
    const input = inputs().find((one) => hears(one, control.device) && asksForGuide(one, control));
    return input && (() => show({ input, by: 'pad', pad: control.device, setsUp: true }));
  }

  const openers = watchOpeners(element, inputs, (opening) => {
    // The browser closes a dialog that is opened by the keydown of Escape, unless that event is over.
    if (!isCovered()) setTimeout(() => isCovered() || show(opening));
  });
  const leave = enter(menus, { element, inputs, setUpFor, locks: (action) => locks(element, action) });

  return {
    isOpen: () => !!dialog,
    show,
    close,
    moved: () => dialog?.moved?.(),
    draw() {
      const title = wordsFor(element).say('Controls');
      if (opener.textContent !== title) opener.textContent = title;
      opener.hidden = !element.button;
      frame.className = `root ${schemeClassOf(element)}`;
      // Over a fullscreen game, the buttons of several menus line up.
      const place = menus.filter((menu) => menu.element.button).findIndex((menu) => menu.element === element);
      opener.style.setProperty('--place', `${place}`);
      liftOverFullscreen();
      dialog?.redraw?.();
    },
    stop() {
      listening.abort();
      openers();
      leave();
      close();
      frame.remove();
    },
  };
}

export const MENU: ElementKind<ControlsMenu, MenuView> = {
  tag: 'tickwise-menu',
  styles: /* @__PURE__ */ THEME.concat(STYLES),
  properties: {
    actions: undefined,
    locked: undefined,
    together: undefined,
    settings: undefined,
    openWith: ['Escape', 'PadSelect'],
    button: true,
  },
  members: (shell) => ({
    get open() {
      return shell.root.isConnected && !!shell.view?.isOpen();
    },
    show(input?: Bindable) {
      // An `input` that was set a moment ago is followed at the next update, which would close the menu.
      shell.update();
      shell.view?.show({ input });
    },
    close: () => shell.view?.close(),
  }),
  follow,
};

/**
 * Makes the controls menu for an input, a player's controls, or a list of players, which the game may change in place.
 * Put it where its button should be.
 */
export function controlsMenu<Of extends Definitions>(
  input: Bindable<Of> | readonly Bindable<Of>[],
  options: MenuOptions<Of> = {},
): ControlsMenu {
  return create(MENU, input, options, menuRules([input].flat()));
}
