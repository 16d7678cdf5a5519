import type Phaser from 'phaser';
import { navigate } from 'tickwise/ui';
import { find } from '../shared/page.js';
import { source } from './game.js';

/**
 * Shows the page's `<form>` for this scene until the scene stops. `buttons` says what each does, by its name. Being
 * HTML, it works by touch and with a screen reader, and `navigate` adds the pad and the arrow keys.
 */
export function showMenu(scene: Phaser.Scene, buttons: Record<string, () => void>, onBack?: () => void): void {
  const form = find<HTMLFormElement>(`#${scene.scene.key}`);
  form.hidden = false;
  form.onsubmit = (event) => {
    event.preventDefault();
    buttons[(event.submitter as HTMLButtonElement).name]();
  };
  const stop = navigate(form, source, { onBack });
  scene.events.once('shutdown', () => {
    stop();
    form.hidden = true;
  });
}
