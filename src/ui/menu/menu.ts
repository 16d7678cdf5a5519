import { wordsFor } from '../../bindings/index.js';
import type { Definitions } from '../../core/definition.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { type Control, type Device, hears } from '../../core/source/control.js';
import { intercept } from '../../core/source/intercept.js';
import { throwLater } from '../../core/throw-later.js';
import { create, type Draw, type ElementKind, type InputElement } from '../element.js';
import { listenTo, pointerKind, swallow, until } from '../events.js';
import { make } from '../markup.js';
import { commandOf } from '../navigate/keys.js';
import { topModal } from '../navigate/tree.js';
import { isUnderPointer, overFullscreen } from '../over-fullscreen.js';
import { enter, type MenuInPage, pageOf } from '../page.js';
import { schemeClassOf, THEME } from '../theme.js';
import { asksForGuide, hubsOf, type Opening, watchOpeners } from './opener.js';
import { type MenuElement, type MenuOptions, menuRules } from './options.js';

/** `<tickwise-menu>`: a button, and the dialog in which a player changes the controls. It fires `open` and `close`. */
export interface ControlsMenu extends InputElement<Bindable | readonly Bindable[]>, MenuElement {
  readonly open: boolean;
  /** Opens the dialog. With a list of players, it shows `player`, or else the first. */
  show(player?: Bindable): void;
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

function follow(element: ControlsMenu, root: ShadowRoot, _: unknown, signal: AbortSignal): Draw {
  const followed = element.input ?? [];
  const players = (): readonly Bindable[] => [followed].flat();
  const { menus } = pageOf(element);
  const opener = make('button', { part: 'opener', class: 'button', 'aria-haspopup': 'dialog' });
  const frame = root.appendChild(make('div', {}, opener));
  const host: MenuInPage = { element, players, isOpen: () => !!opened, show, close, setUpFor };
  let code: typeof import('./dialog.js') | undefined;
  let opened: AbortController | undefined;
  let drawDialog: Draw | undefined;
  /** The kind of pointer that last pressed the button. Not every browser's click has `pointerType`. */
  let pointer: Device['kind'] | undefined;

  async function present(opening: Opening, closed: AbortSignal): Promise<void> {
    if (!code) {
      // The menu is open from now on, so the game gets no press while it loads, and Back gives up.
      const wants = ({ device }: Control): boolean => players().some((input) => hears(input, device));
      const press = (name: string): unknown => commandOf(name) === 'back' && close();
      const stop = intercept(hubsOf(players()), { claims: true, wants, press });
      until(closed, stop);
      code = await import('./dialog.js');
      stop();
    }
    if (!closed.aborted) drawDialog = code.openDialog(host, frame, opening, closed);
  }

  function show(opening: Opening): void {
    if (opened || signal.aborted || !players().length) return;
    element.ownerDocument.exitPointerLock?.();
    opened = new AbortController();
    const closed = opened.signal;
    present(opening, closed).catch((error) => {
      if (!closed.aborted) close();
      throwLater(error);
    });
    for (const player of new Set(players().map(playerOf))) player.notify('menuOpened');
    element.dispatchEvent(new Event('open'));
  }

  function close(): void {
    if (!opened) return;
    const closing = opened;
    opened = drawDialog = undefined;
    closing.abort();
    // A button that kept the focus would take Space and Enter from the game.
    (root.activeElement as HTMLElement | null)?.blur();
    element.dispatchEvent(new Event('close'));
  }

  function setUpFor(control: Control): (() => void) | undefined {
    const input = players().find((one) => hears(one, control.device) && asksForGuide(one, control));
    return input && (() => show({ input, by: 'pad', pad: control.device, setsUp: true }));
  }

  const takes = (event: PointerEvent): boolean => isUnderPointer(opener, event);
  const released = (event: PointerEvent): unknown => takes(event) && show({ by: pointerKind(event) });
  const liftOverFullscreen = overFullscreen(element, { layer: opener, takes, released }, signal);
  listenTo(frame, 'pointerdown mouseup click contextmenu', keepFromPage, signal, false);
  opener.onpointerdown = (event) => {
    pointer = pointerKind(event);
  };
  // A click that a key or a pad made has a `detail` of 0.
  opener.onclick = ({ detail, isTrusted }) => show({ by: detail ? pointer : isTrusted ? 'keyboard' : undefined });

  /** A dialog of the page's own is open, or another player's menu. */
  const isCovered = (): boolean => !!topModal(element.ownerDocument) || menus.some((menu) => menu.isOpen());
  // The browser closes a dialog that is opened by the keydown of Escape, unless that event is over.
  watchOpeners(host, (opening) => isCovered() || setTimeout(() => isCovered() || show(opening)), signal);
  enter(menus, host, signal);
  until(signal, close, () => frame.remove());

  return (moved) => {
    const title = wordsFor(element).say('Controls');
    if (opener.textContent !== title) opener.textContent = title;
    opener.hidden = !element.button;
    frame.className = `root ${schemeClassOf(element)}`;
    // Over a fullscreen game, the buttons of several menus line up.
    opener.style.setProperty('--place', `${menus.filter((menu) => menu.element.button).indexOf(host)}`);
    liftOverFullscreen();
    drawDialog?.(moved);
  };
}

const hostOf = (element: ControlsMenu): MenuInPage | undefined =>
  pageOf(element).menus.find((menu) => menu.element === element);

export const MENU: ElementKind<ControlsMenu> = {
  tag: 'tickwise-menu',
  styles: /* @__PURE__ */ THEME.concat(STYLES),
  rules: menuRules,
  defaults: { openWith: ['Escape', 'PadSelect'], button: true },
  members: (element, update) => ({
    get open() {
      return element.isConnected && !!hostOf(element)?.isOpen();
    },
    show(input?: Bindable) {
      // An `input` that was set a moment ago is followed at the next update, which would close the menu.
      update();
      hostOf(element)?.show({ input });
    },
    close: () => hostOf(element)?.close(),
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
  return create(MENU, input, options);
}
