// Runs in the page, with `Phaser` and the package's exports as globals.

/** Starts a game of two scenes, `a` and `b`. What each reads is counted in `seen`, across restarts. */
export function startGame({ physics, body = true, options = {}, world = {}, shared = false } = {}) {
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
      if (shared) window.controls ??= window.createControls(actions, { source: window.gameSource(this.game) });
      const { inUpdate, ...rest } = { ...options, controls: window.controls };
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

/**
 * Runs `scenes` side by side on a simulated display, and counts what each sees in two seconds with three taps. A
 * scene's `create`, `later`, `update` and `tick` are code to run at those moments.
 */
export function playFrames({ scenes, hertz, timed, refocus }) {
  const { game, button, elapsed, manual, sceneInput } = window;
  const source = manual();
  const actions = { jump: button(['Space']), ...(timed && { dt: elapsed() }) };
  const compile = (code = '') => new Function('time', 'delta', code);
  const counts = scenes.map(() => ({ ticks: 0, steps: 0, jumps: 0, ms: 0 }));

  game.loop.raf.stop();
  const running = scenes.map(({ physics = {}, options, ...code }, index) => {
    const seen = counts[index];
    const onTick = compile(code.tick);
    function create() {
      this.physics?.add.existing(this.add.rectangle(8, 8, 4, 4));
      this.physics?.world.on('worldstep', () => seen.steps++);
      this.matter?.world.on('afterupdate', () => seen.steps++);
      compile(code.create).call(this);
      const tick = ({ jump, dt }) => {
        seen.ticks++;
        seen.jumps += jump.pressed;
        seen.ms += dt?.ms ?? 0;
        onTick.call(this);
      };
      seen.tickRate = sceneInput(this, actions, { ...options, source, tick }).tickRate;
    }
    return game.scene.add(`scene ${index}`, { physics, create, update: compile(code.update), visible: false }, true);
  });

  let time = game.loop.lastTime;
  function play(seconds) {
    for (let frame = 0; frame < seconds * hertz; frame++) {
      time += 1000 / hertz;
      game.loop.step(time);
    }
  }
  // Phaser slows its own clock on a slow display for this many frames.
  play(130 / hertz);
  for (const [index, scene] of running.entries()) compile(scenes[index].later).call(scene);
  play(1);
  for (const seen of counts) Object.assign(seen, { ticks: 0, steps: 0, ms: 0 });
  if (refocus) game.loop.focus();
  for (let i = 0; i < 3; i++) {
    source.press('Space');
    source.release('Space');
  }
  play(2);
  for (const scene of running) game.scene.remove(scene.sys.settings.key);
  return counts;
}

/** Records a game on slow frames. Its step pauses the scene on tick 8, and throws half way through tick 30. */
export function recordCrash(step) {
  const { a, game, button, loadRecording, record, sceneInput, verify } = window;
  const mended = {
    actions: { jump: button(['Space']) },
    create: () => ({ begun: 0, done: 0 }),
    step: (world) => Object.assign(world, { begun: world.begun + 1, done: world.done + 1 }),
    checksum: (world) => world,
  };
  const world = mended.create();
  function tick() {
    if (++world.begun === 30) throw new Error('crash');
    if (++world.done === 8) a.sys.pause();
  }
  const input = sceneInput(a, mended.actions, { step, tick });
  const recorder = record(input, { checksum: () => world });
  const verdict = () => verify(loadRecording(recorder.save()), mended);

  game.loop.raf.stop();
  let time = performance.now();
  function frames(count) {
    for (let i = 0; i < count; i++) {
      time += 100;
      if (a.sys.isActive()) a.sys.step(time, 100);
    }
  }
  frames(10);
  a.sys.resume();
  frames(2);
  const paused = verdict();
  try {
    frames(30);
  } catch {
    input.dispose();
  }
  return { paused, mended: verdict() };
}
