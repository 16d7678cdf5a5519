import * as Phaser from 'phaser';

export async function attach(canvas, codes, tickRate) {
  const scene = await new Promise((resolve) => {
    function create() {
      resolve(this);
    }
    const physics = { default: 'arcade', arcade: { fps: tickRate } };
    new Phaser.Game({ type: Phaser.CANVAS, canvas, width: 64, height: 64, physics, scene: { create } });
  });
  const keys = codes.map((code) => scene.input.keyboard.addKey(code.at(-1)));
  // Its frames would disturb the other pages' timings.
  scene.game.pause();
  const { JustDown } = Phaser.Input.Keyboard;
  const { manager } = scene.input.keyboard;
  function tick(seen) {
    for (let i = 0; i < keys.length; i++) {
      if (keys[i].isDown) seen.down++;
      if (JustDown(keys[i])) seen.pressed++;
    }
    // The game empties this queue after each frame, and no frame runs during a measurement.
    if (manager.queue.length) manager.postUpdate();
  }
  return {
    tick,
    play(seen) {
      scene.game.resume();
      // Arcade steps only a world that has a body.
      scene.physics.add.body(0, 0, 1, 1);
      scene.physics.world.on('worldstep', () => tick(seen));
    },
  };
}
