/** Mulberry32: the same numbers for the same seed. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A clock that runs what is due, in order. Times are in milliseconds. */
export function createClock() {
  const due = [];
  const clock = {
    now: 0,
    at(time, run) {
      let index = due.length;
      while (index && due[index - 1].time > time) index--;
      due.splice(index, 0, { time, run });
    },
    /** Calls `run` again and again, and returns what stops it. */
    every(interval, run, first = interval) {
      let stopped = false;
      const again = () => {
        if (stopped) return;
        clock.at(clock.now + interval, again);
        run();
      };
      clock.at(clock.now + first, again);
      return () => {
        stopped = true;
      };
    },
    pass(length) {
      const end = clock.now + length;
      while (due[0]?.time <= end) {
        const { time, run } = due.shift();
        clock.now = time;
        run();
      }
      clock.now = end;
    },
  };
  return clock;
}

/** One direction of a network. Its conditions can be changed at any time, and `down` loses everything. */
export function createLink(clock, random, conditions, deliver) {
  const link = {
    delay: 0,
    jitter: 0,
    loss: 0,
    doubling: 0,
    down: false,
    ...conditions,
    bytes: 0,
    longest: 0,
    send(packet) {
      link.bytes += packet.length;
      link.longest = Math.max(link.longest, packet.length);
      if (link.down || random() < link.loss) return;
      for (let copies = random() < link.doubling ? 2 : 1; copies; copies--) {
        clock.at(clock.now + Math.max(0, link.delay + (2 * random() - 1) * link.jitter), () => deliver(packet));
      }
    },
  };
  return link;
}
