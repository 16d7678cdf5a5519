import { Engine } from 'excalibur';

export function attach(canvas, keys, tickRate) {
  const options = { canvasElement: canvas, width: 64, height: 64, fixedUpdateFps: tickRate, suppressPlayButton: true };
  const engine = new Engine(options);
  const { keyboard } = engine.input;
  function read(seen) {
    for (let i = 0; i < keys.length; i++) {
      if (keyboard.isHeld(keys[i])) seen.down++;
      if (keyboard.wasPressed(keys[i])) seen.pressed++;
    }
  }
  return {
    tick(seen) {
      read(seen);
      keyboard.update();
    },
    play(seen) {
      engine.on('preupdate', () => read(seen));
      return engine.start();
    },
  };
}
