import { findControl } from '../../core/controls/catalog.js';
import { isVertical, stepOf, type Toward } from './layout.js';
import { ARIA_SLIDER, isSelect, isTextField } from './widgets.js';

/** What a key or a pad's control asks for. */
export type Command = Toward | 'confirm' | 'back';

export const isWay = (command: Command | undefined): command is Toward =>
  !!command && command !== 'confirm' && command !== 'back';

const COMMANDS = new Map<string, Command>([
  ['Enter', 'confirm'],
  ['NumpadEnter', 'confirm'],
  ['Space', 'confirm'],
  ['PadSouth', 'confirm'],
  ['Escape', 'back'],
  ['PadEast', 'back'],
  // A TV remote's Back, by its key and by its control.
  ['GoBack', 'back'],
  ['BrowserBack', 'back'],
]);

/** These are fixed and never follow the game's bindings, so no rebind can make a menu unusable. */
export function commandOf(name: string): Command | undefined {
  const info = findControl(name);
  const steers =
    info?.device === 'keyboard' || (info?.device === 'pad' && !info.raw && info.partOf !== 'PadRightStick');
  return COMMANDS.get(name) ?? (steers ? info.direction : undefined);
}

/** By `key` and not by `code`, which a TV remote leaves empty. */
export const nameOfKey = ({ key }: KeyboardEvent): string => (key === ' ' ? 'Space' : key);

function movesCaret(element: HTMLElement, way: Toward): boolean {
  if (!isTextField(element)) return element.isContentEditable || element.matches('[type^=date],[type=time]');
  if (isVertical(way) && !element.matches('textarea')) return element.matches('[list]');
  const edge = stepOf(way) > 0 ? element.value.length : 0;
  return element.selectionStart !== edge || element.selectionEnd !== edge;
}

/** Whether the browser or the page does the right thing with this key on this element already. */
export function isNative(element: HTMLElement, name: string, command: Command): boolean {
  // The list of a select is open.
  if (element.matches('option')) return true;
  if (command === 'back') return false;
  if (command !== 'confirm') {
    return movesCaret(element, command) || (!isVertical(command) && element.matches(ARIA_SLIDER));
  }
  if (isTextField(element) || element.isContentEditable) return true;
  if (name === 'Space') return isSelect(element) || element.matches('button,summary,input');
  return element.matches('button,summary,a[href],input:not([type=checkbox],[type=radio],[type=range])');
}
