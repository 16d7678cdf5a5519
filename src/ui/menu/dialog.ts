import { render } from 'lit/html.js';
import { watchPrompts } from '../../bindings/index.js';
import { type Control, type Device, hears } from '../../core/source/control.js';
import type { Draw } from '../element.js';
import { batched, listenTo, pointerKind, until } from '../events.js';
import { GLYPH_STYLES } from '../glyph.js';
import { addStyles, make } from '../markup.js';
import { HTML } from '../navigate/html.js';
import { steer } from '../navigate/steer.js';
import type { MenuInPage } from '../page.js';
import { drawFrame, firstTab, tabsOf } from './frame.js';
import { guide } from './guide.js';
import { OpenMenu } from './open-menu.js';
import { asksForGuide, hubsOf, type Opening } from './opener.js';
import { DIALOG_STYLES } from './styles.js';

/** Shows the menu's dialog in `frame` and takes the players' presses away from the game, until `signal` aborts. */
export function openDialog(host: MenuInPage, frame: HTMLElement, opening: Opening, signal: AbortSignal): Draw {
  const root = frame.getRootNode() as ShadowRoot;
  const hubs = hubsOf(host.players());
  const redraw = batched(() => signal.aborted || draw());
  const menu = new OpenMenu(host, opening, redraw);
  const facts = { part: 'dialog', class: 'menu', 'aria-labelledby': 'title', 'aria-describedby': 'hints' };
  const dialog = make<HTMLDialogElement>('dialog', facts);
  let lastLine: Element | null = null;

  function draw(): void {
    const inputs = host.players();
    if (!inputs.includes(menu.input)) menu.input = inputs[0] ?? menu.input;
    const tabs = tabsOf(menu);
    if (!tabs.includes(menu.tab)) menu.tab = tabs[0];
    menu.box.className = menu.using === 'pad' ? 'by-pad' : '';
    render(drawFrame(menu, tabs), dialog);
    if (!dialog.open) dialog.showModal();
    // What had the focus may be gone: a binding that was removed, or a Reset that has done its work.
    if (!menu.dismiss && !root.activeElement) HTML.stops(lastLine?.isConnected ? lastLine : dialog)[0]?.focus();
  }

  /** It starts after this event, or the set-up would capture this same press as its first answer. */
  const setUp = (pad: Device): void => queueMicrotask(() => menu.dismiss || signal.aborted || guide(menu, pad));

  function onPress(control: Control): void {
    const { device } = control;
    menu.use(device.kind, device.kind === 'pad' ? device : undefined);
    const owner = [menu.input, ...host.players()].find((input) => hears(input, device));
    if (!owner || !asksForGuide(owner, control) || menu.dismiss) return;
    menu.choose(menu.tab, owner);
    setUp(device);
  }

  /** Once a player's device has dropped out, any other must be able to close the menu. */
  const allows = (device: Device): boolean =>
    host.players().some(({ devices }) => !devices?.length || devices.some((one) => one === device || !one.connected));
  const onBack = (): void => (menu.dismiss ?? host.close)();
  const remove = (): void => void root.activeElement?.dispatchEvent(new Event('unbind'));
  const reset = (): void => dialog.querySelector<HTMLElement>('.row:focus-within .reset')?.click();
  const editing = { PadWest: remove, Delete: remove, Backspace: remove, PadNorth: reset };
  const shortcuts = { ...editing, PadSelect: onBack, PadStart: onBack };

  listenTo(menu.box, 'keydown', () => menu.use('keyboard'));
  listenTo(menu.box, 'pointerdown', (event: PointerEvent) => menu.use(pointerKind(event)));
  listenTo(menu.box, 'wheel', (event) => event.stopPropagation(), signal, false);
  listenTo(dialog, 'focusin', ({ target }) => {
    lastLine = (target as Element).closest('.line') ?? lastLine;
  });
  dialog.oncancel = host.close;
  // A browser may close a dialog without asking first.
  dialog.onclose = () => dialog.open || signal.aborted || host.close();

  // Whoever plays by pad may still reach for the button with a mouse or a finger.
  menu.tab = firstTab(menu, opening.by !== 'keyboard' && menu.lastPad ? 'pad' : menu.using);
  frame.appendChild(menu.box).append(dialog);
  until(signal, addStyles(root, GLYPH_STYLES + DIALOG_STYLES), () => menu.dismiss?.());
  draw();
  steer(dialog, { ...HTML, rows: '.line', hubs, allows, shortcuts, onBack, onPress }, signal);
  for (const input of host.players()) until(signal, watchPrompts(input, redraw));
  for (const hub of hubs) until(signal, hub.listen({ plugged: redraw }));
  until(signal, () => {
    dialog.close();
    menu.box.remove();
  });
  if (opening.pad && opening.setsUp) setUp(opening.pad);

  return (moved) => {
    if (signal.aborted) return;
    // A dialog that is moved stays open, but is no longer modal.
    if (moved) {
      menu.dismiss?.();
      dialog.close();
    }
    draw();
  };
}
