import { refuse } from '../core/check/rules.js';
import { hubOf } from '../core/source/source.js';
import { type BrowserOptions, type BrowserSource, browser } from '../dom/index.js';
import type { PhaserGame } from './phaser-scene.js';

const SOURCE: unique symbol = Symbol();

/** The source that all scenes of a game share. `options` count on the first call, so make that before any scene's. */
export function gameSource(game: PhaserGame, options?: BrowserOptions): BrowserSource {
  if (!game?.canvas) refuse('game', game, 'a Phaser game that has booted');
  const owner = game as PhaserGame & { [SOURCE]?: BrowserSource };
  if (!owner[SOURCE]) {
    owner[SOURCE] = browser(game.canvas, options);
    // Between two scenes no input listens, and a source that detached would forget which keys are held.
    game.events.on('destroy', hubOf(owner[SOURCE]).listen({}));
    // Phaser prevents the default of a click, so a text field would keep the focus, and with it every key.
    const leaveField = (): void => {
      const focused = game.canvas.ownerDocument.activeElement as HTMLElement | null;
      if (!focused?.contains(game.canvas)) focused?.blur();
    };
    game.canvas.addEventListener('pointerdown', leaveField);
    game.events.on('destroy', () => game.canvas.removeEventListener('pointerdown', leaveField));
  }
  return owner[SOURCE];
}
