// Runs in the page, around one contender.

const KEYS = [...'ABCDEFGHIJKLMNOP'].map((letter) => `Key${letter}`);

/**
 * One key goes down and another comes up on each tick. The events are made once, since making one costs more than
 * any contender does, and cannot be cancelled, since Phaser would ignore one that was.
 */
function makeEvents() {
  return Array.from({ length: 32 }, (_, index) => {
    const code = KEYS[((index >> 1) + (index & 1) * 15) % 16];
    const init = { code, key: code[3].toLowerCase(), keyCode: code.charCodeAt(3), bubbles: true };
    return new KeyboardEvent(index & 1 ? 'keyup' : 'keydown', init);
  });
}

export async function start(attach, { buttons = 16, tickRate = 120, ...options }) {
  const canvas = document.querySelector('canvas');
  const keys = Array.from({ length: buttons }, (_, index) => KEYS[index]);
  const contender = await attach(canvas, keys, tickRate, options);
  const seen = { down: 0, pressed: 0 };
  const { tick } = contender;
  const { body } = document;
  const events = makeEvents();

  const work = {
    idle(ticks) {
      for (let i = 0; i < ticks; i++) tick(seen);
    },
    held(ticks) {
      body.dispatchEvent(events[0]);
      for (let i = 0; i < ticks; i++) tick(seen);
      body.dispatchEvent(events[3]);
    },
    busy(ticks) {
      for (let i = 0; i < ticks; i++) {
        body.dispatchEvent(events[(i * 2) % 32]);
        body.dispatchEvent(events[(i * 2 + 1) % 32]);
        tick(seen);
      }
      body.dispatchEvent(events[1]);
    },
  };

  return {
    seen,
    play: () => contender.play(seen),
    /** Nanoseconds for each tick. */
    time(kind, ticks) {
      const began = performance.now();
      work[kind](ticks);
      return ((performance.now() - began) * 1e6) / ticks;
    },
  };
}
