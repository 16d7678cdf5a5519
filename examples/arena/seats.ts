import type { Device, Input } from 'tickwise';
import { actionPrompt, touchControls } from 'tickwise/ui';
import { find } from '../shared/page.js';
import type { leftHalf } from './actions.js';
import { SEATS } from './sim.js';
import { COLORS } from './view.js';

export type Player = Input<typeof leftHalf>;

const FREE = 'Press a button to join';

const rows = Array.from({ length: SEATS }, (_, seat) => {
  find('#seats').append(find<HTMLTemplateElement>('#seat').content.cloneNode(true));
  const part = (selector: string): HTMLElement => find(`#seats > :last-child ${selector}`);
  part('').style.color = COLORS[seat];
  part('strong').textContent = `Player ${seat + 1}`;
  part('.note').textContent = FREE;
  return { note: part('.note'), prompts: part('.prompts') };
});

/** Firefox puts a pad's vendor and product numbers before its name, and Chromium puts them after it. */
const NUMBERS = /^[\da-f]{1,4}-[\da-f]{1,4}-| \(.*/g;

export function showDevice(seat: number, { name, connected }: Device): void {
  rows[seat].note.textContent = connected ? name.replace(NUMBERS, '') : 'Reconnect your pad';
}

/** Gives a player prompts, or on-screen controls. Returns what frees the seat. */
export function furnishSeat(seat: number, player: Player): () => void {
  const { note, prompts } = rows[seat];
  const [device] = player.devices as Device[];
  showDevice(seat, device);
  const onScreen = touchControls(player, {
    left: ['move'],
    right: ['dash'],
    topLeft: ['pause'],
    topRight: ['leave'],
    show: 'always',
  });
  if (device.kind === 'touch') {
    find('.console').append(onScreen);
  } else {
    const prompt = (action: keyof typeof leftHalf): HTMLElement =>
      actionPrompt(player, action, { text: `{control} ${action}` });
    prompts.append(prompt('move'), prompt('dash'), prompt('leave'));
  }
  return () => {
    onScreen.remove();
    prompts.replaceChildren();
    note.textContent = FREE;
  };
}
