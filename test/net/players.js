import { button, createInput, createLoop, createReader, manual, motion, stick, WASD } from 'tickwise';
import { createReceiver, createSender } from 'tickwise/net';
import { createClock, createLink, seeded } from './network.js';

export const TICK = 1000 / 60;
export const KEYS = { jump: 'Space', fire: 'KeyF' };

export const actions = {
  jump: button([KEYS.jump]),
  fire: button([KEYS.fire]),
  move: stick([WASD, 'PadLeftStick']),
  look: motion(['MouseMove']),
};

/** Taps, holds and moves the mouse at random, and keeps what it did in `made`. Returns what stops it. */
export function playAtRandom(clock, random, source, made) {
  const held = new Set();
  const stop = clock.every(
    40,
    () => {
      source.set('PadLeftX', Math.sin(clock.now / 300), clock.now);
      const dx = Math.floor(random() * 21) - 10;
      source.move('MouseMove', dx, 0, clock.now);
      made.x += dx;
      if (random() < 0.6) return;
      const name = random() < 0.5 ? 'jump' : 'fire';
      if (held.delete(name)) return source.release(KEYS[name], clock.now);
      source.press(KEYS[name], clock.now);
      made.presses.push(name);
      if (random() < 0.5) held.add(name);
      else source.release(KEYS[name], clock.now);
    },
    random() * 40,
  );
  return () => {
    stop();
    for (const name of held) source.release(KEYS[name], clock.now);
  };
}

export const createTally = () => ({ presses: [], x: 0 });

export function tally(into, read) {
  for (const name in KEYS) if (read[name]?.pressed) into.presses.push(name);
  into.x += read.look?.x ?? 0;
}

/** Runs a loop on frames of 60 Hz, by a clock that is `drift` fast. Returns what stops it. */
export function runFrames(clock, tickable, tick, drift = 0) {
  const loop = createLoop(tickable, { tick });
  return clock.every(TICK, () => loop.frame(clock.now * (1 + drift)), TICK / 3);
}

/** A page and a server, with a network between them. `onTick` gets the server's actions, and `match.onTick` follows the page's. */
export function connect({
  seed = 1,
  definitions = actions,
  conditions,
  drift = 0,
  tickRate = 60,
  options,
  onTick,
} = {}) {
  const random = seeded(seed);
  const clock = createClock();
  const receiver = createReceiver(definitions, { tickRate, ...options });
  const reader = createReader(definitions, { tickRate });
  const match = { clock, random, receiver, sent: createTally(), got: createTally() };
  match.up = createLink(clock, random, conditions, receiver.receive);
  match.down = createLink(clock, random, conditions, (packet) => match.sender.receive(packet));
  match.cut = (down) => {
    match.up.down = match.down.down = down;
  };
  match.load = () => {
    match.close?.();
    const source = manual();
    const input = createInput(definitions, { source, tickRate });
    const sender = createSender(input);
    const send = () => {
      tally(match.sent, input.actions);
      match.onTick?.();
      match.up.send(sender.packet());
    };
    Object.assign(match, { source, input, sender, close: runFrames(clock, sender, send, drift) });
  };
  match.load();
  clock.every(1000 / tickRate, () => {
    const snapshot = receiver.next();
    reader.apply(snapshot);
    tally(match.got, reader.actions);
    onTick?.(receiver.reader.actions, snapshot);
    match.down.send(receiver.packet());
  });
  return match;
}
