/** The usual fixed-step loop, for contenders that bring none. */
export function accumulate(tickRate, tick) {
  let last = performance.now();
  let owed = 0;
  requestAnimationFrame(function frame(now) {
    owed += Math.min(250, now - last);
    last = now;
    for (; owed >= 1000 / tickRate; owed -= 1000 / tickRate) tick();
    requestAnimationFrame(frame);
  });
}
