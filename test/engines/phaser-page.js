// Runs in the page, with `Phaser` and the package's exports as globals.

/** Starts a game of two scenes, `a` and `b`. What each reads is counted in `seen`, across restarts. */
export function startGame({ physics, body = true, options = {}, world = {} } = {}) {
  const { Phaser, axis, button, sceneInput } = window;
  const actions = {
    jump: button(['Space']),
    fire: button(['MouseLeft', 'Touch', 'WheelDown']),
    move: axis([{ negative: ['KeyA'], positive: ['KeyD'] }]),
  };
  window.seen = {};

  function sceneCalled(key) {
    const counts = { creates: 0, ticks: 0, steps: 0, frames: 0, jumps: 0, cancels: 0, fires: 0 };
    window.seen[key] = counts;
    function create() {
      window[key] = this;
      counts.creates++;
      if (physics === 'arcade' && body) window.hero = this.physics.add.existing(this.add.rectangle(8, 8, 4, 4));
      this.physics?.world.on('worldstep', () => counts.steps++);
      this.matter?.world.on('afterupdate', () => counts.steps++);
      this.read = () => {
        const { jump, fire, move } = this.controls.actions;
        counts.ticks++;
        counts.jumps += jump.pressed;
        counts.cancels += jump.cancelled;
        counts.fires += fire.pressed;
        Object.assign(counts, { down: jump.down, move: move.value });
        this.onTick?.();
      };
      const { inUpdate, ...rest } = options;
      this.controls = sceneInput(this, actions, inUpdate ? rest : { ...rest, tick: this.read });
    }
    function update() {
      counts.frames++;
      if (options.inUpdate) this.read();
    }
    return { key, create, update };
  }

  window.game = new Phaser.Game({
    type: Phaser.CANVAS,
    width: 160,
    height: 90,
    banner: false,
    audio: { noAudio: true },
    physics: physics && { default: physics, [physics]: world },
    scene: [sceneCalled('a'), sceneCalled('b')],
  });
}
